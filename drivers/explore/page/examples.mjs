// The programs in ../examples, each with the pass that it is there to show.

/** @type {{name: string, title: string, stage: string, showsChanges?: boolean}[]} */
export const EXAMPLES = [
  { name: "chain", title: "A fused chain", stage: "optimize" },
  { name: "hello", title: "Hello", stage: "match" },
  { name: "match", title: "A match", stage: "match" },
  { name: "closure", title: "A closure", stage: "closures", showsChanges: true },
  { name: "effects", title: "An effect and its handler", stage: "evidence", showsChanges: true },
  { name: "generator", title: "A generator", stage: "resumable", showsChanges: true },
  { name: "reuse", title: "Reuse in place", stage: "own", showsChanges: true },
  { name: "endless", title: "An endless loop", stage: "loops", showsChanges: true },
  { name: "kernel", title: "A GPU kernel", stage: "emit-tile" },
];
