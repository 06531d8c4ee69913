// The language server's diagnostics: underlined in the source, and listed below it.
import { byId, element } from "./dom.mjs";
import { Latest } from "./questions.mjs";

/** @typedef {import("./types").Diagnostic} Diagnostic */
/** @typedef {import("./files.mjs").SourceFile} SourceFile */

const ERROR = 1;
const MOST_LISTED = 100;
// A word that is half typed is not yet an error.
const PAUSE_MILLISECONDS = 250;

/** @type {(at: {line: number, character: number}) => import("./types").Position} both count UTF-16 units */
const positionOf = (at) => ({ line: at.line, ch: at.character });

export class Problems {
  /** @param {(file: SourceFile, position: import("./types").Position) => void} goTo */
  constructor(goTo) {
    this.goTo = goTo;
    this.question = new Latest("diagnostics");
    this.timer = 0;
    /** @type {import("./types").Mark[]} */
    this.marks = [];
  }

  /**
   * @param {import("./types").Program} program
   * @param {SourceFile[]} files its own
   */
  check(program, files) {
    this.question.cancel();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(async () => {
      // If the server cannot answer, the pipeline says why.
      this.show(await this.question.ask(program).catch(() => []), files);
    }, PAUSE_MILLISECONDS);
  }

  /**
   * @param {Diagnostic[]} diagnostics
   * @param {SourceFile[]} files
   */
  show(diagnostics, files) {
    for (const mark of this.marks.splice(0)) mark.clear();
    const listed = diagnostics.sort((a, b) => a.severity - b.severity).slice(0, MOST_LISTED);
    const items = listed.map((diagnostic) => {
      const file = files.find(({ name }) => name === diagnostic.file);
      if (file?.doc) this.underline(file.doc, diagnostic);
      return this.itemFor(diagnostic, file);
    });
    const more = diagnostics.length - listed.length;
    if (more > 0) items.push(element("li", {}, element("button", { disabled: true }, `and ${more} more`)));
    byId("problems").replaceChildren(...items);
  }

  /**
   * @param {import("./types").Doc} doc
   * @param {Diagnostic} diagnostic
   */
  underline(doc, { range, severity, message }) {
    const [from, to] = [positionOf(range.start), positionOf(range.end)];
    let className = severity === ERROR ? "error-mark" : "hint-mark";
    // What is missing is marked beside the character before it.
    if ((from.line === to.line && from.ch === to.ch) || from.ch >= (doc.getLine(from.line)?.length ?? 0)) {
      from.ch = Math.max(from.ch - 1, 0);
      className += " error-point";
    }
    this.marks.push(doc.markText(from, to, { className, attributes: { title: message } }));
    const line = severity === ERROR && doc.addLineClass(from.line, "gutter", "has-error");
    if (line) this.marks.push({ clear: () => doc.removeLineClass(line, "gutter", "has-error") });
  }

  /**
   * @param {Diagnostic} diagnostic
   * @param {SourceFile} [file] none for a manifest or a dependency
   */
  itemFor({ file: name, range: { start }, severity, code, message }, file) {
    // The compiler's columns count characters.
    const before = file?.doc?.getLine(start.line)?.slice(0, start.character);
    const column = (before === undefined ? start.character : [...before].length) + 1;
    const button = element(
      "button",
      { disabled: !file, onclick: () => file && this.goTo(file, positionOf(start)) },
      element("b", {}, `${name}:${start.line + 1}:${column} ${code ?? ""}`.trim()),
      " ",
      message,
    );
    return element("li", { className: severity === ERROR ? "error" : "hint" }, button);
  }
}
