// Usage: node run.mjs MODULE.wasm [ARGUMENT...]
// Runs a command, or one turn of a reactor, with this process's streams, files and environment.
import { Worker } from "node:worker_threads";
import { Output } from "./output.mjs";

const STACK_MEGABYTES = 1024;

const output = new Output();
output.flushOnSignals();
// Only a worker's stack can be made large. It must not have node open our streams.
const worker = new Worker(new URL("worker.mjs", import.meta.url), {
  argv: process.argv.slice(2),
  workerData: output.shared,
  resourceLimits: { stackSizeMb: STACK_MEGABYTES },
  stdout: true,
  stderr: true,
});
worker.on("exit", (code) => process.exit(code));
