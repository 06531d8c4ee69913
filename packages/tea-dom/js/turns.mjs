// Runs an application's turns one at a time and in order, whether its reactor answers at once or from a worker.
import { perform } from "./commands.mjs";
import { DomHost } from "./dom.mjs";
import { followLink } from "./history.mjs";
import { Lifetime } from "./lifetime.mjs";
import { runFetch } from "./reactor.mjs";
import { Subscriptions } from "./subscriptions.mjs";

/**
 * @typedef {import("./reactor.mjs").Reply} Reply
 * @typedef {import("./reactor.mjs").Failure} Failure
 * @typedef {import("./dom.mjs").Turn} Turn
 * @typedef {(request: object) => Reply | Promise<Reply>} Converse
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
 * @property {DomHost} host
 * @property {(port: string, value: unknown) => void} send gives a value to a port that leads in
 * @property {(path: number[], event: string, payload?: string) => void} dispatch acts as that event would
 * @property {(flags?: string) => Promise<Reply | undefined>} init starts the application again
 * @property {() => Promise<void>} idle waits until no turn does
 * @property {() => void} stop ends its timers, requests and listeners, and leaves the page as it is
 */

/** @type {WeakMap<Element, Turns>} */
const mounted = new WeakMap();

/**
 * Tells the page's scripts of a failure, with an event that bubbles.
 * @type {(container: Element, failure: Failure) => void}
 */
function announce(container, { kind, error }) {
  const view = /** @type {typeof globalThis} */ (container.ownerDocument.defaultView);
  const detail = { kind, error };
  container.dispatchEvent(new view.CustomEvent("dawn-error", { bubbles: true, composed: true, detail }));
}

/**
 * Says, in the place of an application, why it is not there.
 * @type {(container: Element, reason: string) => void}
 */
function showAbsence(container, reason) {
  const message = container.ownerDocument.createElement("p");
  message.className = "dawn-error";
  message.setAttribute("role", "alert");
  message.textContent = `This application could not start: ${reason}`;
  container.replaceChildren(message);
}

class Turns {
  /**
   * @param {Element} container
   * @param {Converse} converse
   * @param {Options} options
   */
  constructor(container, converse, options) {
    this.container = container;
    this.view = /** @type {Window & typeof globalThis} */ (container.ownerDocument.defaultView);
    this.converse = converse;
    this.options = options;
    /** @type {Turn[]} */
    this.queue = [];
    this.isBusy = false;
    this.lifetime = new Lifetime();
    /** What the last `init` has led to ends with the next. */
    this.run = this.lifetime.part();
    this.host = new DomHost(container, (turn) => this.add(turn), this.lifetime);
    this.subscriptions = new Subscriptions(this.view, this.run, (turn) => this.add(turn));
    this.lifetime.listen(container, "click", (event) => followLink(this.view, /** @type {MouseEvent} */ (event)));
  }

  /** @param {Turn} turn */
  add(turn) {
    this.queue.push(turn);
    this.drain();
  }

  drain() {
    while (!this.isBusy && this.queue.length > 0) {
      const turn = /** @type {Turn} */ (this.queue.shift());
      const request = this.lifetime.hasEnded ? undefined : turn.request();
      this.isBusy = true;
      const reply = request && this.converse(request);
      if (reply instanceof Promise) {
        reply.then((late) => {
          this.finish(turn, late);
          this.drain();
        });
      } else {
        this.finish(turn, reply);
      }
    }
  }

  /** @type {(turn: Turn, reply: Reply | undefined) => void} */
  finish({ answered = () => {} }, reply) {
    answered(reply);
    if (!this.lifetime.hasEnded) {
      if (reply && reply.ok) this.show(reply);
      // A field that the model has not followed goes back.
      else this.host.apply([]);
      if (reply && !reply.ok) this.fail(reply.kind, reply.error);
    }
    this.isBusy = false;
  }

