// Runs a reactor in a worker, so that a long turn leaves the page free to scroll and to take keys.
import { loadedFor } from "./failures.mjs";
import { compile } from "./reactor.mjs";
import { start } from "./start.mjs";

/**
 * @typedef {import("./reactor.mjs").Reply} Reply
 * @typedef {import("./reactor.mjs").Source} Source
 * @typedef {import("./start.mjs").Options} Options
 */

export class Remote {
  /** @param {Worker} [worker] one that runs worker.mjs as a module */
  constructor(worker = new Worker(new URL("worker.mjs", import.meta.url), { type: "module" })) {
    this.worker = worker;
    /** @type {((reply: Reply) => void)[]} The worker answers in order. */
    this.listening = [];
    /** @type {Reply | undefined} The answer to everything, once the worker is gone. */
    this.loss = undefined;
    worker.onmessage = ({ data }) => this.listening.splice(0, 1).forEach((resolve) => resolve(JSON.parse(data)));
    worker.onerror = ({ message }) => this.close(message || "the worker's script cannot be loaded");
  }

  /** @param {string} error */
  close(error) {
    this.worker.terminate();
    this.loss = { ok: false, kind: "worker", error };
    for (const resolve of this.listening.splice(0)) resolve(this.loss);
  }

  /**
   * @param {{module: WebAssembly.Module} | {request: object}} message
   * @returns {Promise<Reply>}
   */
  async post(message) {
    if (this.loss) return this.loss;
    const reply = new Promise((resolve) => this.listening.push(resolve));
    this.worker.postMessage(message);
    return reply;
  }

  /** @param {Source | Promise<Source>} source */
  async load(source) {
    const reply = await this.post({ module: await compile(await source) });
    if (!reply.ok) throw new Error(reply.error);
    return this;
  }

  /**
   * It comes after `load`. The worker ends with the application.
   * @param {Element} element
   * @param {Options} [options]
   * @returns {Promise<import("./start.mjs").Mounted>}
   */
  mount(element, options = {}) {
    return start(element, (request) => this.post({ request }), options, () => this.close("it was stopped"));
  }
}

/**
 * `mount` of app.mjs, in a worker.
 * @type {(wasm: Source | Promise<Source>, element: Element, options?: Options) => ReturnType<Remote["mount"]>}
 */
export async function mount(wasm, element, options = {}) {
  const remote = new Remote();
  const loading = remote.load(wasm);
  loading.catch((thrown) => remote.close(thrown.message));
  await loadedFor(element, loading);
  return remote.mount(element, options);
}
