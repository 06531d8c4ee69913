// Run and Stop: the server builds wasm, and a worker of this page runs it.
import { byId, controlById, element, messageOf } from "./dom.mjs";
import { OutputPipe } from "./output_pipe.mjs";
import { timeText } from "./pass_row.mjs";
import { Latest } from "./questions.mjs";

const STDERR = 2;
const [MOST_CHARACTERS, MOST_LINES] = [100000, 2000];
const POLL_MILLISECONDS = 50;

/** The end of what a program has printed. */
class Transcript {
  constructor() {
    /** @type {{descriptor: number, text: string}[]} */
    this.parts = [];
    this.isCut = false;
    byId("output").replaceChildren();
  }

  /** @param {{descriptor: number, text: string}[]} parts */
  add(parts) {
    if (parts.length === 0) return;
    this.parts = this.parts.concat(parts);
    this.trim();
    const output = byId("output");
    const isAtEnd = output.scrollHeight - output.scrollTop - output.clientHeight < 30;
    output.replaceChildren(
      ...(this.isCut ? [element("i", {}, "(Earlier output is left out.)\n")] : []),
      ...this.parts.map(({ descriptor, text }) =>
        element("span", descriptor === STDERR ? { className: "stderr" } : {}, text),
      ),
    );
    if (isAtEnd) output.scrollTop = output.scrollHeight;
  }

  trim() {
    let [characters, lines] = [0, 0];
    for (let index = this.parts.length - 1; index >= 0; index--) {
      const { descriptor, text } = this.parts[index];
      for (let at = text.length; at > 0; at--) {
        // Each part is an element, and so costs as much as a line.
        if (text[at - 1] === "\n" || at === text.length) lines++;
        if (++characters <= MOST_CHARACTERS && lines <= MOST_LINES) continue;
        this.parts = [{ descriptor, text: text.slice(at) }, ...this.parts.slice(index + 1)];
        this.isCut = true;
        return;
      }
    }
  }
}

export class Runner {
  constructor() {
    this.question = new Latest("wasm");
    /** @type {(() => void) | null} Ends the build or the program, if either is under way. */
    this.halt = null;
    byId("stop").addEventListener("click", () => {
      // The button is about to be disabled.
      byId("run").focus();
      this.finish("Stopped.", false);
    });
  }

  /** For another program. */
  reset() {
    this.finish("Ctrl-Enter runs the program.", false);
    byId("output").replaceChildren();
  }

  /** @param {import("./types").Program} program */
  async run(program) {
    this.halt?.();
    const transcript = new Transcript();
    this.halt = () => this.question.withdraw();
    this.report("Building…", false);
    try {
      this.start(await this.question.ask(program), transcript);
    } catch (error) {
      this.halt = null;
      transcript.add([{ descriptor: STDERR, text: messageOf(error) }]);
      byId("output").scrollTop = 0;
      this.report("It did not build.", true);
    }
  }

  /**
   * @param {ArrayBuffer} module
   * @param {Transcript} transcript
   */
  start(module, transcript) {
    const pipe = new OutputPipe();
    const worker = new Worker("page/run_worker.mjs", { type: "module" });
    // By descriptor, as a character may be split over two writes.
    const decoders = [0, 1, 2].map(() => new TextDecoder("utf-8", { ignoreBOM: true }));
    const drain = () =>
      transcript.add(
        pipe.read().map(({ descriptor, bytes }) => ({
          descriptor,
          text: decoders[descriptor].decode(bytes, { stream: true }),
        })),
      );
    const timer = window.setInterval(drain, POLL_MILLISECONDS);
    this.halt = () => {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
      clearInterval(timer);
      drain();
    };

    const start = performance.now();
    worker.onmessage = (/** @type {MessageEvent<import("./run_worker.mjs").Ending>} */ { data: { status, fatal } }) => {
      this.finish(`Exited with status ${status}, after ${timeText(performance.now() - start)}.`, status !== 0);
      if (fatal) transcript.add([{ descriptor: STDERR, text: `fatal: ${fatal}\n` }]);
    };
    worker.onerror = () => this.finish("The worker could not start.", true);
    const words = controlById("arguments").value.replace(/\n$/, "");
    const args = ["program", ...(words === "" ? [] : words.split("\n"))];
    worker.postMessage({ module, args, input: controlById("input").value, pipe: pipe.memory }, [module]);
    this.report("Running…", false);
  }

  /** @type {(text: string, hasFailed: boolean) => void} */
  finish(text, hasFailed) {
    this.halt?.();
    this.halt = null;
    this.report(text, hasFailed);
  }

  /** @type {(text: string, hasFailed: boolean) => void} */
  report(text, hasFailed) {
    Object.assign(byId("status"), { textContent: text, className: hasFailed ? "failed" : "" });
    controlById("stop").disabled = this.halt === null;
  }
}
