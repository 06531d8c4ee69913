// The thread that runs the module.
import fs from "node:fs";
import v8 from "node:v8";
import { workerData } from "node:worker_threads";
import { writeAll } from "./blocking.mjs";
import { Output } from "./output.mjs";
import { wasiImports } from "./wasi.mjs";

const V8_VERSION = parseInt(process.versions.v8);

/**
 * @param {string[]} args the module's path, and its arguments
 * @param {Output} output
 */
function run(args, output) {
  chooseCompiler();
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

/** Node's own modules load slowly once a flag has changed, so this comes after them. */
function chooseCompiler() {
  // The baseline compiler's code would run a long loop to its end.
  v8.setFlagsFromString("--no-liftoff --no-wasm-dynamic-tiering");
  // Only on the command line does V8 turn off what depends on it. Left on, this one aborts V8 14.
  if (V8_VERSION >= 13) v8.setFlagsFromString("--no-wasm-deopt");
  // Later versions follow the module's hints unasked.
  if (V8_VERSION < 14) v8.setFlagsFromString("--experimental-wasm-branch-hinting");
  // Clang has unrolled what gains by it.
  v8.setFlagsFromString("--no-wasm-loop-unrolling --no-wasm-loop-peeling");
}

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
