// The worker that runs a program. Its WASI has arguments, three streams, clocks and random bytes, and no files.
import { OutputPipe } from "./output_pipe.mjs";

/** @typedef {{module: ArrayBuffer, args: string[], input: string, pipe: SharedArrayBuffer}} Order */
/** @typedef {{status: number, fatal?: string}} Ending */

const ERRORS = { badDescriptor: 8, notImplemented: 52 };
const TERMINAL = 2n;
const CLOCK_EVENT = 0;
const [SUBSCRIPTION_BYTES, EVENT_BYTES] = [48, 32];

class Exit {
  /** @param {number} status */
  constructor(status) {
    this.status = status;
  }
}

/** @type {(clock: number) => bigint} in nanoseconds; clock 0 is the wall's */
const now = (clock) =>
  BigInt(Math.round(1e3 * (performance.now() + (clock === 0 ? performance.timeOrigin : 0)))) * 1000n;

/**
 * A call that gives nothing has succeeded.
 * @param {Order} order
 * @param {() => DataView} memory
 * @returns {Record<string, (...values: any[]) => number | void>}
 */
function systemCalls(order, memory) {
  const pipe = new OutputPipe(order.pipe);
  const args = order.args.map((word) => new TextEncoder().encode(`${word}\0`));
  let unread = new TextEncoder().encode(order.input);
  const load = (/** @type {number} */ at) => memory().getUint32(at, true);
  const store = (/** @type {number} */ at, /** @type {number} */ value) => memory().setUint32(at, value, true);
  const span = (/** @type {number} */ at, /** @type {number} */ size) => new Uint8Array(memory().buffer, at, size);
  /** @type {(at: number, count: number) => Uint8Array[]} */
  const spans = (at, count) => Array.from({ length: count }, (_, i) => span(load(at + 8 * i), load(at + 8 * i + 4)));
  /** @type {(at: number, ...values: bigint[]) => void} */
  const storeLongs = (at, ...values) => values.forEach((value, i) => memory().setBigUint64(at + 8 * i, value, true));
  const sizeOf = (/** @type {Uint8Array[]} */ parts) => parts.reduce((size, part) => size + part.length, 0);

  /** @type {(subscription: number) => number} in milliseconds; a stream is always ready */
  function delayOf(at) {
    if (memory().getUint8(at + 8) !== CLOCK_EVENT) return 0;
    const isAbsolute = memory().getUint16(at + 40, true) & 1;
    return Number(memory().getBigUint64(at + 24, true) - (isAbsolute ? now(load(at + 16)) : 0n)) / 1e6;
  }

  return {
    args_sizes_get(count, size) {
      store(count, args.length);
      store(size, sizeOf(args));
    },
    args_get(starts, at) {
      for (const [index, word] of args.entries()) {
        store(starts + 4 * index, at);
        span(at, word.length).set(word);
        at += word.length;
      }
    },
    environ_sizes_get: (count, size) => [count, size].forEach((at) => store(at, 0)),
    environ_get() {},
    fd_read(descriptor, vectors, count, result) {
      if (descriptor !== 0) return ERRORS.badDescriptor;
      const before = unread.length;
      for (const room of spans(vectors, count)) {
        room.set(unread.subarray(0, room.length));
        unread = unread.subarray(room.length);
      }
      store(result, before - unread.length);
    },
    fd_write(descriptor, vectors, count, result) {
      if (descriptor !== 1 && descriptor !== 2) return ERRORS.badDescriptor;
      const parts = spans(vectors, count);
      for (const part of parts) pipe.write(descriptor, part);
      store(result, sizeOf(parts));
    },
    // To a terminal, each line goes out as it is printed.
    fd_fdstat_get: (descriptor, result) =>
      descriptor > 2 ? ERRORS.badDescriptor : storeLongs(result, TERMINAL, 0n, 0n),
    fd_prestat_get: () => ERRORS.badDescriptor,
    clock_time_get: (clock, _precision, result) => storeLongs(result, now(clock)),
    poll_oneoff(subscriptions, event, count, result) {
      const all = Array.from({ length: count }, (_, index) => subscriptions + index * SUBSCRIPTION_BYTES);
      const [first] = all.sort((a, b) => delayOf(a) - delayOf(b));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayOf(first));
      span(event, EVENT_BYTES).fill(0).set(span(first, 8));
      memory().setUint8(event + 10, memory().getUint8(first + 8));
      store(result, 1);
    },
    random_get(at, size) {
      const most = 1 << 16;
      for (let done = 0; done < size; done += most) {
        crypto.getRandomValues(span(at + done, Math.min(most, size - done)));
      }
    },
    sched_yield() {},
    proc_exit(status) {
      throw new Exit(status & 0xff);
    },
  };
}

/** @type {(order: Order) => void} */
function run(order) {
  const module = new WebAssembly.Module(order.module);
  const calls = systemCalls(order, () => new DataView(/** @type {WebAssembly.Memory} */ (exports.memory).buffer));
  /** @type {WebAssembly.ModuleImports} */
  const imports = {};
  for (const { name } of WebAssembly.Module.imports(module)) {
    // An address above 2 GiB arrives as a negative number.
    imports[name] = (/** @type {(number | bigint)[]} */ ...values) =>
      name in calls
        ? calls[name](...values.map((value) => (typeof value === "number" ? value >>> 0 : value))) ?? 0
        : ERRORS.notImplemented;
  }
  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: imports });
  /** @type {Function} */ (exports._start)();
}

/** @type {(order: Order) => Ending} */
function endingOf(order) {
  try {
    run(order);
    return { status: 0 };
  } catch (error) {
    if (error instanceof Exit) return { status: error.status };
    const { message } = /** @type {Error} */ (error);
    return { status: 1, fatal: /call stack|recursion/.test(message) ? "stack overflow" : message };
  }
}

self.onmessage = (event) => self.postMessage(endingOf(event.data));
