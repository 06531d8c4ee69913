// A Dawn reactor: one line of JSON goes in, and one comes out. It needs no DOM.
import { Wasi } from "./wasi.mjs";

/**
 * @typedef {Response | BufferSource | WebAssembly.Module | string | URL} Source
 * @typedef {{ok: false, kind: string, error: string}} Failure
 * @typedef {{ok: true, model: string, patches: import("./dom.mjs").Patch[]} | Failure} Reply
 */

/**
 * @param {Source} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
  if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source);
  if (!(source instanceof Response)) return source;
  if (!source.ok) throw new Error(`cannot load ${source.url}: HTTP ${source.status}`);
  return WebAssembly.compile(await source.arrayBuffer());
}

export class Reactor {
  /** @param {Source | Promise<Source>} source */
  static async load(source) {
    const module = await compile(await source);
    const wasi = new Wasi(() => reactor.memory.buffer);
    const { exports } = await WebAssembly.instantiate(module, wasi.importsFor(module));
    if (!exports.dawn_turn) throw new Error("this module is no reactor: build it with --reactor");
    /** @type {Reactor} */
    const reactor = new Reactor(exports, wasi);
    /** @type {Function} */ (exports._initialize)();
    return reactor;
  }

  /**
   * @param {WebAssembly.Exports} exports
   * @param {Wasi} wasi
   */
  constructor(exports, wasi) {
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.enter = /** @type {Function} */ (exports.dawn_turn);
    this.wasi = wasi;
    /** @type {Failure | undefined} */
    this.abortion = undefined;
  }

  /**
   * After an exit or a trap, every reply is of kind `aborted`.
   * @param {object} request
   * @returns {Reply}
   */
  turn(request) {
    if (this.abortion) return this.abortion;
    this.wasi.begin(`${JSON.stringify(request)}\n`);
    try {
      this.enter();
    } catch (thrown) {
      const error = this.wasi.written[2].trim() || /** @type {Error} */ (thrown).message;
      this.abortion = { ok: false, kind: "aborted", error };
      return this.abortion;
    }
    const [, output, messages] = this.wasi.written;
    if (messages) console.warn(messages);
    try {
      return JSON.parse(output);
    } catch (_) {
      return { ok: false, kind: "bad-reply", error: `this is not one line of JSON: ${output}` };
    }
  }
}
