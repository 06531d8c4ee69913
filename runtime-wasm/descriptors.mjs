// WASI's calls on open files.
import fs from "node:fs";
import tty from "node:tty";
import { LARGEST_TRANSFER, writeAll } from "./blocking.mjs";
import { refuse } from "./errors.mjs";

/** @typedef {import("./memory.mjs").Memory} Memory */
/** @typedef {Record<string, (...values: any[]) => void>} Calls */

const APPEND = 1;
const ROOT = 3;
const [ALL_RIGHTS, SEEK_AND_TELL_RIGHTS] = [(1n << 30n) - 1n, (1n << 2n) | (1n << 5n)];
const [FROM_START, FROM_HERE, FROM_END] = [0, 1, 2];

/**
 * @param {fs.BigIntStats} info
 * @returns {number} WASI's number for it. A pipe has none, and passes for a stream socket.
 */
export function fileType(info) {
  if (info.isBlockDevice()) return 1;
  if (info.isCharacterDevice()) return 2;
  if (info.isDirectory()) return 3;
  if (info.isFile()) return 4;
  return info.isSymbolicLink() ? 7 : 6;
}

/** @type {(memory: Memory, address: number, info: fs.BigIntStats) => void} */
export function storeStatus(memory, address, info) {
  const { dev, ino, nlink, size, atimeNs, mtimeNs, ctimeNs } = info;
  memory.set64(address, dev, ino, fileType(info), nlink, size, atimeNs, mtimeNs, ctimeNs);
}

/**
 * Each time has two bits in `flags`: the first takes the given time, and the second the present.
 * @type {(info: fs.BigIntStats, accessed: bigint, modified: bigint, flags: number) => [number, number]} in seconds
 */
export function chosenTimes(info, accessed, modified, flags) {
  // The middle of a microsecond stays within it, despite the Float's error.
  /** @type {(ns: bigint) => number} */
  const seconds = (ns) => (Number(ns / 1000n) + 0.5) / 1e6;
  /** @type {(bits: number, given: bigint, old: bigint) => number} */
  const choose = (bits, given, old) => (bits & 2 ? Date.now() / 1e3 : seconds(bits & 1 ? given : old));
  return [choose(flags, accessed, info.atimeNs), choose(flags >> 2, modified, info.mtimeNs)];
}

/** Node cannot seek, so this keeps the position, and gives it to each read and write after a seek. */
export class OpenFile {
  /**
   * @param {number} number the host's descriptor
   * @param {Uint8Array} [path] none for a standard stream
   * @param {number} flags WASI's
   */
  constructor(number, path, flags = 0) {
    this.number = number;
    this.path = path;
    this.flags = flags;
    this.position = 0n;
    this.hasMoved = false;
    /** @type {Uint8Array[]} A directory's entries, as they were when its listing began. */
    this.names = [];
  }

  /** @returns {fs.BigIntStats} */
  status() {
    return fs.fstatSync(this.number, { bigint: true });
  }

  /**
   * @param {Uint8Array} room
   * @param {bigint} [at] unless given, it reads at the position and moves that
   * @returns {number}
   */
  read(room, at) {
    const from = at ?? (this.hasMoved ? this.position : null);
    const size = fs.readSync(this.number, room, 0, Math.min(room.length, LARGEST_TRANSFER), from);
    if (at === undefined) this.position += BigInt(size);
    return size;
  }

  /**
   * @param {Uint8Array} bytes
   * @param {bigint} [at] as for `read`
   * @returns {number}
   */
  write(bytes, at) {
    if (at === undefined && this.flags & APPEND) this.position = this.status().size;
    const from = at ?? (this.hasMoved ? this.position : null);
    const most = Math.min(bytes.length, LARGEST_TRANSFER);
    const size = fs.writeSync(this.number, bytes, 0, most, from === null ? null : Number(from));
    if (at === undefined) this.position += BigInt(size);
    return size;
  }

  /** @type {(offset: bigint, whence: number) => bigint} the new position */
  seek(offset, whence) {
    const info = this.status();
    if (!this.path || info.isFIFO() || tty.isatty(this.number)) refuse("ESPIPE");
    const base = { [FROM_START]: 0n, [FROM_HERE]: this.position, [FROM_END]: info.size }[whence];
    if (base === undefined || base + offset < 0n) return refuse("EINVAL");
    if (base + offset !== this.position) this.hasMoved = true;
    return (this.position = base + offset);
  }
}

/** A module's descriptors: the standard streams, the root directory, and what it opens. */
export class Descriptors {
  constructor() {
    /** @type {(OpenFile | undefined)[]} */
    this.files = [0, 1, 2].map((number) => new OpenFile(number));
    this.files[ROOT] = new OpenFile(fs.openSync("/", fs.constants.O_RDONLY), Buffer.from(""));
  }

  /** @type {(descriptor: number) => OpenFile} */
  at(descriptor) {
    return this.files[descriptor] ?? refuse("EBADF");
  }

