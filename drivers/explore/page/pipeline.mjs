// Builds the program, and shows the pass and the view that the user picks.
import { changedSections, rowsBySection } from "./changes.mjs";
import { Choice } from "./choice.mjs";
import { byId, controlById, element, messageOf } from "./dom.mjs";
import { PassRow } from "./pass_row.mjs";
import { Latest } from "./questions.mjs";

/** @typedef {import("./types").Build} Build */
/** @typedef {import("./types").Pass} Pass */
/** @typedef {import("./types").View} View */

// A shorter wait is not shown.
const SLOW_MILLISECONDS = 500;

/** @type {(text: string) => (Node | string)[]} with what is between backticks as code */
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** @type {(count: number) => string} */
const linesText = (count) => `${count.toLocaleString("en")} ${count === 1 ? "line" : "lines"}`;

/** @param {Build} build */
function showKernels({ kernels, kernel }) {
  byId("kernel").hidden = kernels.length < 2;
  byId("kernel").replaceChildren(...kernels.map((name) => new Option(name, name, false, name === kernel)));
}

/** @type {(file: string) => string} how the names of its kernels start */
const kernelPrefixOf = (file) => file.replace(/^src\/|dawn$/g, "");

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
    this.choice = new Choice({ stage: "optimize" });
    // The name of the kernel that is wanted, or else its start.
    this.kernel = "";

    byId("views").addEventListener("change", (event) => {
      this.pickView(/** @type {HTMLInputElement} */ (event.target).value);
    });
    byId("whole").addEventListener("change", () => this.list());
    byId("kernel").addEventListener("change", () => {
      this.kernel = controlById("kernel").value;
      this.rebuild();
    });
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

  /**
   * For another program.
   * @param {import("./choice.mjs").Sight} sight what its first build is to show
   * @param {string} file the one in the editor
   */
  startAt(sight, file) {
    this.choice = new Choice(sight);
    this.file = file;
    this.kernel = kernelPrefixOf(file);
  }

  /** @param {string} file another of the same program, whose kernel is then shown if it has one */
  setFile(file) {
    this.file = file;
    const prefix = kernelPrefixOf(file);
    const isTile = this.choice.emitter === "emit-tile";
    const hasKernel = this.build?.kernels.some((name) => name.startsWith(prefix));
    if (!this.kernel.startsWith(prefix) && (hasKernel || !isTile)) {
      this.kernel = prefix;
      if (isTile) return this.rebuild();
    }
    if (this.isCut) this.list();
  }

  /** @param {number} index */
  pickPass(index) {
    this.choice.pickPass(this.passes, index);
    this.list();
  }

  /** @param {string} view */
  pickView(view) {
    const { emitter } = this.choice;
    this.choice.pickView(view);
    if (emitter === this.choice.emitter) this.list();
    else this.rebuild();
  }

  get viewOptions() {
    return { whole: controlById("whole").checked, withBefore: this.choice.showsChanges };
  }

  get subject() {
    return JSON.stringify([this.programName, this.choice.emitter, this.choice.pick, this.viewOptions]);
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

  /** @returns {void} */
  rebuild() {
    if (this.program === null) return;
    this.build = null;
    this.questions.listing.cancel();
    this.whileBusy(async () => {
      const { program, choice, viewOptions, subject, file, kernel } = this;
      const { emitter, pick } = choice;
      const question = { ...program, ...pick, ...viewOptions, emitter, file, kernel };
      this.isBuilding = true;
      /** @type {Build} */
      const build = await this.questions.build.ask(question).finally(() => (this.isBuilding = false));
      choice.learnFrom(build.passes);
      if (choice.emitter !== emitter) return this.rebuild();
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
    const index = this.choice.indexIn(build.passes);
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
    const isLinked = build.passes.slice(0, index + 1).some(({ stage }) => stage === "link");
    const tests = build.isOfTests && isLinked ? " There is no `main`, so this is what the tests reach." : "";
    this.explain([element("b", {}, pass.name), ...withCode(about + note + tests + cut)], pass.message, false);
    const staysPut = this.listing.show(sections, pass.language === "Sources" ? "dawn" : "listing", this.subject);
    if (!staysPut) this.listing.revealCodeOf(this.file);
    this.onShown();
  }

  /** @param {View} view */
  sectionsOf({ pass, before, after }) {
    const { language } = this.passes[pass];
    if (before === undefined || language !== this.passes[pass - 1].language) {
      const note = this.choice.showsChanges ? ` It is the first to write ${language}, so all of this is new.` : "";
      const isEmpty = after.sections.every(({ name }) => name.startsWith("module "));
      return { sections: [...rowsBySection(after).values()], note: isEmpty ? " None of your code is left." : note };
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
