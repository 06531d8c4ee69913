// The server also colours keywords, literals and comments, for editors with no grammar. Ours tells more kinds of those
// apart, so only the server's names are shown.
"use strict";

const LEFT_TO_THE_GRAMMAR = ["keyword", "comment", "string", "number", "operator"];
const NUMBERS_PER_TOKEN = 5;

/**
 * @param {Uint32Array} data In the protocol's encoding, where a token's place counts from the token before.
 * @param {string[]} tokenTypes The server's legend.
 * @returns {Uint32Array}
 */
function namesAmong(data, tokenTypes) {
  const kept = [];
  let [lines, columns] = [0, 0];
  for (let at = 0; at < data.length; at += NUMBERS_PER_TOKEN) {
    const [linesDown, columnsRight, length, type, modifiers] = data.subarray(at, at + NUMBERS_PER_TOKEN);
    lines += linesDown;
    columns = (linesDown > 0 ? 0 : columns) + columnsRight;
    if (LEFT_TO_THE_GRAMMAR.includes(tokenTypes[type])) continue;
    kept.push(lines, columns, length, type, modifiers);
    [lines, columns] = [0, 0];
  }
  return Uint32Array.from(kept);
}

module.exports = { namesAmong };
