// Builds and patches the page. It never parses markup, so text stays text.
import { FIELD_TAGS, Fields, asField, rememberChoice, selectAround } from "./fields.mjs";
import { LINK_PROP, underRoot } from "./history.mjs";
import { Lifetime } from "./lifetime.mjs";
import { eventOf, hears, readingOf, take } from "./listeners.mjs";
import { attributeName, attributeValue } from "./urls.mjs";

/**
 * @typedef {import("./listeners.mjs").Listener} Listener
 * @typedef {{t: "text", s: string}} TextData
 * @typedef {{t: "elem", tag: string, props: [string, string][], on: Listener[], kids?: NodeData[]}} ElementData
 * @typedef {TextData | ElementData} NodeData
 * @typedef {{path: number[]} & (
 *   {op: "replace", node: NodeData} | {op: "set-self", node: ElementData} |
 *   {op: "append", nodes: NodeData[]} | {op: "truncate", keep: number} |
 *   {op: "insert", at: number, node: NodeData} | {op: "remove", at: number} |
 *   {op: "move", from: number, to: number})} Patch
 */

/**
 * What a host needs if it may send an event later.
 * @typedef {object} Heard
 * @property {Event} event
 * @property {Listener} listener
 * @property {() => {path: number[], listener: number} | undefined} locate finds the listener again, as other turns
 *   may have moved it or taken it away
 * @property {() => import("./fields.mjs").Unanswered} postpone keeps the field as the user left it, until the answer
 * @typedef {(path: number[], event: string, payload: string | undefined, heard: Heard) => void} Dispatch
 */

const SVG = "http://www.w3.org/2000/svg";
const MATH = "http://www.w3.org/1998/Math/MathML";
const XLINK = "http://www.w3.org/1999/xlink";
const FOCUS_EVENTS = ["focus", "blur", "focusin", "focusout"];
// HTML has these on whenever they are there.
const SWITCHES = ["disabled", "hidden", "open", "readonly", "required"];
/** @type {never[]} */
const NONE = [];

/**
 * @param {Element | null} focused
 * @returns {() => void} gives the element back the focus and the selection that it has now
 */
function rememberFocus(focused) {
  if (!focused) return () => {};
  const field = asField(focused);
  const { selectionStart: start, selectionEnd: end, selectionDirection: direction, value } = field;
  return () => {
    if (!field.isConnected) return;
    if (!field.matches(":focus")) field.focus({ preventScroll: true });
    if (typeof start !== "number" || end === null || typeof field.selectionStart !== "number") return;
    // The caret stays before the text that followed it, as when the model has refused a character.
    const shift = field.value.endsWith(value.slice(end)) ? field.value.length - value.length : 0;
    const [from, to] = [start, end].map((offset) => Math.max(0, offset + shift));
    if (field.selectionStart !== from || field.selectionEnd !== to) {
      field.setSelectionRange(from, to, direction || undefined);
    }
  };
}

/** A node of the view. Paths count in these, as the page's own lists are slow to index, and others may add to them. */
class Shown {
  /**
   * @param {DomHost} host
   * @param {Shown | undefined} parent
   * @param {Node} node
   */
  constructor(host, parent, node) {
    this.host = host;
    this.parent = parent;
    this.node = /** @type {Element} */ (node);
    /** @type {Shown[]} */
    this.kids = NONE;
    /** @type {[string, string][]} */
    this.props = NONE;
    /** @type {Listener[]} */
    this.on = NONE;
  }

  /** @param {Event} event */
  handleEvent(event) {
    this.host.hear(this, event);
  }

  /** @returns {number[] | undefined} nothing when it has left the view */
  path() {
    const path = [];
    /** @type {Shown} */
    let at = this;
    for (; at.parent; at = at.parent) path.push(at.parent.kids.indexOf(at));
    return at === this.host.top && !path.includes(-1) ? path.reverse().slice(1) : undefined;
  }

  /** @type {(kid: Shown, index: number) => void} */
  insert(kid, index) {
    const next = this.kids[index];
    this.node.insertBefore(kid.node, next ? next.node : null);
    if (this.kids === NONE) this.kids = [];
    this.kids.splice(index, 0, kid);
  }

  /** @param {number} keep */
  truncate(keep) {
    const extra = this.kids.splice(keep);
    if (keep === 0 && this.node.childNodes.length === extra.length) this.node.textContent = "";
    else for (const kid of extra) kid.remove();
  }

