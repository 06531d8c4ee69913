// The row of passes, as radio buttons: the arrow keys walk the pipeline.
import { byId, element } from "./dom.mjs";

/** @typedef {import("./types").Pass} Pass */

/** @type {(value: number) => string} with two figures at least */
const rounded = (value) => value.toFixed(value < 9.95 ? 1 : 0);

/** @type {(milliseconds: number) => string} */
export const timeText = (milliseconds) =>
  milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;

/** @type {(bytes: number) => string} */
function sizeText(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${rounded(bytes / 1e3)} kB` : `${rounded(bytes / 1e6)} MB`;
}

export class PassRow {
  /** @param {(index: number) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
    this.row = byId("passes");
    /** @type {ReturnType<PassRow["addChip"]>[]} */
    this.chips = [];
  }

  /** @param {number} index */
  addChip(index) {
    const radio = element("input", { type: "radio", name: "pass", onchange: () => this.onPick(index) });
    const [name, time, size] = [element("b", {}), element("span", {}), element("span", {})];
    return { label: this.row.appendChild(element("label", {}, radio, name, time, size)), radio, name, time, size };
  }

  /** @param {Pass[]} passes The chips are changed in place, so that one keeps the focus. */
  show(passes) {
    for (const { label } of this.chips.splice(passes.length)) label.remove();
    const largest = Math.max(...passes.map(({ bytes }) => bytes), 1);
    passes.forEach((pass, index) => {
      if (index === this.chips.length) this.chips.push(this.addChip(index));
      const { label, radio, name, time, size } = this.chips[index];
      const isDone = pass.state === "done";
      label.className = pass.state;
      label.classList.toggle("inserted", pass.isInserted);
      label.classList.toggle("first", pass.language !== passes[index - 1]?.language);
      label.dataset.language = pass.language;
      label.style.setProperty("--share", `${(100 * pass.bytes) / largest}%`);
      radio.value = name.textContent = pass.name;
      time.textContent = isDone ? timeText(pass.milliseconds) : pass.state === "failed" ? "failed" : "not run";
      size.textContent = isDone ? sizeText(pass.bytes) : "\u00a0";
    });
  }

  /** @param {number} index */
  choose(index) {
    const { label, radio } = this.chips[index];
    if (radio.checked) return;
    radio.checked = true;
    // `scrollIntoView` would move the page too.
    const [chip, row] = [label.getBoundingClientRect(), this.row.getBoundingClientRect()];
    this.row.scrollLeft += chip.left + chip.width / 2 - (row.left + row.width / 2);
  }
}
