// CodeMirror's modes: one for Dawn, and one that serves every listing.

/** @type {(words: string) => RegExp} */
const anyOf = (words) => new RegExp(`(?:${words.split(" ").join("|")})(?![\\w\\u0080-\\uffff])`);

const KEYWORDS = anyOf(
  "let var type alias const trait impl effect pub comptime fn use if else match for in while return break continue not",
);
// Each of these is a plain name in any other place.
const SOFT_KEYWORDS = /(?:with(?: handle)?|resume|assert|derive|opaque|ctl|extern c|test|as)(?= +["`A-Za-z_])/;

const CODE = [
  { regex: /#.*/, token: "comment" },
  { regex: /"""/, token: "string", push: "longText" },
  { regex: /"/, token: "string", push: "text" },
  { regex: /`/, token: "string", push: "rawText" },
  { regex: /'(?:[^\\']|\\.)*'/, token: "string" },
  { regex: /\d\w*(?:\.\d\w*)?/, token: "number" },
  { regex: anyOf("true false"), token: "number" },
  { regex: KEYWORDS, token: "keyword" },
  { regex: SOFT_KEYWORDS, token: "keyword" },
  { regex: /![A-Za-z][\w.]*/, token: "effect" },
  { regex: /[A-Z]\w*/, token: "type" },
  { regex: /[\w\u0080-\uffff]+(?=\()/, token: "def" },
  { regex: /[\w\u0080-\uffff]+/ },
];

const IN_TEXT = [
  { regex: /\$\{/, token: "keyword", push: "interpolation" },
  { regex: /\\.|[^\\$"]+|./, token: "string" },
];

CodeMirror.defineSimpleMode("dawn", {
  start: [...CODE, { regex: /[{[(]/, indent: true }, { regex: /[}\])]/, dedent: true }],
  // One that is not closed ends with its line.
  text: [{ regex: /(?:)/, sol: true, pop: true }, { regex: /"/, token: "string", pop: true }, ...IN_TEXT],
  longText: [{ regex: /"""/, token: "string", pop: true }, ...IN_TEXT],
  rawText: [{ regex: /`/, token: "string", pop: true }, { regex: /[^`]+/, token: "string" }],
  interpolation: [{ regex: /\}/, token: "keyword", pop: true }, { regex: /\{/, push: "braces" }, ...CODE],
  braces: [{ regex: /\}/, pop: true }, { regex: /\{/, push: "braces" }, ...CODE],
  meta: { lineComment: "#", electricInput: /^\s*[}\])]$/, dontIndentStates: ["longText", "rawText"] },
});

const CONTROL = anyOf("fn module shape shared interface method entry static if else goto case return jump switch");
const LAYOUTS = anyOf("int ref byte float code void double dawn_ref u?int\\d+_t tile token");

CodeMirror.defineSimpleMode("listing", {
  start: [
    { regex: /⋯.*|[-+ ]* {2}(?:from|is|instantiates|fallback) [^:]*(?::\S.*)?$/, sol: true, token: "fact" },
    // An offset in bytecode, and its instruction.
    { regex: /([-+ ]*\d+: )(\w+)/, sol: true, token: ["fact", "keyword"] },
    { regex: /"(?:[^\\"]|\\.)*"/, token: "string" },
    { regex: /%[\w.]+|v\d+\b/ },
    { regex: /b\d+\b/, token: "label" },
    { regex: /#\d+/, token: "fact" },
    { regex: /\d[\w.]*/, token: "number" },
    { regex: /(?:main |comptime )(?=fn )/, token: "keyword" },
    { regex: CONTROL, token: "keyword" },
    { regex: LAYOUTS, token: "type" },
    // An operation comes after the result's name, or first on its line.
    { regex: /(= )([a-z_]+)(?= |$)/, token: [null, "keyword"] },
    { regex: /([-+ ]* )([a-z_]+)(?= |$)/, sol: true, token: [null, "keyword"] },
    { regex: /[A-Z]\w*/, token: "type" },
    { regex: /[a-z_](?:[\w$./]|:(?=\w))*(?=[(<[])/, token: "def" },
    { regex: /[a-z_](?:[\w$./]|:(?=\w))*/ },
  ],
});
