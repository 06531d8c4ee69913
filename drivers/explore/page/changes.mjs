// What a pass changed: two listings, compared function by function.

/** @typedef {import("./types").Listing} Listing */
/** @typedef {import("./types").Row} Row */

// Variables, blocks, locals and shapes of one name. Most passes number them anew.
const NUMBERED = /"(?:[^\\"]|\\.)*"|(%[^\s,:()]+|\bb\d+\b|#\d+|\w+'\d+)/g;
// For all the tables of one comparison. Past it, the rest of a function counts as replaced.
const MOST_CELLS = 16e6;
const CONTEXT = 3;

/**
 * @param {Listing} listing
 * @returns {Map<string, Row[]>} by the section's name
 */
export function rowsBySection({ sections, places }) {
  const all = new Map();
  for (const section of sections) {
    const rows = section.lines.map((text, index) => ({ text, place: places[section.places[index]] }));
    all.set(all.has(section.name) ? `${section.name} ${all.size}` : section.name, rows);
  }
  return all;
}

/** @type {(row: Row) => string} without its numbers and its depth in a tree */
const outline = ({ text }) => text.trimStart().replace(NUMBERED, (all, name) => name?.replace(/\d+$/, "") ?? all);

/** @type {(row: Row) => string[]} */
const namesIn = ({ text }) => [...text.matchAll(NUMBERED)].map((match) => match[1]).filter(Boolean);

/**
 * A longest common subsequence.
 * @param {string[]} a
 * @param {string[]} b
 * @param {{cells: number}} budget
 * @returns {[number, number][]} an index into each
 */
function commonPairs(a, b, budget) {
  /** @type {[number, number][]} */
  const pairs = [];
  // The two ends need no table.
  let [start, endA, endB] = [0, a.length, b.length];
  for (; start < endA && start < endB && a[start] === b[start]; start++) pairs.push([start, start]);
  for (; start < endA && start < endB && a[endA - 1] === b[endB - 1]; endA--) endB--;

  const width = endB - start + 1;
  const cells = (endA - start + 1) * width;
  if (cells <= budget.cells) {
    budget.cells -= cells;
    // A cell holds how much the two have in common from there on.
    const table = new Uint16Array(cells);
    const cell = (/** @type {number} */ i, /** @type {number} */ j) => (i - start) * width + j - start;
    const ids = new Map(b.map((text, index) => [text, index]));
    const [idsA, idsB] = [a, b].map((texts) => Int32Array.from(texts, (text) => ids.get(text) ?? -1));
    for (let i = endA - 1; i >= start; i--) {
      for (let j = endB - 1, at = cell(i, j); j >= start; j--, at--) {
        table[at] = idsA[i] === idsB[j] ? table[at + width + 1] + 1 : Math.max(table[at + width], table[at + 1]);
      }
    }
    for (let [i, j] = [start, start]; i < endA && j < endB; ) {
      if (a[i] === b[j]) pairs.push([i++, j++]);
      else if (table[cell(i + 1, j)] >= table[cell(i, j + 1)]) i++;
      else j++;
    }
  }
  while (endA < a.length) pairs.push([endA++, endB++]);
  return pairs;
}

/**
 * Two lines are the same if they differ only by a renumbering that holds for the whole function.
 * @param {Row[]} before
 * @param {Row[]} after
 * @param {{cells: number}} budget
 * @returns {Row[]}
 */
function compare(before, after, budget) {
  /** @type {Map<string, string>[]} */
  const [forth, back] = [new Map(), new Map()];
  const isRenumbered = (/** @type {[number, number]} */ [i, j]) => {
    const [old, now] = [namesIn(before[i]), namesIn(after[j])];
    return old.every((name, index) => {
      if (!forth.has(name) && !back.has(now[index])) {
        forth.set(name, now[index]);
        back.set(now[index], name);
      }
      return forth.get(name) === now[index];
    });
  };
  const pairs = commonPairs(before.map(outline), after.map(outline), budget).filter(isRenumbered);
  /** @type {Row[]} */
  const rows = [];
  let [i, j] = [0, 0];
  for (const [nextI, nextJ] of [...pairs, [before.length, after.length]]) {
    while (i < nextI) rows.push({ ...before[i++], change: "removed" });
    while (j < nextJ) rows.push({ ...after[j++], change: "added" });
    if (j < after.length) rows.push(after[j]);
    [i, j] = [i + 1, j + 1];
  }
  return rows;
}

/** @type {(rows: Row[]) => Row[]} with signs, and one line for each long stretch that has no change */
function abridged(rows) {
  /** @type {Row[]} */
  const shown = [];
  for (let at = 0; at < rows.length; ) {
    let end = at;
    while (end < rows.length && !rows[end].change) end++;
    const [from, to] = [at + CONTEXT, end - (end < rows.length ? CONTEXT : 0)];
    for (; at <= end && at < rows.length; at++) {
      const { text, change } = rows[at];
      if (to - from <= 2 * CONTEXT || at < from || at >= to) {
        shown.push({ ...rows[at], text: `${change === "added" ? "+" : change ? "-" : " "} ${text}` });
      } else if (at === from) {
        shown.push({ text: `⋯ ${to - from} lines with no change`, place: [] });
      }
    }
  }
  return shown;
}

/**
 * @param {Listing} before
 * @param {Listing} after
 * @returns {Row[][]} for each function that changed, came or went
 */
export function changedSections(before, after) {
  const [old, now] = [rowsBySection(before), rowsBySection(after)];
  const budget = { cells: MOST_CELLS };
  // Of a listing that was cut, nothing is known of the last function and of those that it lacks.
  /** @type {(listing: Listing, rows: Map<string, Row[]>, name: string) => boolean} */
  const knows = ({ leftOut, sections }, rows, name) =>
    leftOut === 0 || (rows.has(name) && name !== sections[sections.length - 1].name);
  return [...new Set([...now.keys(), ...old.keys()])]
    .filter((name) => knows(before, old, name) && knows(after, now, name))
    .map((name) => compare(old.get(name) ?? [], now.get(name) ?? [], budget))
    .filter((rows) => rows.some(({ change }) => change))
    .map(abridged);
}
