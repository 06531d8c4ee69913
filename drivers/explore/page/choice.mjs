// Which pass and which view the user has picked, and so which emitter's row is built.
import { byId } from "./dom.mjs";

/** @typedef {import("./types").Pass} Pass */
/** @typedef {{stage: string, showsChanges?: boolean}} Sight */
/** @typedef {{stage: string, after: number}} Pick a pass, or the one that is inserted that far after it */

const [USES_JAVA, HAS_NO_MAIN] = ["error[E0006]", "error[E0007]"];

export class Choice {
  /** @param {Sight} sight the page's guess, for a program that it has not yet built */
  constructor(sight) {
    this.emitter = "emit-c";
    /** @type {Pick} */
    this.pick = { stage: "optimize", after: 0 };
    this.showsChanges = false;
    // Where "IR" and "Changes" lead back to, from an emitter. The row of one may fail where another's does not.
    this.lastIrPick = this.pick;
    this.aimAt(sight);
    this.workingEmitter = this.emitter;
    this.isGuess = true;
  }

  /** @param {Sight} sight */
  aimAt({ stage, showsChanges = false }) {
    this.emitter = stage.startsWith("emit-") ? stage : "emit-c";
    this.set({ stage, after: 0 }, showsChanges);
  }

  /**
   * @param {Pick} pick
   * @param {boolean} showsChanges
   */
  set(pick, showsChanges) {
    this.isGuess = false;
    this.pick = pick;
    this.showsChanges = showsChanges;
    if (pick.stage !== this.emitter) this.lastIrPick = pick;
    const view = showsChanges ? "changes" : pick.stage === this.emitter ? this.emitter : "ir";
    for (const radio of Array.from(byId("views").querySelectorAll("input"))) radio.checked = radio.value === view;
  }

  /** @type {(passes: Pass[], index: number) => void} */
  pickPass(passes, index) {
    const { stage } = passes[index];
    this.set({ stage, after: index - passes.findIndex((pass) => pass.stage === stage) }, this.showsChanges);
  }

  /** @param {string} view `ir`, `changes`, or an emitter */
  pickView(view) {
    if (view.startsWith("emit-")) return this.aimAt({ stage: view });
    if (this.pick.stage === this.emitter) this.emitter = this.workingEmitter;
    this.set(this.lastIrPick, view === "changes");
  }

  /**
   * A program that can never reach the guess opens on a pass that it can, which may take another emitter.
   * @param {Pass[]} passes as a build for this emitter left them
   */
  learnFrom(passes) {
    const failed = passes.findIndex(({ state }) => state === "failed");
    if (failed < 0) this.workingEmitter = this.emitter;
    const message = this.isGuess && failed >= 0 ? passes[failed].message : "";
    if (message.startsWith(HAS_NO_MAIN)) this.pickPass(passes, failed - 1);
    this.isGuess = message.startsWith(USES_JAVA) && this.emitter !== "emit-jvm";
    if (this.isGuess) this.emitter = this.workingEmitter = "emit-jvm";
  }

  /** @param {Pass[]} passes If they skip the pick, the index is that of the last before the emitter. */
  indexIn(passes) {
    const indexOf = (/** @type {string} */ stage) => passes.findIndex((pass) => pass.stage === stage);
    const index = indexOf(this.pick.stage);
    return index < 0 ? indexOf(this.emitter) - 1 : index + this.pick.after;
  }
}
