// Puts a Dawn reactor in charge of an element.
import { DomHost } from "./dom.mjs";
import { Reactor } from "./reactor.mjs";

/**
 * @typedef {object} Options
 * @property {string} [flags] for the application's `init`
 * @property {(failure: import("./reactor.mjs").Failure) => void} [onError] instead of the console
 */

/**
 * A turn that fails leaves the page and the model as they were.
 * @param {import("./reactor.mjs").Source | Promise<import("./reactor.mjs").Source>} wasm
 * @param {Element} element
 * @param {Options} [options]
 * @returns {Promise<{reactor: Reactor, host: DomHost}>}
 */
export async function mount(wasm, element, options = {}) {
  const { flags, onError = ({ kind, error }) => console.error(`${kind}: ${error}`) } = options;
  const reactor = await Reactor.load(wasm);
  let model = "";

  /** @param {object} request */
  function exchange(request) {
    const reply = reactor.turn(request);
    if (!reply.ok) return onError(reply);
    // Patching can cause events, which must see the new model.
    const before = model;
    model = reply.model;
    try {
      host.apply(reply.patches);
    } catch (thrown) {
      model = before;
      onError({ ok: false, kind: "bad-reply", error: /** @type {Error} */ (thrown).message });
    }
  }

  const host = new DomHost(element, (path, event, payload) => exchange({ op: "event", model, path, event, payload }));
  exchange({ op: "init", flags });
  return { reactor, host };
}
