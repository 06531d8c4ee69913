// The text that a pass wrote. Only the lines in sight are drawn, and each has its source line in the margin.
import { byId } from "./dom.mjs";
import { Lights } from "./lights.mjs";

/** @typedef {import("./types").Row} Row */

const MARGIN_COLUMNS = 4;

export class ListingView {
  /** @param {(place: import("./types").Place) => void} onPoint the user has moved to a line */
  constructor(onPoint) {
    /** @type {Row[]} */
    this.rows = [];
    /** @type {Row[]} The first row of each section. */
    this.headings = [];
    this.subject = "";
    this.editor = CodeMirror(byId("listing"), {
      theme: "dawn",
      readOnly: true,
      lineNumbers: true,
      viewportMargin: 2,
      lineNumberFormatter: (/** @type {number} */ number) => this.marginOf(number - 1).padStart(MARGIN_COLUMNS),
      screenReaderLabel: "Listing",
      extraKeys: { Tab: false, "Shift-Tab": false },
    });
    this.lights = new Lights(this.editor);
    const point = () => onPoint(this.rows[this.editor.getCursor().line]?.place ?? []);
    this.editor.on("cursorActivity", () => this.editor.hasFocus() && point());
    // The cursor may be there already.
    byId("listing").addEventListener("click", (event) => {
      if (/** @type {Element} */ (event.target).closest(".CodeMirror-scroll")) point();
    });
  }

  /** @param {number} index */
  marginOf(index) {
    const [here, above] = [index, index - 1].map((at) => this.rows[at]?.place[0]);
    return here === undefined || String(here) === String(above) ? "" : String(here[1]);
  }

  /**
   * @param {Row[][]} sections
   * @param {string} mode
   * @param {string} subject While it stays the same, so does the scrolling.
   * @returns {boolean} whether the scrolling was kept
   */
  show(sections, mode, subject) {
    const staysPut = subject === this.subject && this.rows.length > 0;
    this.headings = sections.map((rows) => rows[0]);
    this.rows = sections.flatMap((rows, index) => (index === 0 ? rows : [{ text: "", place: [] }, ...rows]));
    const doc = CodeMirror.Doc(this.rows.map(({ text }) => text.replace(/\r/g, "␍")).join("\n"), mode);
    this.rows.forEach(({ change }, line) => change && doc.addLineClass(line, "background", change));
    const { left, top } = this.editor.getScrollInfo();
    this.editor.operation(() => {
      this.editor.swapDoc(doc);
      if (staysPut) this.editor.scrollTo(left, top);
    });
    this.subject = subject;
    byId("listing").classList.remove("stale");
    return staysPut;
  }

  /** @param {string} file Shapes, constants and the code of other files may fill many screens before its own. */
  revealCodeOf(file) {
    const isInFile = (/** @type {Row | undefined} */ row) => row?.place[0]?.[0] === file;
    const first = this.headings.find(isInFile) ?? this.rows.find(isInFile);
    if (first) this.lights.reveal([this.rows.indexOf(first)]);
  }

  /** @param {string} subject The last good listing of it stays, dimmed, while the program has an error. */
  fade(subject) {
    if (subject !== this.subject) this.show([], "listing", subject);
    for (const row of this.rows) row.place = [];
    this.lights.set([]);
    byId("listing").classList.add("stale");
  }

  /**
   * @param {string} file
   * @param {number} line
   * @returns {number[]} the rows that come from it, which are now lit
   */
  light(file, line) {
    const comesFromIt = (/** @type {Row} */ { place }) => place.some((at) => at[1] === line && at[0] === file);
    const lines = this.rows.flatMap((row, index) => (comesFromIt(row) ? index : []));
    this.lights.set(lines);
    return lines;
  }
}
