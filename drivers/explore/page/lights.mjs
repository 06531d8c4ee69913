// The lines of an editor that are lit, as they go with a line of the other editor.

export class Lights {
  /** @param {import("./types").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.doc = editor.getDoc();
    /** @type {(object | null)[]} */
    this.handles = [];
  }

  /** @param {number[]} lines from 0 */
  set(lines) {
    if (this.doc === this.editor.getDoc() && lines.length === this.handles.length) {
      if (this.handles.every((handle, index) => handle && this.doc.getLineNumber(handle) === lines[index])) return;
    }
    this.editor.operation(() => {
      for (const handle of this.handles) if (handle) this.doc.removeLineClass(handle, "background", "lit");
      this.doc = this.editor.getDoc();
      this.handles = lines.filter((line) => this.doc.getLine(line) !== undefined)
        .map((line) => this.doc.addLineClass(line, "background", "lit"));
    });
  }

  /** @param {number[]} lines the first of which is scrolled to, unless any is in sight */
  reveal(lines) {
    if (lines.length === 0) return;
    const { top, clientHeight } = this.editor.getScrollInfo();
    const heightOf = (/** @type {number} */ line) => this.editor.heightAtLine(line, "local");
    if (lines.some((line) => heightOf(line) >= top && heightOf(line + 1) <= top + clientHeight)) return;
    this.editor.scrollTo(null, heightOf(lines[0]) - clientHeight / 3);
  }
}
