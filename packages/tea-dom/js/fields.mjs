// Keeps form fields in step with the view. A field's attributes are only its first state, and the
// user and the browser change its properties behind the view's back.

/**
 * An event that the model has yet to answer. Its `payload` follows what the model does to the field meanwhile.
 * @typedef {{field: Element, payload: string | undefined, answered: () => void}} Unanswered
 */

const FIELDS = ["input", "textarea", "select"];
/** The elements whose props go through `Fields.setProp`. */
export const FIELD_TAGS = [...FIELDS, "option"];
// The browser fits an input's value to these.
const VALUE_LIMITS = ["type", "min", "max", "step", "multiple"];

/** @param {Element} element */
export const asField = (element) => /** @type {HTMLInputElement} */ (element);
/** @param {Element} element */
const asSelect = (element) => /** @type {HTMLSelectElement} */ (element);
/** @param {Element} element */
const isToggle = (element) => element.localName === "input" && ["checkbox", "radio"].includes(asField(element).type);
/** @param {string | undefined} checked */
const isOn = (checked) => checked !== undefined && checked !== "" && checked !== "false";
/** @param {string | undefined} selected */
const isSelected = (selected) => selected !== undefined && selected !== "false";

/**
 * @param {Node | null} node
 * @returns {Element | null} the `select` or `textarea` that it is or lies in
 */
function holderOf(node) {
  const element = node && (node.nodeType === node.ELEMENT_NODE ? /** @type {Element} */ (node) : node.parentElement);
  return element && element.closest("select, textarea");
}

/** @param {Node} node */
export function selectAround(node) {
  const holder = holderOf(node);
  return holder && holder.localName === "select" ? asSelect(holder) : null;
}

/**
 * @param {Element} element
 * @returns {string} what a listener for its value is sent
 */
export function valueOf(element) {
  const field = asField(element);
  if (field.type === "checkbox" || field.type === "radio") return String(field.checked);
  if (field.type !== "select-multiple") return field.value === undefined ? "" : String(field.value);
  const chosen = [...asSelect(element).options].filter((option) => option.selected);
  return chosen.map((option) => option.value).join("\n");
}

/**
 * A browser chooses anew whenever an option leaves its list, also for a moment.
 * @param {HTMLSelectElement} select
 * @returns {() => void} gives it the choice that it has now
 */
export function rememberChoice(select) {
  const chosen = [...select.options].filter((option) => option.selected);
  return () => chosen.forEach((option) => (option.selected = true));
}

export class Fields {
  /**
   * @param {Element} container
   * @param {import("./lifetime.mjs").Lifetime} lifetime
   */
  constructor(container, lifetime) {
    this.container = container;
    /** @type {WeakMap<Element, string | undefined>} The `value` of a field, or the `selected` of an option. */
    this.declared = new WeakMap();
    /** @type {Map<Element, boolean>} Those that declare `checked`. */
    this.toggles = new Map();
    /** @type {Unanswered[]} */
    this.unanswered = [];
    /** @type {WeakMap<Element, string | undefined>} The text on which a field's unanswered events build. */
    this.heardText = new WeakMap();
    /** @type {EventTarget | null} The field in which an input method is at work. */
    this.composing = null;
    lifetime.listen(container, "compositionstart", ({ target }) => (this.composing = target), true);
    lifetime.listen(container, "compositionend", () => this.endComposition(), true);
    /** @type {Set<Element>} Those whose value is to be set from the view. */
    this.stale = new Set();
    /** @type {Set<Element>} Each `textarea` whose text nodes have changed. */
    this.newContent = new Set();
    /** @type {Element | undefined} Where the user has made a choice whose `change` is still to come. */
    this.choosing = undefined;
    for (const type of ["change", "reset"]) lifetime.listen(container, type, (event) => this.handleEvent(event));
  }

