// Waiting without the event loop, which does not run while a module does.
import fs from "node:fs";

const SHORTEST_PAUSE_MS = 0.05;
const LONGEST_PAUSE_MS = 5;
// Node takes a length as a signed 32-bit number.
export const LARGEST_TRANSFER = 1 << 30;

const neverNotified = new Int32Array(new SharedArrayBuffer(4));

/** @param {number} milliseconds */
export function pause(milliseconds) {
  Atomics.wait(neverNotified, 0, 0, milliseconds);
}

/**
 * Node has no poll(2), so this tries again after ever longer pauses.
 * @template T
 * @param {() => T | undefined} attempt
 * @returns {T} its first answer
 */
export function retry(attempt) {
  for (let wait = SHORTEST_PAUSE_MS; ; wait = Math.min(2 * wait, LONGEST_PAUSE_MS)) {
    const answer = attempt();
    if (answer !== undefined) return answer;
    pause(wait);
  }
}

/**
 * @param {unknown} error
 * @returns {string | undefined} such as "ENOENT"
 */
export function codeOf(error) {
  return /** @type {{code?: string}} */ (error).code;
}

/**
 * @param {() => number} transfer a read or a write
 * @returns {number | undefined} its count, or nothing if it would have blocked
 */
export function unlessBlocked(transfer) {
  try {
    return transfer();
  } catch (error) {
    if (codeOf(error) === "EAGAIN" || codeOf(error) === "EINTR") return undefined;
    throw error;
  }
}

/**
 * @param {number} descriptor
 * @param {Uint8Array} bytes
 */
export function writeAll(descriptor, bytes) {
  for (let done = 0; done < bytes.length; ) {
    const size = Math.min(bytes.length - done, LARGEST_TRANSFER);
    done += retry(() => unlessBlocked(() => fs.writeSync(descriptor, bytes, done, size, null)));
  }
}
