// What a listener of the protocol hears, does to an event, and sends.
import { valueOf } from "./fields.mjs";

/**
 * @typedef {object} Detail
 * @property {string[]} [properties]
 * @property {string[]} [keys]
 * @property {boolean} [prevents]
 * @property {boolean} [stops]
 * @property {boolean} [captures]
 * @property {boolean} [ignoresRepeats]
 * @typedef {string | [string, string] | [string, string, Detail]} Listener
 */

/** @param {Listener} listener */
export const eventOf = (listener) => (typeof listener === "string" ? listener : listener[0]);
/** @param {Listener} listener */
export const readingOf = (listener) => (typeof listener === "string" ? "" : listener[1]);
/** @type {(listener: Listener) => Detail} */
export const detailOf = (listener) => (typeof listener !== "string" && listener[2]) || {};

/**
 * @param {string} shortcut such as `Mod+k`
 * @param {KeyboardEvent} event
 */
function isShortcut(shortcut, event) {
  // The key itself may be `+`.
  const keyAt = shortcut.slice(0, -1).lastIndexOf("+") + 1;
  const key = shortcut.slice(keyAt).replace(/^Space$/, " ").toLowerCase();
  const isApple = event.view && /^(Mac|iP)/.test(event.view.navigator.platform);
  const held = shortcut.slice(0, keyAt).replace("Mod", isApple ? "Meta" : "Ctrl").split("+");
  // Which symbols take Shift or AltGr differs by keyboard, so `?` names neither.
  const isSymbol = /^[^\p{L} ]$/u.test(key);
  const isTyped = isSymbol && event.getModifierState("AltGraph");
  // On a Mac, Alt and a letter is another character.
  const isDisguised = isApple && event.altKey && event.code.startsWith("Key");
  return (
    (isDisguised ? event.code.slice(3) : event.key).toLowerCase() === key &&
    held.includes("Ctrl") === (event.ctrlKey && !isTyped) &&
    held.includes("Alt") === (event.altKey && !isTyped) &&
    held.includes("Meta") === event.metaKey &&
    (held.includes("Shift") ? event.shiftKey : isSymbol || !event.shiftKey)
  );
}

/**
 * @param {Listener} listener
 * @param {Event} event
 */
export function hears(listener, event) {
  if (eventOf(listener) !== event.type) return false;
  const stroke = /** @type {KeyboardEvent} */ (event);
  // A key that an input method takes is not the page's.
  if (event.type.startsWith("key") && stroke.isComposing) return false;
  const { keys = [] } = detailOf(listener);
  // Autofill sends a `keydown` with no key.
  return keys.length === 0 || (Boolean(stroke.key) && keys.some((shortcut) => isShortcut(shortcut, stroke)));
}

/** @type {(element: Element | undefined, event: MouseEvent) => {x: number, y: number}} */
function positionIn(element, { clientX, clientY }) {
  const drawing = element && element.closest("svg");
  const toScreen = drawing && element.namespaceURI === drawing.namespaceURI && drawing.getScreenCTM();
  if (toScreen) return new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
  const { left, top } = element ? element.getBoundingClientRect() : { left: 0, top: 0 };
  return { x: clientX - left, y: clientY - top };
}

/**
 * @param {string} name a path such as `target.scrollTop`
 * @param {Event} event
 * @param {Element | undefined} element
 */
function propertyText(name, event, element) {
  if (name === "elementX" || name === "elementY") {
    return String(positionIn(element, /** @type {MouseEvent} */ (event))[name === "elementX" ? "x" : "y"] || 0);
  }
  /** @type {any} */
  let value = event;
  for (const step of name.split(".")) value = value === undefined || value === null ? undefined : value[step];
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/**
 * Does to the event what the listener asks. That cannot wait for the turn, which may run in a worker.
 * @param {Listener} listener
 * @param {Event} event
 * @param {Element} [element] that listens, unless the window does
 * @returns {string | undefined} the payload
 */
export function take(listener, event, element) {
  const { properties = [], prevents, stops, captures } = detailOf(listener);
  if (prevents || event.type === "submit") event.preventDefault();
  if (stops) event.stopPropagation();
  if (captures && element && event.isTrusted && event.type === "pointerdown") {
    element.setPointerCapture(/** @type {PointerEvent} */ (event).pointerId);
  }
  switch (readingOf(listener)) {
    case "":
      return undefined;
    case "key":
      return /** @type {KeyboardEvent} */ (event).key || "";
    case "properties":
      return JSON.stringify(properties.map((name) => propertyText(name, event, element)));
    default:
      return valueOf(element || /** @type {Element} */ (event.target));
  }
}