  remove() {
    // A form's control that is named `remove` hides the form's own method.
    if (this.node.parentNode) this.node.parentNode.removeChild(this.node);
  }
}

export class DomHost {
  /**
   * @param {Element} container whose content the view replaces
   * @param {Dispatch} dispatch
   * @param {Lifetime} [lifetime]
   */
  constructor(container, dispatch, lifetime = new Lifetime()) {
    this.container = container;
    this.document = container.ownerDocument;
    this.dispatch = dispatch;
    /** Its one child is the view's root. */
    this.top = new Shown(this, undefined, container);
    /** @type {Map<string, boolean>} Each tag that the browser has accepted, and whether it is a field's. */
    this.tags = new Map();
    /** @type {Set<string>} */
    this.propNames = new Set();
    this.fields = new Fields(container, lifetime);
    /** @type {Map<Element, () => void>} Gives back its choice to each `select` whose options are being moved. */
    this.choices = new Map();
    this.isPatching = false;
    /** @type {(() => void)[]} */
    this.causedByPatches = [];
    /** @type {Element | undefined} An element that the patches in progress made with `autofocus`. */
    this.newFocus = undefined;
  }

  /**
   * Throws for a name that the browser refuses.
   * @param {Patch[]} patches
   */
  check(patches) {
    for (const patch of patches) {
      if ("node" in patch) this.checkNames(patch.node);
      if ("nodes" in patch) for (const node of patch.nodes) this.checkNames(node);
    }
  }

  /** @param {NodeData} data */
  checkNames(data) {
    if (data.t === "text") return;
    const { tag, props, kids = NONE } = data;
    if (!this.tags.has(tag)) {
      // In this namespace, no custom element's code runs.
      this.document.createElementNS(SVG, tag);
      this.tags.set(tag, FIELD_TAGS.includes(tag.toLowerCase()));
    }
    for (const prop of props) {
      if (this.propNames.has(prop[0])) continue;
      this.document.createAttribute(attributeName(prop[0]));
      this.propNames.add(prop[0]);
    }
    for (const kid of kids) this.checkNames(kid);
  }

  /**
   * A name that the browser refuses throws before anything has changed.
   * @param {Patch[]} patches
   */
  apply(patches) {
    this.check(patches);
    const focused = /** @type {Document} */ (this.container.getRootNode()).activeElement;
    const restoreFocus = rememberFocus(focused && this.container.contains(focused) ? focused : null);
    this.isPatching = true;
    try {
      for (const patch of patches) this.applyOne(patch);
      for (const restore of this.choices.values()) restore();
      this.fields.settle();
      restoreFocus();
      if (this.newFocus) asField(this.newFocus).focus();
    } finally {
      this.isPatching = false;
      this.newFocus = undefined;
      this.choices.clear();
    }
    for (const send of this.causedByPatches.splice(0)) send();
  }

  /** @param {Patch} patch */
  applyOne(patch) {
    if (patch.op === "replace" && patch.path.length === 0) {
      this.top.kids = [this.build(patch.node, this.top, namespaceIn(this.container))];
      return this.container.replaceChildren(this.top.kids[0].node);
    }
    let shown = this.top.kids[0];
    for (const index of patch.path) shown = shown && shown.kids[index];
    if (!shown) throw new Error(`the page has no node at [${patch.path}]`);
    const { node, kids } = shown;
    this.fields.notePatch(node, patch.op !== "set-self");
    switch (patch.op) {
      case "replace":
        return this.replace(shown, patch.path[patch.path.length - 1], patch.node);
      case "set-self":
        return this.redeclare(shown, patch.node);
      case "append": {
        const namespace = namespaceIn(node);
        for (const data of patch.nodes) shown.insert(this.build(data, shown, namespace), shown.kids.length);
        return;
      }
      case "truncate":
        return shown.truncate(patch.keep);
      case "insert":
        return shown.insert(this.build(patch.node, shown, namespaceIn(node)), patch.at);
      case "remove":
        return kids.splice(patch.at, 1)[0].remove();
      case "move": {
        const select = selectAround(node);
        if (select && !this.choices.has(select)) this.choices.set(select, rememberChoice(select));
        return shown.insert(kids.splice(patch.from, 1)[0], patch.to);
      }
    }
  }