  /** @type {(file: OpenFile) => number} */
  add(file) {
    let descriptor = ROOT + 1;
    while (this.files[descriptor]) descriptor++;
    this.files[descriptor] = file;
    return descriptor;
  }

  /** @param {number} descriptor */
  close(descriptor) {
    const file = this.at(descriptor);
    this.files[descriptor] = undefined;
    // The runner still needs its own streams.
    if (file.path) fs.closeSync(file.number);
  }
}

/**
 * Moves each part in turn, until one comes out short.
 * @param {Uint8Array[]} parts
 * @param {(part: Uint8Array, done: number) => number} move
 * @returns {number}
 */
function transfer(parts, move) {
  let done = 0;
  for (const part of parts) {
    if (part.length === 0) continue;
    const size = move(part, done);
    done += size;
    if (size < part.length) break;
  }
  return done;
}

/**
 * @param {Descriptors} open
 * @param {Memory} memory
 * @param {import("./input.mjs").Input} input
 * @param {import("./output.mjs").Output} output
 * @returns {Calls}
 */
export function descriptorCalls(open, memory, input, output) {
  /** @type {(file: OpenFile, bytes: Uint8Array) => number} */
  function write(file, bytes) {
    if (file.path) return file.write(bytes);
    if (file.number === 1) output.write(bytes);
    else writeAll(file.number, bytes);
    return bytes.length;
  }

  return {
    fd_read(descriptor, vectors, count, result) {
      const file = open.at(descriptor);
      const parts = memory.vectors(vectors, count).filter((part) => part.length > 0);
      // To go on to a second part might block.
      memory.set32(result, transfer(parts.slice(0, 1), (room) => (file.number === 0 ? input : file).read(room)));
    },
    fd_write(descriptor, vectors, count, result) {
      const file = open.at(descriptor);
      if (file.number !== 1) output.flush();
      const size = transfer(memory.vectors(vectors, count), (bytes) => write(file, bytes));
      // That is how `flush_stdout` asks.
      if (size === 0) output.flush();
      if (file.number === 1 && output.isClosed) refuse("EPIPE");
      memory.set32(result, size);
    },
    fd_pread(descriptor, vectors, count, offset, result) {
      const file = open.at(descriptor);
      const size = transfer(memory.vectors(vectors, count), (room, done) => file.read(room, offset + BigInt(done)));
      memory.set32(result, size);
    },
    fd_pwrite(descriptor, vectors, count, offset, result) {
      const file = open.at(descriptor);
      const size = transfer(memory.vectors(vectors, count), (part, done) => file.write(part, offset + BigInt(done)));
      memory.set32(result, size);
    },
    fd_seek: (descriptor, offset, whence, result) => memory.set64(result, open.at(descriptor).seek(offset, whence)),
    fd_tell: (descriptor, result) => memory.set64(result, open.at(descriptor).seek(0n, FROM_HERE)),
    fd_close: (descriptor) => open.close(descriptor),
    fd_renumber(from, to) {
      const file = open.at(from);
      if (from === to) return;
      open.close(to);
      open.files[to] = file;
      open.files[from] = undefined;
    },
    fd_fdstat_get(descriptor, result) {
      const file = open.at(descriptor);
      // libc takes a device that cannot seek for a terminal.
      const rights = tty.isatty(file.number) ? ALL_RIGHTS & ~SEEK_AND_TELL_RIGHTS : ALL_RIGHTS;
      memory.set64(result, fileType(file.status()) | (file.flags << 16), rights, ALL_RIGHTS);
    },
    fd_fdstat_set_flags(descriptor, flags) {
      const file = open.at(descriptor);
      if (flags === file.flags) return;
      if (flags !== (file.flags | APPEND)) refuse("ENOTSUP");
      file.flags = flags;
      file.hasMoved = true;
    },
    fd_filestat_get: (descriptor, result) => storeStatus(memory, result, open.at(descriptor).status()),
    fd_filestat_set_size: (descriptor, size) => fs.ftruncateSync(open.at(descriptor).number, Number(size)),
    fd_filestat_set_times(descriptor, accessed, modified, flags) {
      const file = open.at(descriptor);
      fs.futimesSync(file.number, ...chosenTimes(file.status(), accessed, modified, flags));
    },
    fd_allocate(descriptor, offset, size) {
      const file = open.at(descriptor);
      if (offset + size > file.status().size) fs.ftruncateSync(file.number, Number(offset + size));
    },
    fd_advise: (descriptor) => open.at(descriptor),
    fd_sync: (descriptor) => fs.fsyncSync(open.at(descriptor).number),
    fd_datasync: (descriptor) => fs.fdatasyncSync(open.at(descriptor).number),
    fd_prestat_get(descriptor, result) {
      if (descriptor !== ROOT) refuse("EBADF");
      // A directory, whose name is one byte long.
      memory.set64(result, 1n << 32n);
    },
    fd_prestat_dir_name: (_descriptor, name, size) => memory.bytes(name, size).set(Buffer.from("/")),
  };
}
