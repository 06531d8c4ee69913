// What the server's answers hold, and as much of CodeMirror 5 as the page uses.

export interface Target {
  path: string;
  entry: string;
  files: string[];
}

export interface Program {
  playground: boolean;
  edits: Record<string, string>;
}

export interface Pass {
  name: string;
  /** The last of the project's passes that has run. */
  stage: string;
  isInserted: boolean;
  language: string;
  guarantee: string;
  state: "done" | "failed" | "unreached";
  message: string;
  milliseconds: number;
  bytes: number;
}

/** Files and lines: where some code is written, and then each call by which it was inlined. */
export type Place = [string, number][];

export interface Listing {
  /** Each line has an index into `places`. */
  sections: { name: string; lines: string[]; places: number[] }[];
  places: Place[];
  leftOut: number;
}

export interface View {
  pass: number;
  after: Listing;
  before?: Listing;
}

export interface Build {
  build: number;
  passes: Pass[];
  kernels: string[];
  kernel: string;
  /** Whether it has no `main`, so that `link` entered its tests instead. */
  isOfTests: boolean;
  view: View | null;
}

export interface Diagnostic {
  file: string;
  range: Record<"start" | "end", { line: number; character: number }>;
  severity: number;
  code?: string;
  message: string;
}

/** A line of the listing, as it is shown. */
export interface Row {
  text: string;
  place: Place;
  change?: "added" | "removed";
}

export interface Position {
  line: number;
  ch: number;
}

export interface Mark {
  clear(): void;
}

export interface Doc {
  getValue(): string;
  setValue(text: string): void;
  getLine(line: number): string | undefined;
  getLineNumber(line: object): number | null;
  getCursor(): Position;
  setCursor(position: Position): void;
  somethingSelected(): boolean;
  replaceSelection(text: string): void;
  markText(from: Position, to: Position, options: object): Mark;
  addLineClass(line: number, where: string, name: string): object | null;
  removeLineClass(line: object, where: string, name: string): void;
  on(event: string, listener: () => void): void;
}

export interface Editor extends Doc {
  getDoc(): Doc;
  swapDoc(doc: Doc): void;
  focus(): void;
  refresh(): void;
  hasFocus(): boolean;
  operation(changes: () => void): void;
  execCommand(name: string): void;
  addKeyMap(keys: object): void;
  removeKeyMap(keys: object): void;
  setOption(name: string, value: unknown): void;
  getScrollInfo(): { left: number; top: number; clientHeight: number };
  scrollTo(left: number | null, top: number): void;
  heightAtLine(line: number, mode: "local"): number;
}

declare global {
  const CodeMirror: {
    (parent: HTMLElement, options: object): Editor;
    Doc(text: string, mode: string): Doc;
    defineSimpleMode(name: string, states: object): void;
  };
}
