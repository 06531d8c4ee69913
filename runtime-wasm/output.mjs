// Stdout's buffer. The module does not buffer, as a trap would lose its output.
import fs from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import tty from "node:tty";
import { codeOf, pause, writeAll } from "./blocking.mjs";
import { fatalError } from "./errors.mjs";

const BUFFER_BYTES = 1 << 16;
// How long a reader of stdout may keep a signal from ending the program.
const GRACE_MS = 3000;
// Two words come before the buffer. The second has the bits below.
const [SIZE, STATE, HEADER_BYTES] = [0, 1, 8];
const [WRITING, ENDING] = [1, 2];

/** The module's thread fills the buffer. The main thread, which gets the signals, shares it. */
export class Output {
  /** @param {SharedArrayBuffer} shared */
  constructor(shared = new SharedArrayBuffer(HEADER_BYTES + (tty.isatty(1) ? 0 : BUFFER_BYTES))) {
    this.shared = shared;
    this.header = new Int32Array(shared, 0, 2);
    this.buffer = new Uint8Array(shared, HEADER_BYTES);
    this.hasFailed = false;
    this.isClosed = false;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    if (this.header[SIZE] + bytes.length > this.buffer.length) this.flush();
    if (bytes.length > this.buffer.length) {
      this.send(bytes);
    } else {
      this.buffer.set(bytes, this.header[SIZE]);
      Atomics.add(this.header, SIZE, bytes.length);
    }
  }

  flush() {
    if (this.header[SIZE] > 0) this.send(this.buffer.subarray(0, this.header[SIZE]));
  }

  /**
   * Leaves the buffer empty. After a signal, the program goes no further than this.
   * @param {Uint8Array} bytes
   */
  send(bytes) {
    if (Atomics.compareExchange(this.header, STATE, 0, WRITING) !== 0) pause(Infinity);
    try {
      if (!this.hasFailed) writeAll(1, bytes);
    } catch (error) {
      // A closed pipe does not end a program (spec 11). Other lost output does.
      this.isClosed = codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET";
      this.hasFailed = !this.isClosed;
      if (this.hasFailed) throw fatalError("cannot write to stdout", error);
    } finally {
      Atomics.store(this.header, SIZE, 0);
      if (Atomics.and(this.header, STATE, ~WRITING) & ENDING) pause(Infinity);
    }
  }

  /** For the main thread. */
  flushOnSignals() {
    for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) {
      process.on(signal, async () => {
        if (Atomics.or(this.header, STATE, ENDING) & ENDING) return;
        await Promise.race([this.drain(), delay(GRACE_MS)]);
        // A shell ends its loop or script only if the signal ended the command.
        process.removeAllListeners(signal);
        process.kill(process.pid, signal);
        // The first process of a container is immune.
        process.exit(1);
      });
    }
  }

  /** Writes what the module's thread has left, without ever blocking this one. */
  async drain() {
    while (Atomics.load(this.header, STATE) & WRITING) await delay(1);
    const end = Atomics.load(this.header, SIZE);
    for (let done = 0; done < end; ) {
      const rest = this.buffer.subarray(done, end);
      const [error, size] = await new Promise((settle) => fs.write(1, rest, (...outcome) => settle(outcome)));
      if (error && codeOf(error) !== "EAGAIN") return;
      if (error) await delay(1);
      else done += size;
    }
  }
}
