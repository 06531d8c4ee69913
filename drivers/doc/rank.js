// Orders a site's entries for a query in plain words. It knows nothing of the
// page. It is no module, as a browser loads none from a file.

/**
 * As site_part.h describes it.
 * @typedef {object} SiteEntry
 * @property {string} kind
 * @property {string} name
 * @property {string} place
 * @property {string} origin
 * @property {string} url
 * @property {string[]} summary
 * @property {string} prose
 * @property {string} code
 */

/** @typedef {{search: (query: string) => SiteEntry[], marker: (query: string) => (word: string) => boolean}} Ranker */

(() => {
  "use strict";

  const STOP_WORDS = new Set(
    ("a an and are as at be by can do does for from how i in into is it its my of on or that the this to what " +
      "when why with you").split(" "),
  );
  // What other languages call the same thing.
  const SYNONYMS = [
    "string str", "int integer", "int number", "float double", "char character", "bool boolean",
    "list array vector", "map dict dictionary hashmap", "record struct", "trait interface typeclass",
    "lambda closure", "dir directory folder", "len length size", "delete remove", "join concat concatenate",
    "slice substring", "upper uppercase", "lower lowercase", "env environment getenv", "arg argument",
    "serve server", "regex regexp", "print println", "now current", "parse convert", "fold reduce", "insert add",
    "fmt format", "max maximum", "min minimum", "sum enum", "stdin input",
  ];
  // What a word of the query counts for, by where an entry has it.
  const WEIGHTS = { name: 10, place: 7, subject: 5, summary: 4, signature: 2.5, prose: 1.5, code: 1 };
  const SYNONYM_SHARE = 0.85;
  const PREFIX_SHARE = 0.6;
  // For a query that has all the words of a name, and for one that spells it.
  const WHOLE_NAME = 8;
  const EXACT_NAME = 12;
  // A program calls a function, and only a handler answers an operation.
  /** @type {Record<string, number>} */
  const KIND_SHARES = { op: 0.55, assoc: 0.5, ctor: 0.85, method: 0.95, const: 0.9, section: 0.85, page: 0.95 };
  /** @type {Record<string, number>} */
  const ORIGIN_SHARES = { own: 1.25, prelude: 1.1, std: 1, package: 0.85 };

  /** @type {Map<string, string>} */
  const stems = new Map();

  /**
   * One spelling for "parse", "parses", "parsed" and "parsing".
   * @type {(word: string) => string}
   */
  function stem(word) {
    let found = stems.get(word);
    if (found === undefined) {
      found = word
        .replace(/(..)ie[sd]$/, "$1y")
        .replace(/(..[^su])s$/, "$1")
        .replace(/^(.*[aeiouy].*[^e]|us)(ing|ed)$/, "$1")
        .replace(/(..)([^aeiouls])\2$/, "$1$2")
        .replace(/(...)e$/, "$1");
      stems.set(word, found);
    }
    return found;
  }

  /** @type {(text: string) => string[]} */
  const wordsOf = (text) => text.replace(/([a-z])([A-Z][a-z])/g, "$1 $2").toLowerCase().match(/[\p{L}\p{N}]+/gu) || [];
  /** @type {(text: string) => string[]} */
  const termsOf = (text) => wordsOf(text).map(stem);
  /** @type {(entry: SiteEntry) => boolean} */
  const isText = (entry) => entry.kind === "page" || entry.kind === "section";

  /**
   * How much the reader is likely to want the entry, whatever the query.
   * @param {SiteEntry} entry
   * @param {Map<string, number>} uses how often the written pages import each module
   */
  function standing(entry, uses) {
    const share = KIND_SHARES[entry.kind] || 1;
    if (isText(entry)) return share * (/^(README|docs\/(?!internals\/))/.test(entry.origin) ? 1 : 0.6);
    const module = entry.place || entry.name;
    const fame = entry.origin === "prelude" ? 1 : Math.min(1, Math.log1p(uses.get(module) || 0) / 3);
    const depth = Math.max(0, module.split("/").length - 2);
    return share * ORIGIN_SHARES[entry.origin] * (0.9 + 0.1 * fame - 0.1 * depth);
  }

  /** @type {(entry: SiteEntry) => string} */
  const ownName = ({ kind, name }) => (kind === "page" || kind === "section" ? name : name.replace(/.*[./]/, ""));

  /**
   * What each term counts for in the entry.
   * @type {(entry: SiteEntry) => Map<string, number>}
   */
  function weigh(entry) {
    /** @type {Map<string, number>} */
    const weights = new Map();
    /** @type {(text: string, weight: number) => void} */
    const add = (text, weight) => {
      for (const term of termsOf(text)) {
        // The best place decides, and each other mention adds a little.
        const known = weights.get(term);
        weights.set(term, known === undefined ? weight : known + (known < weight * 2.5 ? weight / 4 : 0.02));
      }
    };
    /** @type {(text: string, weight: number) => void} */
    const addOnce = (text, weight) => add([...new Set(wordsOf(text))].join(" "), weight);
    addOnce(ownName(entry), WEIGHTS.name);
    if (isText(entry)) {
      addOnce(entry.place, WEIGHTS.subject);
      add(entry.prose, WEIGHTS.prose);
      addOnce(entry.code, WEIGHTS.code);
      return weights;
    }
    addOnce(`${entry.place} ${entry.name.slice(0, -ownName(entry).length)}`, WEIGHTS.place);
    addOnce((/^fn [^(]*\(\w+: ([^,()]*)/.exec(entry.code) || ["", ""])[1], WEIGHTS.subject);
    addOnce(entry.summary.join(""), WEIGHTS.summary);
    if (entry.kind !== "effect") addOnce(entry.code, WEIGHTS.signature);
    addOnce(entry.prose, WEIGHTS.prose);
    return weights;
  }

  /**
   * The terms that would serve for each word of the query, with their shares.
   * @param {string} query
   * @param {Iterable<string>} vocabulary
   * @returns {Map<string, number>[]}
   */
  function understand(query, vocabulary) {
    const all = wordsOf(query);
    const telling = all.filter((word) => !STOP_WORDS.has(word));
    return [...new Set(telling.length > 0 ? telling : all)].map((word) => {
      /** @type {Map<string, number>} */
      const terms = new Map();
      // The last word may be half typed.
      if (query.toLowerCase().endsWith(word)) {
        for (const term of vocabulary) {
          if (term.startsWith(word) || (term.length > 3 && word.length - term.length < 3 && word.startsWith(term)))
            terms.set(term, PREFIX_SHARE);
        }
      }
      for (const group of SYNONYMS.map(termsOf)) {
        if (group.includes(stem(word))) group.forEach((term) => terms.set(term, SYNONYM_SHARE));
      }
      return terms.set(stem(word), 1);
    });
  }

  /** @type {(entry: SiteEntry, query: string) => number} */
  function spellingBonus(entry, query) {
    const full = isText(entry) || !entry.place ? entry.name : `${entry.place}.${entry.name}`;
    /** @type {(name: string, wanted: string) => boolean} */
    const spells = (name, wanted) =>
      name === wanted ||
      (isText(entry) ? name.startsWith(`${wanted}:`) : name.endsWith(`.${wanted}`) || name.endsWith(`/${wanted}`));
    if (spells(full, query)) return EXACT_NAME;
    return spells(full.toLowerCase(), query.toLowerCase()) ? EXACT_NAME * 0.8 : 0;
  }

  /** @type {(entries: SiteEntry[]) => Ranker} */
  function makeRanker(entries) {
    /** @type {Map<string, number>} */
    const uses = new Map();
    for (const entry of entries.filter(isText)) {
      for (const [, module] of entry.code.matchAll(/\buse ([\w/]+)/g)) uses.set(module, (uses.get(module) || 0) + 1);
    }
    const rows = entries.map((entry) => ({
      entry,
      standing: standing(entry, uses),
      name: termsOf(ownName(entry)).filter((term) => !isText(entry) || !STOP_WORDS.has(term) || term === "with"),
    }));
    /** @type {Map<string, [row: number, weight: number][]>} */
    const postings = new Map();
    entries.forEach((entry, row) => {
      for (const [term, weight] of weigh(entry)) {
        const known = postings.get(term);
        if (known) known.push([row, weight]);
        else postings.set(term, [[row, weight]]);
      }
    });
    const vocabulary = [...postings.keys()];

    /**
     * The score of each row that lacks at most `spare` of the words.
     * @type {(query: string, words: Map<string, number>[], spare: number) => number[]}
     */
    function scoreWords(query, words, spare) {
      const weights = words.map((terms) => {
        const best = new Float32Array(rows.length);
        for (const [term, share] of terms) {
          for (const [row, weight] of postings.get(term) || []) best[row] = Math.max(best[row], weight * share);
        }
        return best;
      });
      return rows.map(({ entry, name }, row) => {
        const found = weights.map((best) => best[row]).filter((weight) => weight > 0);
        if (found.length === 0 || found.length < words.length - spare) return 0;
        const named = name.reduce((sum, term) => sum + Math.max(...words.map((terms) => terms.get(term) || 0)), 0);
        const wholeness = name.length > 0 ? named / name.length : 0;
        const sum = found.reduce((a, b) => a + b) + WHOLE_NAME * wholeness ** 2 + spellingBonus(entry, query);
        return sum * (found.length / words.length);
      });
    }

    /**
     * For a query such as `|>`, which has no words.
     * @type {(query: string) => number[]}
     */
    const scoreSigns = (query) =>
      entries.map(
        ({ name, prose, code }) =>
          (name.includes(query) ? WEIGHTS.name : 0) +
          WEIGHTS.prose * Math.log(prose.split(query).length) +
          (code.includes(query) ? WEIGHTS.code / 2 : 0),
      );

    return {
      search(typed) {
        const query = typed.trim();
        if (query === "") return [];
        const words = understand(typed, vocabulary);
        let scores = words.length > 0 ? scoreWords(query, words, Math.floor(words.length / 3)) : scoreSigns(query);
        if (words.length > 1 && !scores.some((score) => score > 0)) scores = scoreWords(query, words, words.length / 2);
        return rows
          .map(({ entry, standing }, row) => ({ entry, score: scores[row] * standing }))
          .filter(({ score }) => score > 0)
          .sort((a, b) => b.score - a.score)
          .map(({ entry }) => entry);
      },
      marker(query) {
        const words = understand(query, vocabulary);
        return (word) => termsOf(word).some((term) => words.some((terms) => terms.has(term)));
      },
    };
  }

  Reflect.set(window, "makeDawnRanker", makeRanker);
})();
