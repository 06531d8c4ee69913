// As much of WASI as a reactor needs in a page: its three streams, the clocks, and random bytes.

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const NOT_IMPLEMENTED = 52;
// What `getRandomValues` allows.
const RANDOM_BYTES_AT_ONCE = 1 << 16;

export class Wasi {
  /** @param {() => ArrayBuffer} memory */
  constructor(memory) {
    this.memory = memory;
    this.input = new Uint8Array();
    // Indexed by descriptor. A character may be split over two writes.
    this.decoders = [0, 1, 2].map(() => new TextDecoder("utf-8", { ignoreBOM: true }));
    this.written = ["", "", ""];
  }

  /** @param {string} text all the input of the next turn */
  begin(text) {
    this.input = new TextEncoder().encode(text);
    this.written = ["", "", ""];
  }

  /**
   * @param {WebAssembly.Module} module
   * @returns {WebAssembly.Imports}
   */
  importsFor(module) {
    /** @type {Record<string, Function>} */
    const calls = {
      fd_read: this.read.bind(this),
      fd_write: this.write.bind(this),
      clock_time_get: this.readClock.bind(this),
      random_get: this.fillAtRandom.bind(this),
      args_sizes_get: this.answerNone.bind(this),
      environ_sizes_get: this.answerNone.bind(this),
      args_get: () => SUCCESS,
      environ_get: () => SUCCESS,
      fd_prestat_get: () => BAD_DESCRIPTOR,
      proc_exit: (/** @type {number} */ code) => {
        throw new Error(`the program exited with code ${code}`);
      },
    };
    for (const { name } of WebAssembly.Module.imports(module)) {
      if (!calls[name]) calls[name] = () => NOT_IMPLEMENTED;
    }
    return { wasi_snapshot_preview1: calls };
  }

  /**
   * @param {number} vectors
   * @param {number} count
   * @param {number} result where the total goes
   * @param {(bytes: Uint8Array) => number} move gives how many bytes it moved
   */
  transfer(vectors, count, result, move) {
    const words = new Uint32Array(this.memory());
    let total = 0;
    for (let i = 0, at = vectors >>> 2; i < count; i++, at += 2) {
      total += move(new Uint8Array(words.buffer, words[at], words[at + 1]));
    }
    words[result >>> 2] = total;
    return SUCCESS;
  }

  /** @type {(descriptor: number, vectors: number, count: number, result: number) => number} */
  read(descriptor, vectors, count, result) {
    if (descriptor !== 0) return BAD_DESCRIPTOR;
    return this.transfer(vectors, count, result, (room) => {
      const part = this.input.subarray(0, room.length);
      room.set(part);
      this.input = this.input.subarray(part.length);
      return part.length;
    });
  }

  /** @type {(descriptor: number, vectors: number, count: number, result: number) => number} */
  write(descriptor, vectors, count, result) {
    if (descriptor !== 1 && descriptor !== 2) return BAD_DESCRIPTOR;
    return this.transfer(vectors, count, result, (bytes) => {
      this.written[descriptor] += this.decoders[descriptor].decode(bytes, { stream: true });
      return bytes.length;
    });
  }

  /** @type {(clock: number, precision: bigint, result: number) => number} */
  readClock(clock, _precision, result) {
    const milliseconds = clock === 0 ? Date.now() : performance.now();
    const nanoseconds = BigInt(Math.round(milliseconds * 1e6));
    new DataView(this.memory()).setBigUint64(result >>> 0, nanoseconds, true);
    return SUCCESS;
  }

  /** @type {(address: number, size: number) => number} */
  fillAtRandom(address, size) {
    const room = new Uint8Array(this.memory(), address >>> 0, size >>> 0);
    for (let at = 0; at < room.length; at += RANDOM_BYTES_AT_ONCE) {
      crypto.getRandomValues(room.subarray(at, at + RANDOM_BYTES_AT_ONCE));
    }
    return SUCCESS;
  }

  /** @type {(count: number, size: number) => number} */
  answerNone(count, size) {
    const words = new Uint32Array(this.memory());
    words[count >>> 2] = words[size >>> 2] = 0;
    return SUCCESS;
  }
}
