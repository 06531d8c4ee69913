// A Dawn reactor: one line of JSON goes in, and one comes out. It needs no DOM.
import { Wasi } from "./wasi.mjs";

/**
 * @typedef {Response | BufferSource | WebAssembly.Module | string | URL} Source
 * @typedef {{ok: false, kind: string, error: string}} Failure
 * @typedef {[string, string][]} Fields
 * @typedef {{id?: number, kind: string, fields: Fields}} Ask
 * @typedef {{ok: true, model?: string, patches: import("./dom.mjs").Patch[], fetch?: {url: string, tag: string}[],
 *   asks?: Ask[], subs?: Ask[]}} Success
 * @typedef {Success | Failure} Reply
 * @typedef {{ok: true, body: string} | {ok: false, error: string}} Outcome
 */

/**
 * @param {Source} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(source) {
  if (typeof source === "string" || source instanceof URL) return compile(await fetch(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source);
  if (!(source instanceof Response)) return source;
  if (!source.ok) throw new Error(`cannot load ${source.url}: HTTP ${source.status}`);
  return WebAssembly.compile(await source.arrayBuffer());
}

/**
 * Does a `Fetch`. It never rejects.
 * @param {string} url
 * @returns {Promise<Outcome>}
 */
export async function runFetch(url) {
  try {
    const response = await fetch(url);
    return response.ok ? { ok: true, body: await response.text() } : { ok: false, error: `HTTP ${response.status}` };
  } catch (thrown) {
    return { ok: false, error: /** @type {Error} */ (thrown).message };
  }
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
    /** @type {string | undefined} The model in the last reply, which the next request carries. */
    this.model = undefined;
  }

  /** @param {string} [flags] */
  init(flags) {
    return this.converse({ op: "init", flags });
  }

  /** @type {(path: number[], event: string, payload?: string) => Reply} */
  event(path, event, payload) {
    return this.converse({ op: "event", path, event, payload });
  }

  /** @type {(tag: string, outcome: Outcome) => Reply} */
  supply(tag, outcome) {
    return this.converse({ op: "supply", tag, ...outcome });
  }

  /**
   * `turn`, with the model of the last reply, if the reactor did not keep it.
   * @param {object} request
   */
  converse(request) {
    const reply = this.turn({ model: this.model, ...request });
    if (reply.ok) this.model = reply.model;
    return reply;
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
