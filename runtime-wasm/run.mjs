// Usage: node --no-warnings run.mjs MODULE.wasm [ARGUMENT...]
// Runs a command, or one turn of a reactor, with this process's streams, files and environment.
import fs from "node:fs";
import tty from "node:tty";
import v8 from "node:v8";
import { WASI } from "node:wasi";
import { Worker, isMainThread } from "node:worker_threads";

const STACK_MEGABYTES = 1024;
const BUFFER_BYTES = 1 << 16;

/**
 * @param {number} descriptor
 * @param {Uint8Array} bytes
 * @returns {{code: string, message: string} | undefined} what went wrong
 */
function writeAll(descriptor, bytes) {
  for (let done = 0; done < bytes.length; ) {
    try {
      done += fs.writeSync(descriptor, bytes, done);
    } catch (thrown) {
      const error = /** @type {{code: string, message: string}} */ (thrown);
      if (error.code !== "EAGAIN") return error;
    }
  }
  return undefined;
}

/** @param {string} cause */
function fail(cause) {
  writeAll(2, new TextEncoder().encode(`fatal: ${cause}\n`));
  process.exit(1);
}

/**
 * A closed pipe does not end a program (spec 11). Other lost output does.
 * @param {Uint8Array} bytes
 */
function writeOutput(bytes) {
  const error = writeAll(1, bytes);
  if (!error || error.code === "EPIPE" || error.code === "ECONNRESET") return;
  // Node has "ENOSPC: no space left on device, write".
  const reason = error.message.replace(/^\w+: (.)|, write$/g, (_, first = "") => first.toUpperCase());
  fail(`cannot write to stdout: ${reason}`);
}

/** The module does not buffer its output, as a trap would lose it. */
class Output {
  constructor() {
    this.buffer = new Uint8Array(tty.isatty(1) ? 0 : BUFFER_BYTES);
    this.size = 0;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    if (this.size + bytes.length > this.buffer.length) this.flush();
    if (bytes.length > this.buffer.length) {
      writeOutput(bytes);
    } else {
      this.buffer.set(bytes, this.size);
      this.size += bytes.length;
    }
  }

  flush() {
    writeOutput(this.buffer.subarray(0, this.size));
    this.size = 0;
  }
}

/**
 * @param {WASI} wasi
 * @param {Output} output
 * @param {() => ArrayBuffer} memory
 * @returns {WebAssembly.ModuleImports}
 */
function bufferedImports(wasi, output, memory) {
  /** @type {Record<string, (...values: number[]) => number>} */
  const imports = {};
  for (const [name, call] of Object.entries(wasi.wasiImport)) {
    imports[name] = (...values) => {
      output.flush();
      // Node refuses the negative number that an address above 2 GiB arrives as.
      return call(...values.map((value) => (typeof value === "number" ? value >>> 0 : value)));
    };
  }
  const direct = imports.fd_write;
  imports.fd_write = (descriptor, vectors, count, result) => {
    if (descriptor !== 1) return direct(descriptor, vectors, count, result);
    const words = new Uint32Array(memory());
    let written = 0;
    for (let i = 0, at = vectors >>> 2; i < count; i++, at += 2) {
      output.write(new Uint8Array(words.buffer, words[at], words[at + 1]));
      written += words[at + 1];
    }
    words[result >>> 2] = written;
    return 0;
  };
  return imports;
}

/**
 * @param {string[]} args the module's path, and its arguments
 * @param {Output} output
 * @returns {number} the exit code
 */
function run(args, output) {
  const env = { ...process.env, PWD: process.cwd() };
  const options = { version: "preview1", args, env, preopens: { "/": "/" }, returnOnExit: true };
  const wasi = new WASI(options);
  const imports = bufferedImports(wasi, output, () => memory.buffer);
  const module = new WebAssembly.Module(fs.readFileSync(args[0]));
  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: imports });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const entries = /** @type {Record<string, () => void>} */ (exports);
  const _start = () => {
    if (entries._start) return entries._start();
    entries._initialize();
    return entries.dawn_turn();
  };
  return Number(wasi.start({ exports: { memory, _start } }));
}

if (isMainThread) {
  // The baseline compiler's code would run a long loop to its end.
  v8.setFlagsFromString("--no-liftoff");
  // Only a worker's stack can be made large. It must not have node open our streams.
  const worker = new Worker(process.argv[1], {
    argv: process.argv.slice(2),
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    stdout: true,
    stderr: true,
  });
  worker.on("exit", (code) => process.exit(code));
} else {
  const output = new Output();
  try {
    const code = run(process.argv.slice(2), output);
    output.flush();
    process.exit(code);
  } catch (error) {
    output.flush();
    const { message } = /** @type {Error} */ (error);
    fail(message.includes("call stack") ? "stack overflow" : message);
  }
}
