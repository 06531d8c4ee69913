// WASI preview 1 over this process. node:wasi will not do: it resolves `..` as text, rounds sleeps
// down, and leaves stdin non-blocking.
import fs from "node:fs";
import { createRequire } from "node:module";
import { clockCalls } from "./clocks.mjs";
import { Descriptors, descriptorCalls } from "./descriptors.mjs";
import { errorNumber, refuse } from "./errors.mjs";
import { Input } from "./input.mjs";
import { Memory } from "./memory.mjs";
import { pathCalls } from "./paths.mjs";

/** @typedef {import("./descriptors.mjs").Calls} Calls */

// Before any other call, what was printed goes out, as the call may wait or be seen from outside.
const CALLS_WITHOUT_FLUSH = ["fd_write", "clock_time_get"];

/** @returns {Uint8Array[]} with the working directory in PWD, as WASI has none */
function environment() {
  const entries = Object.entries(process.env).filter(([name]) => name !== "PWD");
  /** @type {Uint8Array} */
  let directory = Buffer.from("/proc/self/cwd");
  try {
    directory = fs.realpathSync.native(".", "buffer");
  } catch {
    // It has no path that can be used, and relative ones must not start at the root instead.
  }
  return [...entries.map((entry) => Buffer.from(entry.join("="))), Buffer.concat([Buffer.from("PWD="), directory])];
}

/**
 * @param {string} kind "args" or "environ"
 * @param {Uint8Array[]} texts
 * @param {Memory} memory
 * @returns {Calls}
 */
function listCalls(kind, texts, memory) {
  return {
    [`${kind}_sizes_get`](count, size) {
      memory.set32(count, texts.length);
      memory.set32(size, texts.reduce((total, text) => total + text.length + 1, 0));
    },
    [`${kind}_get`](starts, address) {
      texts.forEach((text, i) => {
        memory.set32(starts + 4 * i, address);
        memory.bytes(address, text.length + 1).fill(0).set(text);
        address += text.length + 1;
      });
    },
  };
}

/**
 * @param {WebAssembly.Module} module
 * @param {string[]} args
 * @param {import("./output.mjs").Output} output
 * @param {() => ArrayBuffer} buffer the module's memory
 * @returns {WebAssembly.Imports}
 */
export function wasiImports(module, args, output, buffer) {
  const [memory, open, input] = [new Memory(buffer), new Descriptors(), new Input()];
  /** @type {Calls} */
  const calls = {
    ...listCalls("args", args.map((word) => Buffer.from(word)), memory),
    ...listCalls("environ", environment(), memory),
    ...descriptorCalls(open, memory, input, output),
    ...pathCalls(open, memory),
    ...clockCalls(open, memory, input),
    // Few modules need node:crypto, and it is slow to load.
    random_get: (address, size) => createRequire("/")("node:crypto").randomFillSync(memory.bytes(address, size)),
    sched_yield() {},
    proc_exit: (code) => process.exit(code & 0xff),
  };
  /** @type {WebAssembly.ModuleImports} */
  const imports = {};
  for (const { name } of WebAssembly.Module.imports(module)) {
    const call = calls[name] ?? (() => refuse("ENOSYS"));
    const flushes = !CALLS_WITHOUT_FLUSH.includes(name);
    imports[name] = (/** @type {(number | bigint)[]} */ ...values) => {
      if (flushes) output.flush();
      try {
        // An address above 2 GiB arrives as a negative number.
        call(...values.map((value) => (typeof value === "number" ? value >>> 0 : value)));
        return 0;
      } catch (error) {
        return errorNumber(error);
      }
    };
  }
  return { wasi_snapshot_preview1: imports };
}
