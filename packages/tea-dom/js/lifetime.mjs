// Listeners and timers that end together: those of a subscription, or of a whole application.

// A longer time-out would end at once.
const LONGEST_TIMEOUT = 2 ** 31 - 1;

export class Lifetime {
  constructor() {
    /** @type {Set<() => void>} */
    this.endings = new Set();
    this.hasEnded = false;
  }

  /**
   * @param {() => void} ending
   * @returns {() => void} takes it back
   */
  onEnd(ending) {
    this.endings.add(ending);
    return () => this.endings.delete(ending);
  }

  /** One that ends with this one, or sooner. */
  part() {
    const part = new Lifetime();
    part.onEnd(this.onEnd(() => part.end()));
    return part;
  }

  /** @type {(target: EventTarget, type: string, listener: (event: Event) => void, capture?: boolean) => void} */
  listen(target, type, listener, capture = false) {
    // On the window, a wheel's or a touch's listener cannot prevent the default unless it says so.
    target.addEventListener(type, listener, { capture, passive: false });
    this.onEnd(() => target.removeEventListener(type, listener, capture));
  }

  /**
   * @param {number} deadline by `performance.now`
   * @param {() => void} run
   */
  at(deadline, run) {
    const left = () => Math.ceil(deadline - performance.now());
    const timer = setTimeout(() => {
      forget();
      if (left() > 0) this.at(deadline, run);
      else run();
    }, Math.max(0, Math.min(left(), LONGEST_TIMEOUT)));
    const forget = this.onEnd(() => clearTimeout(timer));
  }

  end() {
    this.hasEnded = true;
    for (const ending of this.endings) ending();
    this.endings.clear();
  }
}
