// Prints the scopes of each character of stdin, by VS Code's own engine, as JSON.
// usage: node textmate_scopes.js EXTENSION_FOLDER SCOPE
"use strict";

const fs = require("fs");
const path = require("path");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const [folder, topScope] = process.argv.slice(2);
const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, name), "utf8"));
const { grammars } = read("package.json").contributes;

// All that the injection needs of Markdown: a fence of another language is a block of text.
const MARKDOWN = {
  scopeName: "text.html.markdown",
  patterns: [{ name: "markup.fenced_code.block.markdown", begin: "^(`{3,})", end: "^\\1$" }],
};

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async (scope) =>
      scope === MARKDOWN.scopeName ? MARKDOWN : read(grammars.find((entry) => entry.scopeName === scope).path),
    getInjections: (scope) =>
      grammars.filter((entry) => (entry.injectTo || []).includes(scope)).map((entry) => entry.scopeName),
  });
  const grammar = await registry.loadGrammar(topScope);
  let state = textmate.INITIAL;
  const lines = fs.readFileSync(0, "utf8").split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap((token) => Array.from(line.slice(token.startIndex, token.endIndex), () => token.scopes));
  });
  console.log(JSON.stringify(lines));
}

main();
