// Stdin. A read waits for bytes, whether or not the descriptor blocks.
import fs from "node:fs";
import net from "node:net";
import tty from "node:tty";
import { LARGEST_TRANSFER, retry, unlessBlocked } from "./blocking.mjs";
import { fatalError } from "./errors.mjs";

const AHEAD_BYTES = 4096;

/**
 * @param {number} descriptor
 * @param {Uint8Array} room
 * @returns {number | undefined} nothing if it would have blocked
 */
function readOnce(descriptor, room) {
  try {
    return unlessBlocked(() => fs.readSync(descriptor, room, 0, Math.min(room.length, LARGEST_TRANSFER), null));
  } catch (error) {
    throw fatalError("cannot read stdin", error);
  }
}

export class Input {
  constructor() {
    /** @type {Uint8Array | undefined} What `isReady` has read: empty for the end. */
    this.ahead = undefined;
    /** @type {number | undefined} */
    this.nonBlocking = undefined;
    /** @type {object | undefined} Node would close stdin if this were collected. */
    this.stream = undefined;
  }

  /**
   * @param {Uint8Array} room not empty
   * @returns {number} 0 at the end
   */
  read(room) {
    const { ahead } = this;
    if (!ahead) return retry(() => readOnce(0, room));
    const part = ahead.subarray(0, room.length);
    room.set(part);
    this.ahead = part.length < ahead.length ? ahead.subarray(part.length) : undefined;
    return part.length;
  }

  /** @returns {boolean} whether a read would return at once */
  isReady() {
    if (this.ahead) return true;
    const bytes = new Uint8Array(AHEAD_BYTES);
    if (this.nonBlocking === undefined) this.nonBlocking = this.openWithoutBlocking();
    const size = readOnce(this.nonBlocking, bytes);
    if (size !== undefined) this.ahead = bytes.subarray(0, size);
    return size !== undefined;
  }

  /** @returns {number} a descriptor for stdin that never blocks */
  openWithoutBlocking() {
    const info = fs.fstatSync(0);
    if (!info.isFIFO() && !info.isSocket() && !tty.isatty(0)) return 0;
    try {
      // Other processes may share stdin's flags, and opening it anew gives it flags of its own.
      return fs.openSync("/proc/self/fd/0", fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOCTTY);
    } catch {
      // A socket cannot be opened. Node sets the flag for a stream, and puts it back at exit.
      this.stream = tty.isatty(0) ? new tty.ReadStream(0) : new net.Socket({ fd: 0, readable: false });
      return 0;
    }
  }
}