  /** @type {(old: Shown, index: number, data: NodeData) => void} */
  replace(old, index, data) {
    if (data.t === "text" && old.node.nodeType === old.node.TEXT_NODE) {
      old.node.nodeValue = data.s;
      return;
    }
    const parent = /** @type {Shown} */ (old.parent);
    parent.kids[index] = this.build(data, parent, namespaceIn(parent.node));
    old.node.replaceWith(parent.kids[index].node);
  }

  /** @type {(data: NodeData, parent: Shown, inherited: string | null) => Shown} */
  build(data, parent, inherited) {
    if (data.t === "text") return new Shown(this, parent, this.document.createTextNode(data.s));
    const { tag, props, on, kids = NONE } = data;
    const namespace = tag === "svg" ? SVG : tag === "math" ? MATH : inherited;
    const element = namespace ? this.document.createElementNS(namespace, tag) : this.document.createElement(tag);
    const shown = new Shown(this, parent, element);
    for (const prop of props) this.setProp(element, tag, prop[0], prop[1]);
    for (const listener of on) element.addEventListener(eventOf(listener), shown);
    shown.props = props;
    shown.on = on;
    if (kids.length > 0) {
      const inner = tag === "foreignObject" ? null : namespace;
      shown.kids = kids.map((kid) => this.build(kid, shown, inner));
      for (const kid of shown.kids) element.appendChild(kid.node);
    }
    // A browser honours this attribute only once in a page's life.
    for (const prop of props) if (prop[0] === "autofocus") this.newFocus = element;
    return shown;
  }

  /** @type {(shown: Shown, data: ElementData) => void} */
  redeclare(shown, { tag, props, on }) {
    const [before, after] = [new Map(shown.props), new Map(props)];
    for (const name of before.keys()) if (!after.has(name)) this.setProp(shown.node, tag, name, undefined);
    for (const [name, value] of after) if (before.get(name) !== value) this.setProp(shown.node, tag, name, value);
    const events = on.map(eventOf);
    for (const old of shown.on.map(eventOf)) if (!events.includes(old)) shown.node.removeEventListener(old, shown);
    for (const event of events) shown.node.addEventListener(event, shown);
    shown.props = props;
    shown.on = on;
  }

  /** @type {(element: Element, tag: string, prop: string, given: string | undefined) => void} */
  setProp(element, tag, prop, given) {
    const name = attributeName(prop);
    const safe = given && attributeValue(tag, prop, given);
    const value = this.tags.get(tag) ? this.fields.setProp(element, name, safe) : safe;
    if (value === undefined || (value === "false" && SWITCHES.includes(name))) element.removeAttribute(name);
    else if (name === "xlink:href") element.setAttributeNS(XLINK, name, value);
    else element.setAttribute(name, value);
    if (name === LINK_PROP && value) this.setProp(element, tag, "href", underRoot(this.document, value));
  }

  /** @type {(shown: Shown, event: Event) => void} */
  hear(shown, event) {
    // The patches move the focus about, and put it back.
    if (this.isPatching && FOCUS_EVENTS.includes(event.type)) return;
    const listener = shown.on.find((one) => hears(one, event));
    if (!listener) return;
    const payload = take(listener, event, shown.node);
    const sendsValue = readingOf(listener) === "value";
    this.fields.noteEvent(shown.node, event, sendsValue);
    const locate = () => {
      const path = shown.path();
      const rivals = shown.on.filter((one) => eventOf(one) === event.type).map((one) => JSON.stringify(one));
      const index = rivals.indexOf(JSON.stringify(listener));
      const pressed = event.type === "click" ? shown.node : /** @type {SubmitEvent} */ (event).submitter;
      return path && index >= 0 && !(pressed && pressed.matches(":disabled")) ? { path, listener: index } : undefined;
    };
    const postpone = () => this.fields.postpone(/** @type {Element} */ (event.target), payload, sendsValue);
    const send = () => {
      const path = shown.path();
      if (path) this.dispatch(path, event.type, payload, { event, listener, locate, postpone });
      // A turn that failed has applied nothing.
      this.fields.settle();
    };
    // Until the patches end, the page is no view that the model has had.
    if (this.isPatching) this.causedByPatches.push(send);
    else send();
  }
}

/**
 * @param {Element} parent
 * @returns {string | null} the namespace of its children, unless that is HTML's
 */
function namespaceIn({ namespaceURI, localName }) {
  return (namespaceURI === SVG && localName !== "foreignObject") || namespaceURI === MATH ? namespaceURI : null;
}
