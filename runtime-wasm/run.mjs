// Usage: node run.mjs MODULE.wasm [ARGUMENT...]
// Runs a command, or one turn of a reactor, with this process's streams, files and environment.
import fs from "node:fs";
import v8 from "node:v8";
import { Worker, isMainThread, workerData } from "node:worker_threads";
import { writeAll } from "./blocking.mjs";
import { Output } from "./output.mjs";
import { wasiImports } from "./wasi.mjs";

const STACK_MEGABYTES = 1024;

/**
 * @param {string[]} args the module's path, and its arguments
 * @param {Output} output
 */
function run(args, output) {
  turnOffBaselineCompiler();
  const module = new WebAssembly.Module(fs.readFileSync(args[0]));
  const imports = wasiImports(module, args, output, () => memory.buffer);
  const { exports } = new WebAssembly.Instance(module, imports);
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const entries = /** @type {Record<string, () => void>} */ (exports);
  try {
    for (const name of entries._start ? ["_start"] : ["_initialize", "dawn_turn"]) entries[name]();
  } catch (error) {
    asFarAsItGoes(() => entries.dawn_flush_after_trap?.());
    throw error;
  }
}

/** @param {() => void} step of a program that has failed, and whose first failure is the one to report */
function asFarAsItGoes(step) {
  try {
    step();
  } catch {
    // The next step may still work.
  }
}

/**
 * Its code would run a long loop to its end. Node's own modules load slowly once a flag has changed, so this comes
 * after them.
 */
function turnOffBaselineCompiler() {
  v8.setFlagsFromString("--no-liftoff --no-wasm-dynamic-tiering");
  // Only on the command line does V8 turn off what depends on it. Left on, this one aborts V8 14.
  if (parseInt(process.versions.v8) >= 13) v8.setFlagsFromString("--no-wasm-deopt");
}

if (isMainThread) {
  const output = new Output();
  output.flushOnSignals();
  // Only a worker's stack can be made large. It must not have node open our streams.
  const worker = new Worker(process.argv[1], {
    argv: process.argv.slice(2),
    workerData: output.shared,
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    stdout: true,
    stderr: true,
  });
  worker.on("exit", (code) => process.exit(code));
} else {
  const output = new Output(workerData);
  try {
    run(process.argv.slice(2), output);
    output.flush();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const cause = message.includes("call stack") ? "stack overflow" : message;
    asFarAsItGoes(() => output.flush());
    asFarAsItGoes(() => writeAll(2, Buffer.from(`fatal: ${cause}\n`)));
    process.exit(1);
  }
}
