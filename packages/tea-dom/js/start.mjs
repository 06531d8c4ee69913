// What a page gives an application that it starts, and what it gets back, with the reactor on any thread.
import { Turns } from "./turns.mjs";

/**
 * @typedef {import("./reactor.mjs").Reply} Reply
 * @typedef {import("./reactor.mjs").Failure} Failure
 * @typedef {import("./turns.mjs").Converse} Converse
 */

/**
 * @typedef {object} Options
 * @property {string} [flags] for the application's `init`
 * @property {Record<string, (value: any) => unknown>} [ports] a function for each port that leads out
 * @property {(failure: Failure) => void} [onError] instead of the console
 * @property {(reply: import("./reactor.mjs").Success) => void} [onTurn] is told of each reply that the page has shown
 */

/**
 * @typedef {object} Mounted
 * @property {import("./dom.mjs").DomHost} host
 * @property {(port: string, value: unknown) => void} send gives a value to a port that leads in
 * @property {(path: number[], event: string, payload?: string) => void} dispatch acts as that event would
 * @property {(flags?: string) => Promise<Reply | undefined>} init starts the application again
 * @property {() => Promise<void>} idle waits until no turn does
 * @property {() => void} stop ends its timers, requests and listeners, and leaves the page as it is
 */

/** @type {WeakMap<Element, Turns>} */
const mounted = new WeakMap();

/**
 * Starts an application in an element, in the place of any that ran there.
 * @type {(container: Element, converse: Converse, options: Options, onStop?: () => void) => Promise<Mounted>}
 */
export async function start(container, converse, options, onStop = () => {}) {
  const earlier = mounted.get(container);
  if (earlier) earlier.lifetime.end();
  const turns = new Turns(container, converse, options);
  mounted.set(container, turns);
  turns.lifetime.onEnd(onStop);
  await turns.init(options.flags);
  return {
    host: turns.host,
    send: (port, value) => turns.receive(port, JSON.stringify(value === undefined ? null : value)),
    dispatch: (path, event, payload) => turns.add({ request: () => ({ op: "event", path, event, payload }) }),
    init: (flags) => turns.init(flags),
    idle: () => turns.idle(),
    stop: () => turns.lifetime.end(),
  };
}
