// Builds the program, and shows the pass and the view that the user picks.
import { changedSections, rowsBySection } from "./changes.mjs";
import { byId, controlById, element, messageOf } from "./dom.mjs";
import { PassRow } from "./pass_row.mjs";
import { Latest } from "./questions.mjs";

/** @typedef {import("./types").Build} Build */
/** @typedef {import("./types").Pass} Pass */
/** @typedef {import("./types").View} View */
/** @typedef {{stage: string, after: number}} Pick a pass, or the one that is inserted that far after it */

// A shorter wait is not shown.
const SLOW_MILLISECONDS = 500;

/** @type {(text: string) => (Node | string)[]} with what is between backticks as code */
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** @type {(count: number) => string} */
const linesText = (count) => `${count.toLocaleString("en")} ${count === 1 ? "line" : "lines"}`;

/** @param {Build} build One that found none, as after a typing error, leaves the choice as it was. */
function showKernels({ kernels, kernel }) {
  byId("kernel").hidden = kernels.length < 2;
  if (kernels.length === 0) return;
  byId("kernel").replaceChildren(...kernels.map((name) => new Option(name, name, false, name === kernel)));
}

export class Pipeline {
  /**
   * @param {import("./listing_view.mjs").ListingView} listing
   * @param {() => void} onShown
   */
  constructor(listing, onShown) {
    this.listing = listing;
    this.onShown = onShown;
    this.row = new PassRow((index) => this.pickPass(index));
    this.questions = { build: new Latest("build"), listing: new Latest("listing") };
    /** @type {import("./types").Program | null} */
    this.program = null;
    this.programName = "";
    /** @type {Pass[]} */
    this.passes = [];
    /** @type {Build | null} Null while a newer one is on its way. */
    this.build = null;
    this.isBuilding = false;
    this.slowTimer = 0;
    // Whether the listing is too long to show whole, and the file whose code then comes first.
    this.isCut = false;
    this.file = "";
    this.emitter = "emit-c";
    /** @type {Pick} */
    this.pick = { stage: "optimize", after: 0 };
    // Where "IR" and "Changes" lead back to, from an emitter.
    this.lastIrPick = this.pick;
    this.showsChanges = false;

    byId("views").addEventListener("change", (event) => {
      this.pickView(/** @type {HTMLInputElement} */ (event.target).value);
    });
    byId("whole").addEventListener("change", () => this.list());
    byId("kernel").addEventListener("change", () => this.rebuild());
  }

  /**
   * @param {import("./types").Program} program
   * @param {string} name the same for all edits of it
   */
  setProgram(program, name) {
    this.program = program;
    this.programName = name;
    this.rebuild();
  }

  /** @param {string} file the one in the editor */
  setFile(file) {
    this.file = file;
    if (this.isCut) this.list();
  }

  /** @param {{stage: string, showsChanges?: boolean}} sight what the next build is to show */
  aimAt({ stage, showsChanges = false }) {
    this.emitter = stage.startsWith("emit-") ? stage : "emit-c";
    this.setPick({ stage, after: 0 }, showsChanges);
  }

  /**
   * @param {Pick} pick
   * @param {boolean} showsChanges
   */
  setPick(pick, showsChanges) {
    this.pick = pick;
    this.showsChanges = showsChanges;
    if (pick.stage !== this.emitter) this.lastIrPick = pick;
    const view = showsChanges ? "changes" : pick.stage === this.emitter ? this.emitter : "ir";
    for (const radio of Array.from(byId("views").querySelectorAll("input"))) radio.checked = radio.value === view;
  }

  /** @param {number} index */
  pickPass(index) {
    const { stage } = this.passes[index];
    this.setPick({ stage, after: index - this.passes.findIndex((pass) => pass.stage === stage) }, this.showsChanges);
    this.list();
  }

  /** @param {string} view `ir`, `changes`, or an emitter */
  pickView(view) {
    const { emitter } = this;
    if (view.startsWith("emit-")) this.aimAt({ stage: view });
    else this.setPick(this.lastIrPick, view === "changes");
    if (emitter === this.emitter) this.list();
    else this.rebuild();
  }

  /** The index of the pick. If this build skips that pass, it is that of the last before the emitter. */
  get picked() {
    const indexOf = (/** @type {string} */ stage) => this.passes.findIndex((pass) => pass.stage === stage);
    const index = indexOf(this.pick.stage);
    return index < 0 ? indexOf(this.emitter) - 1 : index + this.pick.after;
  }

