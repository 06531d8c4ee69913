// What the runner uses of node, for the type checker. Not every node comes with its types.

declare const process: {
  argv: string[];
  env: Record<string, string>;
  pid: number;
  versions: { v8: string };
  hrtime: { bigint(): bigint };
  cpuUsage(): { user: number; system: number };
  exit(code: number): never;
  kill(pid: number, signal: string): void;
  on(signal: string, listener: () => void): void;
  removeAllListeners(signal: string): void;
};

declare const Buffer: {
  from(content: string | Uint8Array): Uint8Array;
  concat(parts: Uint8Array[]): Uint8Array;
};

declare module "node:fs" {
  type Path = string | Uint8Array;
  export interface Stats {
    isBlockDevice(): boolean;
    isCharacterDevice(): boolean;
    isDirectory(): boolean;
    isFIFO(): boolean;
    isFile(): boolean;
    isSocket(): boolean;
    isSymbolicLink(): boolean;
  }
  export type BigIntStats = Stats & Record<"dev" | "ino" | "nlink" | "size" | `${"a" | "m" | "c"}timeNs`, bigint>;
  export const constants: Record<string, number>;
  export const realpathSync: { native(path: Path, encoding: "buffer"): Uint8Array };
  export function closeSync(file: number): void;
  export function fdatasyncSync(file: number): void;
  export function fstatSync(file: number): Stats;
  export function fstatSync(file: number, options: { bigint: true }): BigIntStats;
  export function fsyncSync(file: number): void;
  export function ftruncateSync(file: number, size: number): void;
  export function futimesSync(file: number, accessed: number, modified: number): void;
  export function linkSync(from: Path, to: Path): void;
  export function lstatSync(path: Path, options: { bigint: true }): BigIntStats;
  export function lutimesSync(path: Path, accessed: number, modified: number): void;
  export function mkdirSync(path: Path): void;
  export function openSync(path: Path, flags: number): number;
  export function readFileSync(path: Path): Uint8Array;
  export function readSync(file: number, room: Uint8Array, offset: number, size: number, at: bigint | null): number;
  export function readdirSync(path: Path, encoding: "buffer"): Uint8Array[];
  export function readlinkSync(path: Path, encoding: "buffer"): Uint8Array;
  export function renameSync(from: Path, to: Path): void;
  export function rmdirSync(path: Path): void;
  export function statSync(path: Path, options: { bigint: true }): BigIntStats;
  export function symlinkSync(target: Path, path: Path): void;
  export function unlinkSync(path: Path): void;
  export function utimesSync(path: Path, accessed: number, modified: number): void;
  export function write(file: number, bytes: Uint8Array, done: (error: Error | null, size: number) => void): void;
  export function writeSync(file: number, bytes: Uint8Array, offset: number, size: number, at: number | null): number;
}

declare module "node:module" {
  export function createRequire(base: string): (name: "node:crypto") => { randomFillSync(room: Uint8Array): void };
}

declare module "node:net" {
  export class Socket {
    constructor(options: object);
  }
}

declare module "node:timers/promises" {
  export function setTimeout(milliseconds: number): Promise<void>;
}

declare module "node:tty" {
  export function isatty(descriptor: number): boolean;
  export class ReadStream {
    constructor(descriptor: number);
  }
}

declare module "node:v8" {
  export function setFlagsFromString(flags: string): void;
}

declare module "node:worker_threads" {
  export const workerData: SharedArrayBuffer;
  export class Worker {
    constructor(path: URL, options: object);
    on(event: "exit", listener: (code: number) => void): void;
  }
}