  /** @param {import("./reactor.mjs").Success} reply */
  show(reply) {
    try {
      this.host.apply(reply.patches);
    } catch (thrown) {
      this.queue.unshift({ request: () => ({ op: "undo" }) });
      return this.fail("bad-reply", /** @type {Error} */ (thrown).message);
    }
    if (reply.subs) this.subscriptions.follow(reply.subs, (reason) => this.fail("effect", reason));
    const { run, container, view, options } = this;
    /** @param {object} request */
    const send = (request) => this.add({ request: () => (run.hasEnded ? undefined : request) });
    for (const { url, tag } of reply.fetch || []) runFetch(url).then((got) => send({ op: "supply", tag, ...got }));
    for (const ask of reply.asks || []) {
      const { id, kind } = ask;
      perform(
        { container, view, lifetime: run, ports: options.ports || {} },
        ask,
        (fields) => id === undefined || send({ op: "answer", id, fields }),
        (reason) => {
          if (id === undefined) this.fail("effect", `${kind}: ${reason}`);
          else send({ op: "answer", id, fields: [["error", reason]] });
        },
      );
    }
    this.callBack(options.onTurn, reply);
  }

  /** @type {(kind: string, error: string) => void} */
  fail(kind, error) {
    /** @type {Failure} */
    const failure = { ok: false, kind, error };
    if (this.host.top.kids.length === 0) showAbsence(this.container, error);
    this.callBack(this.options.onError || (() => console.error(`${kind}: ${error}`)), failure);
    announce(this.container, failure);
    // Nothing is left to answer, and a timer would report that without end.
    if (kind === "aborted" || kind === "worker") this.run.end();
  }

  /**
   * The page's own code must not stop the turns.
   * @type {<T>(callback: ((value: T) => void) | undefined, value: T) => void}
   */
  callBack(callback, value) {
    try {
      if (callback) callback(value);
    } catch (thrown) {
      console.error(thrown);
    }
  }

  /** @type {(flags?: string) => Promise<Reply | undefined>} */
  init(flags) {
    return new Promise((resolve) =>
      this.add({
        request: () => ({ op: "init", keep: true, flags, url: this.view.location.href }),
        answered: (reply) => {
          resolve(reply);
          if (!reply || !reply.ok) return;
          this.run.end();
          this.run = this.lifetime.part();
          this.subscriptions = new Subscriptions(this.view, this.run, (turn) => this.add(turn));
        },
      }),
    );
  }

  /**
   * Runs `act` when the turns that wait now are over.
   * @param {() => void} act
   */
  afterWaiting(act) {
    this.add({ request: () => undefined, answered: act });
  }

  /** @returns {Promise<void>} */
  async idle() {
    while (this.isBusy || this.queue.length > 0) await new Promise((done) => this.afterWaiting(() => done(undefined)));
  }
}

/**
 * Starts an application in an element, in the place of any that ran there.
 * @type {(container: Element, converse: Converse, options: Options) => Promise<Mounted>}
 */
export async function start(container, converse, options) {
  const earlier = mounted.get(container);
  if (earlier) earlier.lifetime.end();
  const turns = new Turns(container, converse, options);
  mounted.set(container, turns);
  await turns.init(options.flags);
  return {
    host: turns.host,
    send(port, value) {
      const json = JSON.stringify(value === undefined ? null : value);
      // A turn that waits may be the one that subscribes.
      turns.afterWaiting(() => turns.subscriptions.receive(port, json));
    },
    dispatch: (path, event, payload) => turns.add({ request: () => ({ op: "event", path, event, payload }) }),
    init: (flags) => turns.init(flags),
    idle: () => turns.idle(),
    stop: () => turns.lifetime.end(),
  };
}

/**
 * Gives what `loading` does. If that fails, the element says so too.
 * @type {<T>(container: Element, loading: Promise<T>) => Promise<T>}
 */
export function loadedFor(container, loading) {
  return loading.catch((thrown) => {
    showAbsence(container, thrown.message);
    announce(container, { ok: false, kind: "load", error: thrown.message });
    throw thrown;
  });
}
