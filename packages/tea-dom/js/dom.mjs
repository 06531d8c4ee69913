// Builds and patches the page. It never parses markup, so text stays text.
import { Fields, asField, rememberChoice, valueOf } from "./fields.mjs";
import { withoutScriptUrl } from "./urls.mjs";

/**
 * @typedef {{t: "text", s: string}} TextData
 * @typedef {{t: "elem", tag: string, props: [string, string][],
 *   on: (string | [string, string])[], kids?: NodeData[]}} ElementData
 * @typedef {TextData | ElementData} NodeData
 * @typedef {{path: number[]} & (
 *   {op: "replace", node: NodeData} | {op: "set-self", node: ElementData} |
 *   {op: "append", nodes: NodeData[]} | {op: "truncate", keep: number} |
 *   {op: "insert", at: number, node: NodeData} | {op: "remove", at: number} |
 *   {op: "move", from: number, to: number})} Patch
 * @typedef {{props: Map<string, string>, listeners: Map<string, string>}} Declared
 */

/** @type {Record<string, string>} */
const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };
/** @type {Declared} */
const NOTHING_DECLARED = { props: new Map(), listeners: new Map() };
const FOCUS_EVENTS = ["focus", "blur", "focusin", "focusout"];

/**
 * @param {Element | null} focused
 * @returns {() => void} gives the element back the focus and the selection that it has now
 */
function rememberFocus(focused) {
  if (!focused) return () => {};
  const field = asField(focused);
  const { selectionStart: start, selectionEnd: end, selectionDirection: direction } = field;
  return () => {
    if (!field.isConnected) return;
    if (!field.matches(":focus")) field.focus({ preventScroll: true });
    if (typeof start !== "number" || typeof field.selectionStart !== "number") return;
    if (field.selectionStart !== start || field.selectionEnd !== end) {
      field.setSelectionRange(start, end, direction || undefined);
    }
  };
}

export class DomHost {
  /**
   * @param {Element} container whose content the view replaces
   * @param {(path: number[], event: string, payload: string | undefined) => void} dispatch
   */
  constructor(container, dispatch) {
    this.container = container;
    this.document = container.ownerDocument;
    this.dispatch = dispatch;
    /** @type {WeakMap<Element, Declared>} */
    this.declared = new WeakMap();
    /** @type {Set<string>} */
    this.validNames = new Set();
    this.fields = new Fields(container, (element) => (this.declared.get(element) || NOTHING_DECLARED).props);
    /** @type {(() => void)[] | undefined} The events that the patches in progress have caused. */
    this.heldEvents = undefined;
    /** @type {Element | undefined} An element that they made with `autofocus`. */
    this.newFocus = undefined;
  }

  /**
   * A name that the browser refuses throws before anything has changed.
   * @param {Patch[]} patches
   */
  apply(patches) {
    for (const patch of patches) {
      if ("node" in patch) this.checkNames(patch.node);
      if ("nodes" in patch) patch.nodes.forEach((node) => this.checkNames(node));
    }
    const root = /** @type {Document} */ (this.container.getRootNode());
    const focused = root.activeElement;
    const restoreFocus = rememberFocus(focused && this.container.contains(focused) ? focused : null);
    /** @type {(() => void)[]} */
    const events = [];
    this.heldEvents = events;
    try {
      for (const patch of patches) this.applyOne(patch);
      this.fields.settle();
      restoreFocus();
      if (this.newFocus) asField(this.newFocus).focus();
    } finally {
      this.heldEvents = this.newFocus = undefined;
    }
    for (const send of events) send();
  }

  /** @param {NodeData} data */
  checkNames(data) {
    if (data.t === "text") return;
    for (const name of [data.tag, ...data.props.map(([name]) => name)]) {
      if (!this.validNames.has(name)) this.document.createAttribute(name);
      this.validNames.add(name);
    }
    for (const kid of data.kids || []) this.checkNames(kid);
  }

