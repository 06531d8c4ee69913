// Makes a click act on what the user aimed at, though the view changes while the button is down, or between two clicks.

// What a press causes by moving the focus.
const LEAVING = ["change", "blur", "focusout"];
// At `mouseup` the browser has chosen what is clicked. A menu or a drag takes that event away from the page.
const ENDS = ["mouseup", "pointercancel", "dragstart", "contextmenu", "keydown"];
// A pointer that moves this many pixels is dragging.
const DRAG = 8;

export class Presses {
  /**
   * @param {Element} container
   * @param {import("./lifetime.mjs").Lifetime} lifetime
   */
  constructor(container, lifetime) {
    /** @type {(() => void)[]} */
    this.held = [];
    /** @type {MouseEvent | undefined} The `mousedown` of the press in progress. */
    this.press = undefined;
    this.ignoresRepeats = false;
    const page = container.ownerDocument;
    lifetime.listen(page, "mousedown", (event) => this.begin(/** @type {MouseEvent} */ (event)), true);
    lifetime.listen(page, "pointermove", (event) => this.move(/** @type {MouseEvent} */ (event)), true);
    for (const type of ENDS) lifetime.listen(page, type, () => this.end(), true);
    lifetime.listen(/** @type {Window} */ (page.defaultView), "blur", () => this.end());
    for (const type of ["click", "dblclick"]) lifetime.listen(container, type, (event) => this.dropRepeat(event), true);
  }

  /** @param {MouseEvent} event */
  begin(event) {
    this.end();
    // A list of options stays open while no button is down.
    if (/** @type {Element} */ (event.target).localName !== "select") this.press = event;
  }

  /** @param {MouseEvent} event */
  move({ clientX, clientY }) {
    if (this.press && Math.hypot(clientX - this.press.clientX, clientY - this.press.clientY) > DRAG) this.end();
  }

  end() {
    this.press = undefined;
    for (const send of this.held.splice(0)) send();
  }

  /**
   * A turn for a `blur` could move the control under the pointer. So it waits for the release, and so does all
   * that the user does meanwhile.
   * @param {Event} event
   */
  holds(event) {
    return this.held.length > 0 || (this.press !== undefined && LEAVING.includes(event.type));
  }

  /** @param {Event} event */
  dropRepeat(event) {
    if (/** @type {MouseEvent} */ (event).detail < 2) this.ignoresRepeats = false;
    if (!this.ignoresRepeats) return;
    event.stopPropagation();
    event.preventDefault();
  }
}
