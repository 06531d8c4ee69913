// The files that can be edited. What is typed in each is kept in the browser, and nowhere else.
import { messageOf } from "./dom.mjs";
import { EXAMPLES } from "./examples.mjs";
import { ask, request } from "./questions.mjs";

/** @typedef {import("./types").Target} Target */

/** @type {(text: string) => string} as the editor holds it */
const normalised = (text) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

/** @typedef {{text: string, base: string}} Draft an edited text, and the original that it began as */

/** @type {(key: string) => Draft | null} */
function storedDraft(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export class SourceFile {
  /**
   * @param {string} key tells it from the files of every target
   * @param {string} name as the compiler calls it
   * @param {(typeof EXAMPLES)[number]} [example]
   */
  constructor(key, name, example) {
    this.key = key;
    this.name = name;
    this.example = example;
    this.draft = storedDraft(key);
    this.isDraftStored = true;
    this.isFollowingStorage = false;
    /** @type {string | null} Once it has been read. */
    this.original = null;
    // What the editor's text leaves out.
    this.byteOrderMark = "";
    this.lineEnd = "\n";
    /** @type {import("./types").Doc | null} Once it has been opened. It has its own cursor and undo. */
    this.doc = null;
  }

  /** What the user must know of the draft, if anything. */
  get warning() {
    if (!this.isDraftStored) return "The browser will not store your edits. Download them before you leave this page.";
    if (this.example || this.draft === null || this.original === null || this.draft.base === this.original) return "";
    return `${this.name} has changed on disk since you edited it here. Revert, in that file, shows the new text.`;
  }

  /** In the form that the original has on disk. */
  get textToSave() {
    return this.byteOrderMark + (this.doc?.getValue() ?? "").replace(/\n/g, this.lineEnd);
  }

  async readOriginal() {
    /** @type {string} */
    const text = this.example
      ? await (await request(`examples/${this.example.name}.dawn`)).text()
      : await ask("file", { name: this.name });
    this.byteOrderMark = text.startsWith("\ufeff") ? "\ufeff" : "";
    this.lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    this.original = normalised(text);
    if (this.draft?.text === this.original) this.keep(this.original);
  }

  /** @param {() => void} onEdit */
  async open(onEdit) {
    if (this.doc === null) await this.readOriginal();
    // It may have been opened meanwhile.
    if (this.doc !== null) return;
    const doc = (this.doc = CodeMirror.Doc(this.draft?.text ?? this.original ?? "", "dawn"));
    doc.on("change", () => {
      // To store another tab's text again could undo what it has typed since.
      if (!this.isFollowingStorage) this.keep(doc.getValue());
      onEdit();
    });
  }

  /** Takes up a change on disk, unless there is a draft. A draft is built, so it is compared even if it is not open. */
  async refresh() {
    if (this.doc === null && this.draft === null) return;
    await this.readOriginal();
    if (this.draft === null) this.revert();
  }

  /** Takes up another tab's edit, which the next edit here would otherwise replace. */
  followStorage() {
    if (!this.isDraftStored) return;
    this.draft = storedDraft(this.key);
    this.isFollowingStorage = true;
    this.replaceText(this.draft?.text ?? this.original);
    this.isFollowingStorage = false;
  }

  revert() {
    this.replaceText(this.original);
  }

  /** @param {string | null} text */
  replaceText(text) {
    if (this.doc === null || text === null || text === this.doc.getValue()) return;
    const cursor = this.doc.getCursor();
    this.doc.setValue(text);
    this.doc.setCursor(cursor);
  }

  /** @param {string} text */
  keep(text) {
    this.draft = text === this.original ? null : { text, base: this.draft?.base ?? this.original ?? "" };
    try {
      if (this.draft === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify(this.draft));
      this.isDraftStored = true;
    } catch {
      this.isDraftStored = this.draft === null;
    }
  }
}

export class Files {
  constructor() {
    this.examples = EXAMPLES.map((example) => new SourceFile(`dawn example ${example.name}`, "main.dawn", example));
    /** @type {Target | null} */
    this.target = null;
    /** @type {SourceFile[]} */
    this.own = [];
    // Why the target cannot be read just now, if it cannot.
    this.failure = "";
  }

  get all() {
    return [...this.own, ...this.examples];
  }

  /** Catches up with the target on disk. */
  async refresh() {
    this.failure = await this.readTarget().then(() => "", messageOf);
  }

  async readTarget() {
    /** @type {Target | null} */
    const target = (this.target = await ask("target", {}));
    if (target === null) return;
    const known = new Map(this.own.map((file) => [file.name, file]));
    this.own = target.files.map((name) => known.get(name) ?? new SourceFile(`dawn file ${target.path} ${name}`, name));
    for (const file of this.own) await file.refresh();
  }

  /** @type {(file: SourceFile) => string} what the user must know of its program's files, if anything */
  warningAbout(file) {
    if (this.failure !== "") return this.failure;
    if (!this.all.includes(file)) return `${file.name} is no longer one of the target's files, so it is not built.`;
    return [file, ...this.around(file)].find(({ warning }) => warning)?.warning ?? "";
  }

  /** @type {(file: SourceFile) => SourceFile[]} those of the same program */
  around(file) {
    return file.example ? [file] : this.own;
  }

  /**
   * @param {SourceFile} member
   * @returns {import("./types").Program} with each text that the page has, so that what is shown is what is built
   */
  programOf(member) {
    /** @type {Record<string, string>} */
    const edits = {};
    for (const file of this.around(member)) {
      const text = file.doc?.getValue() ?? file.draft?.text;
      // The editor cannot hold bytes that are no UTF-8. The file on disk has them, and so gives a build's error.
      if (file.draft === null && !file.example && text?.includes("\ufffd")) continue;
      // Half of a surrogate pair is no JSON.
      if (text !== undefined) edits[file.name] = text.replace(/\p{Surrogate}/gu, "\ufffd");
    }
    return { playground: member.example !== undefined, edits };
  }
}