  /** @param {Patch} patch */
  applyOne(patch) {
    let node = this.container.firstChild;
    for (const index of patch.path) node = node && node.childNodes[index];
    if (patch.op === "replace" && patch.path.length === 0) {
      return this.container.replaceChildren(this.build(patch.node, this.container));
    }
    if (!node) throw new Error(`the page has no node at [${patch.path}]`);
    const element = /** @type {Element} */ (node);
    const kids = node.childNodes;
    this.fields.notePatch(node, patch.op !== "set-self");
    switch (patch.op) {
      case "replace":
        if (patch.node.t === "text" && node.nodeType === node.TEXT_NODE) node.nodeValue = patch.node.s;
        else node.replaceWith(this.build(patch.node, /** @type {Element} */ (node.parentNode)));
        break;
      case "set-self":
        this.declare(element, patch.node);
        break;
      case "append":
        for (const data of patch.nodes) node.appendChild(this.build(data, element));
        break;
      case "truncate":
        for (const extra of [...kids].slice(patch.keep)) extra.remove();
        break;
      case "insert":
        node.insertBefore(this.build(patch.node, element), kids[patch.at] || null);
        break;
      case "remove":
        node.removeChild(kids[patch.at]);
        break;
      case "move": {
        const restoreChoice = rememberChoice(node);
        // The node is still in the list when its new neighbour is counted.
        node.insertBefore(kids[patch.from], kids[patch.to + Number(patch.to >= patch.from)] || null);
        restoreChoice();
        break;
      }
    }
  }

  /**
   * @param {NodeData} data
   * @param {Element} parent
   * @returns {Node}
   */
  build(data, parent) {
    if (data.t === "text") return this.document.createTextNode(data.s);
    const inherited = parent.localName === "foreignObject" ? null : parent.namespaceURI;
    const namespace = data.tag === "svg" || data.tag === "math" ? NAMESPACES[data.tag] : inherited;
    const element =
      namespace === NAMESPACES.svg || namespace === NAMESPACES.math
        ? this.document.createElementNS(namespace, data.tag)
        : this.document.createElement(data.tag);
    this.declare(element, data);
    for (const kid of data.kids || []) element.appendChild(this.build(kid, element));
    // A browser honours this attribute only once in a page's life.
    if (element.hasAttribute("autofocus")) this.newFocus = element;
    return element;
  }

  /**
   * @param {Element} element
   * @param {ElementData} data
   */
  declare(element, data) {
    const old = this.declared.get(element) || NOTHING_DECLARED;
    const props = new Map(data.props.map(withoutScriptUrl));
    const listeners = new Map();
    for (const listener of data.on) {
      const [event, payload] = typeof listener === "string" ? [listener, ""] : listener;
      if (!listeners.has(event)) listeners.set(event, payload);
    }
    this.declared.set(element, { props, listeners });
    for (const name of old.props.keys()) if (!props.has(name)) this.setProp(element, name, undefined);
    for (const [name, value] of props) if (old.props.get(name) !== value) this.setProp(element, name, value);
    for (const event of old.listeners.keys()) if (!listeners.has(event)) element.removeEventListener(event, this);
    for (const event of listeners.keys()) element.addEventListener(event, this);
  }

  /**
   * @param {Element} element
   * @param {string} name
   * @param {string | undefined} value
   */
  setProp(element, name, value) {
    const attribute = this.fields.setProp(element, name, value);
    if (attribute === undefined) element.removeAttribute(name);
    else element.setAttribute(name, attribute);
  }

  /**
   * @param {Node} node
   * @returns {number[] | undefined} nothing when the node has left the view
   */
  pathOf(node) {
    const path = [];
    for (let at = node; at.parentNode !== this.container; at = at.parentNode) {
      if (!at.parentNode) return undefined;
      let index = 0;
      for (let before = at.previousSibling; before; before = before.previousSibling) index++;
      path.unshift(index);
    }
    return path;
  }

  /** @param {Event} event */
  handleEvent(event) {
    if (event.type === "submit") event.preventDefault();
    // A key that an input method takes is not the page's.
    if (event.type.startsWith("key") && /** @type {KeyboardEvent} */ (event).isComposing) return;
    const element = /** @type {Element} */ (event.currentTarget);
    const send = () => this.send(element, event);
    if (!this.heldEvents) send();
    else if (!FOCUS_EVENTS.includes(event.type)) this.heldEvents.push(send);
  }

  /**
   * @param {Element} element
   * @param {Event} event
   */
  send(element, event) {
    const path = this.pathOf(element);
    const kind = /** @type {Declared} */ (this.declared.get(element)).listeners.get(event.type);
    if (!path || kind === undefined) return;
    const payload = payloadOf(kind, element, event);
    this.fields.noteEvent(element, event, kind === "value");
    this.dispatch(path, event.type, payload);
    // A turn that failed has applied nothing.
    this.fields.settle();
  }
}

/**
 * @param {string} kind
 * @param {Element} element
 * @param {Event} event
 * @returns {string | undefined}
 */
function payloadOf(kind, element, event) {
  if (kind === "") return undefined;
  if (kind === "key") return /** @type {KeyboardEvent} */ (event).key || "";
  return valueOf(element);
}
