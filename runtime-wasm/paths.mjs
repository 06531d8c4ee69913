// WASI's calls on paths. A path goes to the system as it is, which alone knows where `link/..` leads.
import fs from "node:fs";
import { OpenFile, chosenTimes, fileType, storeStatus } from "./descriptors.mjs";
import { refuse } from "./errors.mjs";

const FOLLOW_LINKS = 1;
const [READ_RIGHT, WRITE_RIGHT] = [1n << 1n, 1n << 6n];
const ENTRY_HEADER_BYTES = 24;
// The system's flags for those of WASI, from the lowest bit up.
const OPEN_FLAGS = ["O_CREAT", "O_DIRECTORY", "O_EXCL", "O_TRUNC"];
const DESCRIPTOR_FLAGS = ["O_APPEND", "O_DSYNC", "O_NONBLOCK", "O_SYNC", "O_SYNC"];

/** @type {(names: string[], bits: number) => number} */
function systemFlags(names, bits) {
  return names.reduce((flags, name, bit) => ((bits >> bit) & 1 ? flags | fs.constants[name] : flags), 0);
}

/** @type {(directory: OpenFile, name: Uint8Array) => Uint8Array} */
function inside(directory, name) {
  return Buffer.concat([directory.path ?? refuse("ENOTDIR"), Buffer.from("/"), name]);
}

/** @type {(path: Uint8Array, lookup: number) => fs.BigIntStats} */
function statusOf(path, lookup) {
  return (lookup & FOLLOW_LINKS ? fs.statSync : fs.lstatSync)(path, { bigint: true });
}

/**
 * @param {OpenFile} directory
 * @param {number} index
 * @returns {Uint8Array} the entry, as `fd_readdir` lays it out
 */
function directoryEntry(directory, index) {
  const name = directory.names[index];
  const header = new DataView(new ArrayBuffer(ENTRY_HEADER_BYTES));
  header.setBigUint64(0, BigInt(index + 1), true);
  header.setUint32(16, name.length, true);
  try {
    const info = statusOf(inside(directory, name), 0);
    header.setBigUint64(8, info.ino, true);
    header.setUint8(20, fileType(info));
  } catch {
    // It is listed all the same, with no type. For an inode of 0, libc would ask again and fail.
    header.setBigUint64(8, 1n, true);
  }
  return Buffer.concat([new Uint8Array(header.buffer), name]);
}

/**
 * @param {import("./descriptors.mjs").Descriptors} open
 * @param {import("./memory.mjs").Memory} memory
 * @returns {import("./descriptors.mjs").Calls}
 */
export function pathCalls(open, memory) {
  /** @type {(directory: number, name: number, size: number) => Uint8Array} */
  const pathAt = (directory, name, size) => inside(open.at(directory), memory.bytes(name, size));

  /** @type {(bytes: Uint8Array, address: number, room: number) => number} how many fitted */
  function store(bytes, address, room) {
    memory.bytes(address, room).set(bytes.subarray(0, room));
    return Math.min(bytes.length, room);
  }

  return {
    path_open(directory, lookup, name, size, openFlags, rights, _inherited, descriptorFlags, result) {
      const { O_RDONLY, O_WRONLY, O_RDWR, O_NOFOLLOW } = fs.constants;
      let flags = systemFlags(OPEN_FLAGS, openFlags) | systemFlags(DESCRIPTOR_FLAGS, descriptorFlags);
      flags |= rights & WRITE_RIGHT ? (rights & READ_RIGHT ? O_RDWR : O_WRONLY) : O_RDONLY;
      if (!(lookup & FOLLOW_LINKS)) flags |= O_NOFOLLOW;
      const path = pathAt(directory, name, size);
      const file = new OpenFile(fs.openSync(path, flags), path, descriptorFlags);
      memory.set32(result, open.add(file));
    },
    path_filestat_get(directory, lookup, name, size, result) {
      storeStatus(memory, result, statusOf(pathAt(directory, name, size), lookup));
    },
    path_filestat_set_times(directory, lookup, name, size, accessed, modified, flags) {
      const path = pathAt(directory, name, size);
      const times = chosenTimes(statusOf(path, lookup), accessed, modified, flags);
      (lookup & FOLLOW_LINKS ? fs.utimesSync : fs.lutimesSync)(path, ...times);
    },
    path_create_directory: (directory, name, size) => fs.mkdirSync(pathAt(directory, name, size)),
    path_remove_directory: (directory, name, size) => fs.rmdirSync(pathAt(directory, name, size)),
    path_unlink_file: (directory, name, size) => fs.unlinkSync(pathAt(directory, name, size)),
    path_rename(fromDirectory, from, fromSize, toDirectory, to, toSize) {
      fs.renameSync(pathAt(fromDirectory, from, fromSize), pathAt(toDirectory, to, toSize));
    },
    path_link(fromDirectory, lookup, from, fromSize, toDirectory, to, toSize) {
      const path = pathAt(fromDirectory, from, fromSize);
      const source = lookup & FOLLOW_LINKS ? fs.realpathSync.native(path, "buffer") : path;
      fs.linkSync(source, pathAt(toDirectory, to, toSize));
    },
    path_symlink(target, targetSize, directory, name, size) {
      fs.symlinkSync(Buffer.from(memory.bytes(target, targetSize)), pathAt(directory, name, size));
    },
    path_readlink(directory, name, size, address, room, result) {
      memory.set32(result, store(fs.readlinkSync(pathAt(directory, name, size), "buffer"), address, room));
    },
    fd_readdir(descriptor, address, room, cookie, result) {
      const directory = open.at(descriptor);
      if (cookie === 0n) {
        const dots = [Buffer.from("."), Buffer.from("..")];
        directory.names = dots.concat(fs.readdirSync(inside(directory, dots[0]), "buffer"));
      }
      // A full buffer, whose last entry may be cut, tells the module that there is more.
      let used = 0;
      for (let index = Number(cookie); index < directory.names.length && used < room; index++) {
        used += store(directoryEntry(directory, index), address + used, room - used);
      }
      memory.set32(result, used);
    },
  };
}
