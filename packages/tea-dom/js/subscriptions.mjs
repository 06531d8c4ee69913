// Keeps the page listening to what the last reply's `subs` said.
import { ADDRESS_EVENTS, addressOf } from "./history.mjs";
import { detailOf, eventOf, hears, take } from "./listeners.mjs";

/**
 * @typedef {import("./reactor.mjs").Fields} Fields
 * @typedef {import("./lifetime.mjs").Lifetime} Lifetime
 * @typedef {(news: Fields, more?: {cause?: Event, answered?: () => void}) => void} Notify
 * @typedef {(view: Window, lifetime: Lifetime, given: Record<string, string>, notify: Notify, during?: Event) => void}
 *   Source
 * @typedef {{index: number, ask: import("./reactor.mjs").Ask, lifetime: Lifetime, notify: Notify}} Running
 */

/**
 * Whether a key is for the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isForControl(event) {
  const target = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
  const isText = target.localName === "input" && !/^(checkbox|radio|button|submit|reset)$/.test(target.type);
  const isField = isText || target.isContentEditable || ["textarea", "select"].includes(target.localName);
  const isCommand = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  const activates = /^(Enter| )$/.test(event.key) && ["a", "button", "input", "summary"].includes(target.localName);
  return !isCommand && (activates || (isField && !/^(Escape|F\d+)$/.test(event.key)));
}

/** @type {Record<string, Source>} A tick or a frame comes only after the last was answered, so they never pile up. */
const SOURCES = {
  tick(_view, lifetime, { ms }, notify) {
    const [start, period] = [performance.now(), Number(ms)];
    const wait = () => {
      const periods = Math.floor((performance.now() - start) / period) + 1;
      lifetime.at(start + periods * period, () => notify([], { answered: wait }));
    };
    wait();
  },
  frame(view, lifetime, _given, notify) {
    let [request, last] = [0, 0];
    const wait = () => {
      request = view.requestAnimationFrame((time) => {
        const elapsed = time - (last || time);
        last = time;
        notify([["microseconds", String(Math.round(elapsed * 1000))]], { answered: wait });
      });
    };
    lifetime.onEnd(() => view.cancelAnimationFrame(request));
    wait();
  },
  size(view, lifetime, _given, notify) {
    const tell = () => notify(Object.entries({ width: String(view.innerWidth), height: String(view.innerHeight) }));
    lifetime.listen(view, "resize", tell);
    tell();
  },
  address(view, lifetime, _given, notify) {
    let last = view.location.href;
    /** @param {Event} cause */
    const tell = (cause) => {
      if (view.location.href === last) return;
      last = view.location.href;
      notify([["url", addressOf(view)]], { cause });
    };
    for (const type of ADDRESS_EVENTS) lifetime.listen(view, type, tell);
  },
  storage(view, lifetime, { key }, notify) {
    lifetime.listen(view, "storage", (event) => {
      const change = /** @type {StorageEvent} */ (event);
      // No key means that all were removed.
      if (change.storageArea !== view.localStorage || (change.key !== null && change.key !== key)) return;
      // This tab may have written since.
      const value = view.localStorage.getItem(key);
      notify(value === null ? [] : [["value", value]]);
    });
  },
  window(view, lifetime, given, notify, during) {
    const listener = JSON.parse(given.listener);
    const { keys = [] } = detailOf(listener);
    lifetime.listen(view, eventOf(listener), (cause) => {
      // The click that opens a menu is still on its way here, and must not close it.
      if (cause === during || !hears(listener, cause)) return;
      if (keys.length > 0 && isForControl(/** @type {KeyboardEvent} */ (cause))) return;
      notify([["payload", take(listener, cause) || ""]], { cause });
    });
  },
  // `Subscriptions.receive` brings its news.
  port() {},
};

export class Subscriptions {
  /**
   * @param {Window} view
   * @param {Lifetime} lifetime
   * @param {(turn: import("./turns.mjs").Turn) => void} dispatch
   */
  constructor(view, lifetime, dispatch) {
    this.view = view;
    this.lifetime = lifetime;
    this.dispatch = dispatch;
    /** @type {Map<string, Running>} By what it asks for, and how many before it ask for the same. */
    this.running = new Map();
  }

  /**
   * @param {import("./reactor.mjs").Ask[]} subs
   * @param {(reason: string) => void} fail
   * @param {Event} [during] the last event that the application heard
   */
  follow(subs, fail, during) {
    const earlier = this.running;
    /** @type {Map<string, number>} */
    const counts = new Map();
    this.running = new Map();
    subs.forEach((ask, index) => {
      if (!Object.keys(SOURCES).includes(ask.kind)) return fail(`this host has no subscription "${ask.kind}"`);
      const text = JSON.stringify(ask);
      counts.set(text, (counts.get(text) || 0) + 1);
      const key = text + counts.get(text);
      const running = earlier.get(key) || this.start(ask, during);
      running.index = index;
      this.running.set(key, running);
      earlier.delete(key);
    });
    for (const { lifetime } of earlier.values()) lifetime.end();
  }

  /** @type {(ask: import("./reactor.mjs").Ask, during?: Event) => Running} */
  start(ask, during) {
    const lifetime = this.lifetime.part();
    /** @type {Notify} */
    const notify = (fields, { cause, answered = () => {} } = {}) =>
      this.dispatch({
        cause,
        request: () => (lifetime.hasEnded ? undefined : { op: "notice", sub: running.index, fields }),
        answered: () => lifetime.hasEnded || answered(),
      });
    /** @type {Running} */
    const running = { index: 0, ask, lifetime, notify };
    SOURCES[ask.kind](this.view, lifetime, Object.fromEntries(ask.fields), notify, during);
    return running;
  }

  /** @type {(port: string, json: string) => void} */
  receive(port, json) {
    for (const { ask, notify } of [...this.running.values()]) {
      if (ask.kind === "port" && Object.fromEntries(ask.fields).name === port) notify([["json", json]]);
    }
  }
}
