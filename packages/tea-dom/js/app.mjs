// Puts a Dawn reactor in charge of an element.
import { loadedFor } from "./failures.mjs";
import { Reactor } from "./reactor.mjs";
import { start } from "./start.mjs";

/**
 * A turn that fails leaves the page and the model as they were. If the module cannot be loaded, the element says so
 * and the promise is rejected.
 * @param {import("./reactor.mjs").Source | Promise<import("./reactor.mjs").Source>} wasm
 * @param {Element} element
 * @param {import("./start.mjs").Options} [options]
 * @returns {Promise<import("./start.mjs").Mounted & {reactor: Reactor}>}
 */
export async function mount(wasm, element, options = {}) {
  const reactor = await loadedFor(element, Reactor.load(wasm));
  return { reactor, ...(await start(element, (request) => reactor.converse(request), options)) };
}
