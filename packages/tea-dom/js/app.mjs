// Puts a Dawn reactor in charge of an element.
import { Reactor } from "./reactor.mjs";
import { loadedFor, start } from "./turns.mjs";

/**
 * A turn that fails leaves the page and the model as they were. If the module cannot be loaded, the element says so
 * and the promise is rejected.
 * @param {import("./reactor.mjs").Source | Promise<import("./reactor.mjs").Source>} wasm
 * @param {Element} element
 * @param {import("./turns.mjs").Options} [options]
 * @returns {Promise<import("./turns.mjs").Mounted & {reactor: Reactor}>}
 */
export async function mount(wasm, element, options = {}) {
  const reactor = await loadedFor(element, Reactor.load(wasm));
  return { reactor, ...(await start(element, (request) => reactor.converse(request), options)) };
}