  get viewOptions() {
    return { whole: controlById("whole").checked, withBefore: this.showsChanges };
  }

  get subject() {
    return JSON.stringify([this.programName, this.emitter, this.pick, this.viewOptions]);
  }

  /** @param {() => Promise<void>} work */
  async whileBusy(work) {
    const result = /** @type {HTMLElement} */ (byId("listing").parentElement);
    result.setAttribute("aria-busy", "true");
    this.slowTimer = this.slowTimer || window.setTimeout(() => result.classList.add("slow"), SLOW_MILLISECONDS);
    await work().catch((error) => this.showFailure(["Nothing can be shown."], messageOf(error)));
    result.setAttribute("aria-busy", "false");
    result.classList.remove("slow");
    clearTimeout(this.slowTimer);
    this.slowTimer = 0;
  }

  rebuild() {
    if (this.program === null) return;
    this.build = null;
    this.questions.listing.cancel();
    this.whileBusy(async () => {
      const { program, emitter, pick, viewOptions, subject, file } = this;
      const question = { ...program, ...pick, ...viewOptions, emitter, file, kernel: controlById("kernel").value };
      this.isBuilding = true;
      /** @type {Build} */
      const build = await this.questions.build.ask(question).finally(() => (this.isBuilding = false));
      this.build = build;
      this.row.show((this.passes = build.passes));
      showKernels(build);
      await this.show(build, subject === this.subject ? build.view : null);
    });
  }

  list() {
    const { build } = this;
    // One that is on its way shows what is picked when it comes.
    if (this.isBuilding) return;
    if (build === null) return this.rebuild();
    this.questions.listing.cancel();
    this.whileBusy(() => this.show(build, null));
  }

  /**
   * @param {Build} build
   * @param {View | null} given null if it must be asked for
   */
  async show(build, given) {
    const index = this.picked;
    const pass = build.passes[index];
    this.row.choose(index);
    const failed = build.passes.find(({ state }) => state === "failed");
    if (failed && pass.state !== "done") {
      const consequence = failed === pass ? "" : `, so \`${pass.name}\` has not run`;
      return this.showFailure([element("b", {}, failed.name), ...withCode(` failed${consequence}.`)], failed.message);
    }
    const question = { build: build.build, pass: index, file: this.file, ...this.viewOptions };
    /** @type {View | null} */
    const view = given ?? (await this.questions.listing.ask(question));
    if (view === null) return this.rebuild();

    const { sections, note } = this.sectionsOf(view);
    const about = pass.isInserted ? ` is your pass, after \`${pass.stage}\`.` : `: ${pass.guarantee}.`;
    const leftOut = Math.max(view.after.leftOut, view.before?.leftOut ?? 0);
    this.isCut = leftOut > 0;
    const cut = this.isCut ? ` The open file's code comes first, and ${linesText(leftOut)} are left out.` : "";
    this.explain([element("b", {}, pass.name), ...withCode(about + note + cut)], pass.message, false);
    this.listing.show(sections, pass.language === "Sources" ? "dawn" : "listing", this.subject);
    this.onShown();
  }

  /** @param {View} view */
  sectionsOf({ pass, before, after }) {
    const { language } = this.passes[pass];
    if (before === undefined || language !== this.passes[pass - 1].language) {
      const note = this.showsChanges ? ` It is the first to write ${language}, so all of this is new.` : "";
      return { sections: [...rowsBySection(after).values()], note };
    }
    const sections = changedSections(before, after);
    const count = (/** @type {string} */ kind) => sections.flat().filter(({ change }) => change === kind).length;
    const changed = ` It added ${linesText(count("added"))}, and removed ${count("removed").toLocaleString("en")}.`;
    const same = this.viewOptions.whole ? " It changed nothing." : " It changed nothing in your code.";
    return { sections, note: sections.length > 0 ? changed : same };
  }

  /** @type {(caption: (Node | string)[], message: string) => void} */
  showFailure(caption, message) {
    this.explain(caption, message, true);
    this.listing.fade(this.subject);
  }

  /** @type {(caption: (Node | string)[], message: string, hasFailed: boolean) => void} */
  explain(caption, message, hasFailed) {
    byId("caption").replaceChildren(...caption);
    const className = hasFailed ? "failed" : "";
    Object.assign(byId("message"), { textContent: message.trimEnd(), hidden: message === "", className });
  }
}
