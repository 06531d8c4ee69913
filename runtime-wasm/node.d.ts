// What run.mjs uses of node, for the type checker. Not every node comes with its types.

declare const process: {
  argv: string[];
  env: Record<string, string>;
  cwd(): string;
  exit(code: number): never;
};

declare module "node:fs" {
  export function readFileSync(path: string): Uint8Array;
  export function writeSync(descriptor: number, bytes: Uint8Array, offset: number): number;
}

declare module "node:tty" {
  export function isatty(descriptor: number): boolean;
}

declare module "node:v8" {
  export function setFlagsFromString(flags: string): void;
}

declare module "node:wasi" {
  export class WASI {
    constructor(options: object);
    wasiImport: Record<string, (...values: number[]) => number>;
    start(instance: object): number;
  }
}

declare module "node:worker_threads" {
  export const isMainThread: boolean;
  export class Worker {
    constructor(path: string, options: object);
    on(event: "exit", listener: (code: number) => void): void;
  }
}