  /** @param {Event} event */
  handleEvent(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.type === "change") {
      const select = selectAround(target);
      if (select) this.stale.add(select);
      this.endChoice();
      return;
    }
    // The browser empties the fields only after a `reset`.
    setTimeout(() => {
      for (const field of target.querySelectorAll(FIELDS.join())) this.stale.add(field);
      this.settle();
    });
  }

  /**
   * Takes note of a prop that has changed.
   * @param {Element} element
   * @param {string} name
   * @param {string | undefined} value
   * @returns {string | undefined} the attribute's value, if it is to have one
   */
  setProp(element, name, value) {
    if (element.localName === "option" && name === "selected") {
      this.declared.set(element, value);
      /** @type {HTMLOptionElement} */ (element).selected = isSelected(value);
      return isSelected(value) ? value : undefined;
    }
    if (!FIELDS.includes(element.localName)) return value;
    if (name === "value" || VALUE_LIMITS.includes(name)) this.stale.add(element);
    if (name === "value") this.declared.set(element, value);
    if (name === "checked") {
      if (value === undefined) this.toggles.delete(element);
      else this.toggles.set(element, isOn(value));
      if (!this.isAwaited(element)) asField(element).checked = isOn(value);
    }
    if (name === "value" && value === undefined) forgetValue(element);
    return name === "value" || name === "checked" ? undefined : value;
  }

  /**
   * Takes note of a patch at this node.
   * @param {Node} node
   * @param {boolean} changesContent
   */
  notePatch(node, changesContent) {
    const holder = holderOf(node);
    if (!holder) return;
    if (holder.localName === "select") this.stale.add(holder);
    else if (changesContent) this.newContent.add(holder);
  }

  /**
   * Takes note of an event that the model is about to answer, and may refuse.
   * @param {Element} listening
   * @param {Event} event
   * @param {boolean} sendsValue
   */
  noteEvent(listening, event, sendsValue) {
    const target = /** @type {Element} */ (event.target);
    const select = selectAround(target);
    if (sendsValue) this.stale.add(listening);
    if (event.type === "change") this.choosing = undefined;
    // One choice is a `click`, an `input` and a `change`, and each must find it in place.
    if ((select || isToggle(target)) && ["click", "input"].includes(event.type)) {
      this.choosing = select || target;
      setTimeout(() => this.endChoice());
    }
  }

  /** @type {(target: Element, payload: string | undefined, sendsValue: boolean) => Unanswered} */
  postpone(target, payload, sendsValue) {
    const field = selectAround(target) || target;
    // A key's message may set the field's text, and a later key is no reason to put that off.
    if (!sendsValue && field.localName !== "select" && !isToggle(field)) return { field, payload, answered() {} };
    if (!this.isAwaited(field)) this.heardText.set(field, this.declared.get(field));
    const answered = () => {
      this.unanswered.splice(this.unanswered.indexOf(event), 1);
      this.heardText.set(field, event.payload);
    };
    /** @type {Unanswered} */
    const event = { field, payload, answered };
    this.unanswered.push(event);
    return event;
  }

  /** @param {Element} field */
  isAwaited(field) {
    return this.unanswered.some((event) => event.field === field);
  }

  /**
   * The model has changed a text, as by clearing it, and the user has typed on. What they added follows the new text.
   * @param {Element} field
   */
  carryTyping(field) {
    const [before, after] = [this.heardText.get(field), this.declared.get(field)];
    if (before === undefined || after === undefined || before === after) return;
    /** @param {string} text */
    const carried = (text) => (text.startsWith(before) ? after + text.slice(before.length) : text);
    for (const event of this.unanswered) if (event.field === field) event.payload = carried(event.payload || "");
    showText(field, carried(asField(field).value));
    this.heardText.set(field, after);
  }

  endComposition() {
    this.composing = null;
    // In some browsers the last `input` comes after this event.
    setTimeout(() => this.settle());
  }

  endChoice() {
    this.choosing = undefined;
    this.settle();
  }

  /** Makes the fields show the view. It comes after the patches, as a value needs its type or its options. */
  settle() {
    for (const area of this.newContent) {
      if (this.declared.get(area) === undefined) showText(area, asField(area).defaultValue);
    }
    this.newContent.clear();
    for (const field of this.stale) {
      // To set the text would end the composition, and the input method would type it again.
      if (field === this.composing && field.isConnected) continue;
      if (this.isAwaited(field)) {
        if (field.localName !== "select" && !isToggle(field)) this.carryTyping(field);
        continue;
      }
      const value = this.declared.get(field);
      if (field.localName === "select") {
        if (field === this.choosing) continue;
        this.showChoice(asSelect(field), value);
      } else if (value !== undefined && FIELDS.includes(field.localName)) {
        showText(field, value);
      }
      this.stale.delete(field);
    }
    const isChoosing = this.choosing || this.unanswered.some(({ field }) => isToggle(field));
    // All of them, as one radio button turns off another.
    for (const [toggle, checked] of this.toggles) {
      if (!toggle.isConnected && !this.container.contains(toggle)) this.toggles.delete(toggle);
      else if (!isChoosing && asField(toggle).checked !== checked) asField(toggle).checked = checked;
    }
  }

  /**
   * With no `value`, and no option that has `selected`, the choice is the user's.
   * @param {HTMLSelectElement} select
   * @param {string | undefined} value
   */
  showChoice(select, value) {
    const options = [...select.options];
    if (value === undefined) {
      const marks = options.map((option) => this.declared.get(option));
      if (marks.some((mark) => mark !== undefined)) choose(options, marks.map(isSelected));
    } else if (select.multiple) {
      const wanted = new Set(value.split("\n"));
      const marks = options.map((option) => wanted.delete(option.value));
      choose(options, marks);
    } else if (select.value !== value || select.selectedIndex < 0) {
      select.value = value;
    }
  }
}

/**
 * @param {HTMLOptionElement[]} options
 * @param {boolean[]} marks
 */
function choose(options, marks) {
  options.forEach((option, i) => {
    if (marks[i] || option.selected) option.selected = marks[i];
  });
}

/**
 * @param {Element} element
 * @param {string} text
 */
function showText(element, text) {
  const field = asField(element);
  // To set the same text would move the caret.
  if (field.value !== text && field.type !== "file") field.value = text;
}

/**
 * Leaves the field as if it had never had a `value`.
 * @param {Element} element
 */
function forgetValue(element) {
  if (element.localName === "input") return showText(element, "");
  if (element.localName === "textarea") return showText(element, asField(element).defaultValue);
  for (const option of asSelect(element).options) option.selected = option.defaultSelected;
}
