// Runs an application's turns one at a time and in order, whether its reactor answers at once or from a worker.
import { perform } from "./commands.mjs";
import { DomHost } from "./dom.mjs";
import { announce, showAbsence } from "./failures.mjs";
import { addressOf, followLink } from "./history.mjs";
import { Lifetime } from "./lifetime.mjs";
import { detailOf } from "./listeners.mjs";
import { Presses } from "./presses.mjs";
import { runFetch } from "./reactor.mjs";
import { Subscriptions } from "./subscriptions.mjs";

/**
 * @typedef {import("./reactor.mjs").Reply} Reply
 * @typedef {import("./reactor.mjs").Failure} Failure
 * @typedef {(request: object) => Reply | Promise<Reply>} Converse
 */

/**
 * @typedef {object} Turn
 * @property {() => object | undefined} request is asked in its turn, and may have lapsed by then
 * @property {(reply?: Reply) => void} [answered] is told before the patches, or of the lapse
 * @property {Event} [cause] what the user did
 */

export class Turns {
  /**
   * @param {Element} container
   * @param {Converse} converse
   * @param {import("./start.mjs").Options} options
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
    /** @type {Event | undefined} */
    this.lastCause = undefined;
    this.host = new DomHost(container, (...event) => this.hear(...event), this.lifetime);
    this.presses = new Presses(container, this.lifetime);
    this.subscriptions = new Subscriptions(this.view, this.run, (turn) => this.add(turn));
    this.lifetime.listen(container, "click", (event) => this.follow(event));
  }

  /** @type {import("./dom.mjs").Dispatch} */
  hear(_path, type, _payload, { event, listener, locate, postpone }) {
    const unanswered = postpone();
    const request = () => {
      const place = locate();
      return place && { op: "event", event: type, payload: unanswered.payload, ...place };
    };
    if (detailOf(listener).ignoresRepeats) this.presses.ignoresRepeats = true;
    this.add({ request, answered: unanswered.answered, cause: event });
    if (type === "click" && detailOf(listener).stops) this.follow(event);
  }

  /** @param {Event} click */
  follow(click) {
    const scroll = followLink(this.view, /** @type {MouseEvent} */ (click));
    if (scroll) this.add({ request: () => undefined, answered: scroll, cause: click });
  }

  /** @param {Turn} turn */
  add(turn) {
    const enter = () => {
      this.queue.push(turn);
      this.drain();
    };
    if (turn.cause) this.lastCause = turn.cause;
    if (turn.cause && this.presses.holds(turn.cause)) this.presses.held.push(enter);
    else enter();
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
    if (reply.subs) this.subscriptions.follow(reply.subs, (reason) => this.fail("effect", reason), this.lastCause);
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
        request: () => ({ op: "init", keep: true, flags, url: addressOf(this.view) }),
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

  /** @type {(port: string, json: string) => void} */
  receive(port, json) {
    // A turn that waits may be the one that subscribes. Then the value comes before all that came after it.
    this.afterWaiting(() => {
      const later = this.queue.splice(0);
      this.subscriptions.receive(port, json);
      this.queue = this.queue.concat(later);
    });
  }

  /** @returns {Promise<void>} */
  async idle() {
    while (this.isBusy || this.queue.length + this.presses.held.length > 0) {
      await new Promise((done) => {
        const enter = () => this.afterWaiting(() => done(undefined));
        if (this.presses.held.length > 0) this.presses.held.push(enter);
        else enter();
      });
    }
  }
}
