// WASI's clocks, and its one way to wait.
import { pause, retry } from "./blocking.mjs";

const [WALL, MONOTONIC] = [0, 1];
const [CLOCK_EVENT, READ_EVENT] = [0, 1];
const [SUBSCRIPTION_BYTES, EVENT_BYTES] = [48, 32];
const IS_ABSOLUTE = 1;

/** @type {(clock: number) => bigint} in nanoseconds */
function readClock(clock) {
  if (clock === MONOTONIC) return process.hrtime.bigint();
  if (clock === WALL) {
    // Only `Date` follows a clock that is set, and it has whole milliseconds.
    const fine = performance.timeOrigin + performance.now();
    const coarse = Date.now();
    return BigInt(Math.round(1e3 * (Math.abs(fine - coarse) < 2 ? fine : coarse))) * 1000n;
  }
  const { user, system } = process.cpuUsage();
  return BigInt(user + system) * 1000n;
}

/**
 * @param {DataView} view
 * @param {number} at a subscription to a clock
 * @returns {bigint} when it is due, on the monotonic clock
 */
function deadlineOf(view, at) {
  const origin = view.getUint16(at + 40, true) & IS_ABSOLUTE ? readClock(view.getUint32(at + 16, true)) : 0n;
  return readClock(MONOTONIC) + view.getBigUint64(at + 24, true) - origin;
}

/**
 * @param {import("./descriptors.mjs").Descriptors} open
 * @param {import("./memory.mjs").Memory} memory
 * @param {import("./input.mjs").Input} input
 * @returns {import("./descriptors.mjs").Calls}
 */
export function clockCalls(open, memory, input) {
  /** @type {(at: number) => {tag: bigint, type: number, deadline?: bigint, isDue: () => boolean}} */
  function subscriptionAt(at) {
    const { view } = memory;
    const [tag, type] = [view.getBigUint64(at, true), view.getUint8(at + 8)];
    if (type === CLOCK_EVENT) {
      const deadline = deadlineOf(view, at);
      return { tag, type, deadline, isDue: () => readClock(MONOTONIC) >= deadline };
    }
    const isStdin = open.at(view.getUint32(at + 16, true)).number === 0;
    return { tag, type, isDue: () => type !== READ_EVENT || !isStdin || input.isReady() };
  }

  return {
    clock_time_get: (clock, _precision, result) => memory.set64(result, readClock(clock)),
    clock_res_get: (clock, result) => memory.set64(result, clock === MONOTONIC ? 1 : 1000),
    poll_oneoff(subscriptions, events, count, result) {
      const awaited = Array.from({ length: count }, (_, i) => subscriptionAt(subscriptions + i * SUBSCRIPTION_BYTES));
      // A plain sleep need not keep waking.
      const deadline = count === 1 ? awaited[0].deadline : undefined;
      if (deadline !== undefined) pause(Number(deadline - readClock(MONOTONIC)) / 1e6);
      const due = retry(() => {
        const found = awaited.filter(({ isDue }) => isDue());
        return found.length > 0 || count === 0 ? found : undefined;
      });
      due.forEach(({ tag, type }, i) => memory.set64(events + i * EVENT_BYTES, tag, type << 16, 0, 0));
      memory.set32(result, due.length);
    },
  };
}
