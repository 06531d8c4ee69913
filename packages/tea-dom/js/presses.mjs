// Makes a click act on what the user aimed at, though the view changes while the button is down, or between two clicks.

// What a press causes by moving the focus.
const LEAVING = ["change", "blur", "focusout"];
const ENTERING = ["focus", "focusin"];
const MOTION = /^(mouse|pointer)(move|over|out|enter|leave)$/;
// A menu or a drag takes the button's release away from the page.
const ENDS = ["mouseup", "pointercancel", "dragstart", "contextmenu", "keydown"];

export class Presses {
  /**
   * @param {Element} container
   * @param {import("./lifetime.mjs").Lifetime} lifetime
   */
  constructor(container, lifetime) {
    /** @type {(() => void)[]} */
    this.held = [];
    /** @type {Event | undefined} The `mousedown` of the press in progress. */
    this.press = undefined;
    this.ignoresRepeats = false;
    const page = container.ownerDocument;
    lifetime.listen(page, "mousedown", (event) => this.begin(event), true);
    for (const type of ENDS) lifetime.listen(page, type, () => this.end(), true);
    lifetime.listen(/** @type {Window} */ (page.defaultView), "blur", () => this.end());
    for (const type of ["click", "dblclick"]) lifetime.listen(container, type, (event) => this.dropRepeat(event), true);
  }

  /** @param {Event} event */
  begin(event) {
    this.end();
    this.press = event;
    // The focus has moved by then.
    setTimeout(() => {
      if (this.press === event && this.held.length === 0) this.press = undefined;
    });
  }

  /** By now the browser has chosen what is clicked. */
  end() {
    this.press = undefined;
    for (const send of this.held.splice(0)) send();
  }

  /**
   * A turn for a `blur` could move the control under the pointer, so it waits for the button's release.
   * @param {Event} event
   * @param {() => void} send
   */
  pass(event, send) {
    // A list of options stays open while no button is down.
    const isPressed = this.press && /** @type {Element} */ (this.press.target).localName !== "select";
    if (isPressed && (LEAVING.includes(event.type) || (ENTERING.includes(event.type) && this.held.length > 0))) {
      this.held.push(send);
      return;
    }
    if (this.held.length > 0 && !MOTION.test(event.type)) this.end();
    send();
  }

  /** @param {Event} event */
  dropRepeat(event) {
    if (/** @type {MouseEvent} */ (event).detail < 2) this.ignoresRepeats = false;
    if (!this.ignoresRepeats) return;
    event.stopPropagation();
    event.preventDefault();
  }
}
