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
    "lambda closure", "dir directory folder", "len length", "delete remove", "join concat concatenate",
    "slice substring", "upper uppercase", "lower lowercase", "env environment getenv", "arg argument",
    "serve server", "regex regexp", "print println", "now current", "parse convert", "fold reduce", "insert add",
    "fmt format", "max maximum", "min minimum", "stdin input", "error failure", "enum constructor",
    "mutable var", "parallel par", "debug debugger gdb", "dependency package",
  ];
  // What a word of the query counts for, by where an entry has it.
  const WEIGHTS = { name: 10, place: 7, subject: 5, summary: 4, signature: 2.5, prose: 1.5, code: 1 };
  // The same for a term that only stands in for the word, and for an entry that lacks a word.
  const SHARES = { synonym: 0.85, prefix: 0.6, typo: 0.6, partial: 0.7 };
  // For a query that has all the words of a name, that spells it, and that is quoted word for word.
  const BONUSES = { whole: 8, exact: 12, quoted: 3 };
  // A program calls a function, and only a handler answers an operation.
  /** @type {Record<string, number>} */
  const KIND_SHARES = { op: 0.55, assoc: 0.5, ctor: 0.7, method: 0.95, const: 0.9, section: 0.85, page: 0.95 };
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
        .replace(/^(.*[aeiouy].*[^e])(ing|ed)$/, "$1")
        .replace(/(..)([^aeiouls\d])\2$/, "$1$2")
        .replace(/(...)e$/, "$1");
      stems.set(word, found);
    }
    return found;
  }

  /** @type {(text: string) => string[]} */
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) || [];
  /** @type {(name: string) => string} */
  const spaced = (name) => name.replace(/([a-z])([A-Z][a-z])/g, "$1 $2");
  /** @type {(text: string) => string[]} */
  const termsOf = (text) => wordsOf(spaced(text)).map(stem);
  /** @type {(numbers: number[]) => number} */
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  /** @type {(entry: SiteEntry) => boolean} */
  const isText = (entry) => entry.kind === "page" || entry.kind === "section";
  /** @type {(entry: SiteEntry) => string} */
  const ownName = (entry) => (isText(entry) ? entry.name : entry.name.replace(/.*[./]/, ""));

  /**
   * Whether one letter more, one less, another one or a swap of two turns `a` into `b`.
   * @type {(a: string, b: string) => boolean}
   */
  function isOneSlipFrom(a, b) {
    let i = 0;
    while (i < a.length && a[i] === b[i]) ++i;
    const [x, y] = [a.slice(i), b.slice(i)];
    return x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1) || x[1] + x[0] + x.slice(2) === y;
  }

  /**
   * How much the reader is likely to want the entry, whatever the query.
   * @param {SiteEntry} entry
   * @param {Map<string, number>} uses how often the written pages import each module
   */
  function standingOf(entry, uses) {
    const share = KIND_SHARES[entry.kind] || 1;
    if (entry.origin === "CHANGELOG.md") return share * 0.35;
    if (isText(entry)) return share * (/^(README|docs\/(?!internals\/))/.test(entry.origin) ? 1 : 0.5);
    const module = entry.place || entry.name;
    // Pages that import little say nothing of what is everyday.
    const isKnown = /own|prelude/.test(entry.origin) || uses.size < 20;
    const fame = isKnown ? 1 : Math.min(1, Math.log1p(uses.get(module) || 0) / 2.5);
    const depth = entry.origin === "own" ? 0 : Math.min(1, Math.max(0, module.split("/").length - 2));
    return share * ORIGIN_SHARES[entry.origin] * (0.8 + 0.2 * fame - 0.1 * depth);
  }

  /**
   * What each term counts for in the entry. The best place decides, and each other mention adds a little.
   * @param {SiteEntry} entry
   * @param {Map<string, string>} effects the summary of each, which says what a function that has it is about
   */
  function weigh(entry, effects) {
    /** @type {Map<string, number>} */
    const weights = new Map();
    /** @type {(terms: Iterable<string>, weight: number) => void} */
    const add = (terms, weight) => {
      for (const term of terms) {
        const known = weights.get(term);
        weights.set(term, known === undefined ? weight : known + (known < weight * 2.5 ? weight / 4 : 0.02));
      }
    };
    /** @type {(text: string, weight: number) => void} */
    const addOnce = (text, weight) => add(new Set(termsOf(text)), weight);
    addOnce(ownName(entry), WEIGHTS.name);
    if (isText(entry)) {
      addOnce(entry.place, WEIGHTS.subject);
      add(termsOf(entry.prose), WEIGHTS.prose);
      addOnce(entry.code, WEIGHTS.code);
      return weights;
    }
    addOnce(`${entry.place} ${entry.name.slice(0, -ownName(entry).length)}`, WEIGHTS.place);
    const subject = (/^fn [^(]*\(\w+: ([^,()]*)/.exec(entry.code) || ["", ""])[1];
    // Such as `len` and `to_string`, which take any of these.
    const isGeneric = entry.origin === "prelude" && subject.length === 1;
    addOnce(isGeneric ? "Int Float String List Map Set" : subject, isGeneric ? WEIGHTS.signature : WEIGHTS.subject);
    addOnce(entry.summary.join(""), WEIGHTS.summary);
    const performed = (/ !(\w+)$/.exec(entry.code) || ["", ""])[1];
    if (entry.kind !== "effect") addOnce(`${entry.code} ${effects.get(performed) || ""}`, WEIGHTS.signature);
    addOnce(entry.prose, WEIGHTS.prose);
    return weights;
  }

  /**
   * The terms that would serve for each word of the query that matters, with their shares.
   * @param {string} query
   * @param {string[]} vocabulary
   * @returns {Map<string, number>[]}
   */
  function understand(query, vocabulary) {
    const all = wordsOf(spaced(query));
    const telling = all.filter((word) => !STOP_WORDS.has(word) && word.length > 1);
    return [...new Set(telling.length > 0 ? telling : all)].map((word) => {
      /** @type {Map<string, number>} */
      const terms = new Map();
      /** @type {(share: number, fits: (term: string) => boolean) => void} */
      const admit = (share, fits) => vocabulary.filter(fits).forEach((term) => terms.set(term, share));
      const isKnown = vocabulary.includes(stem(word));
      // The last word may be half typed, even into an ending that stems lack.
      if (query.toLowerCase().endsWith(word))
        admit(SHARES.prefix, (term) => term.startsWith(word) || (!isKnown && stem(`${word}g`) === term));
      for (const group of SYNONYMS.map(termsOf)) {
        if (group.includes(stem(word))) group.forEach((term) => terms.set(term, SHARES.synonym));
      }
      if (!isKnown && terms.size === 0 && /^\D{4,}$/.test(word))
        admit(SHARES.typo, (term) => isOneSlipFrom(stem(word), term));
      return terms.set(stem(word), 1);
    });
  }

  /** @type {(entry: SiteEntry, query: string) => number} */
  function spellingBonus(entry, query) {
    if (isText(entry)) {
      // Several words ask for a function before a heading that has them, and so spell no title.
      if (query.includes(" ")) return `${entry.prose} ${entry.code}`.includes(query) ? BONUSES.quoted : 0;
      // "E0501" spells "E0501: Undeclared effect".
      return termsOf(entry.name.split(": ")[0]).join() === termsOf(query).join() ? BONUSES.exact : 0;
    }
    const full = entry.place ? `${entry.place}.${entry.name}` : entry.name;
    /** @type {(name: string, wanted: string) => boolean} */
    const spells = (name, wanted) => name === wanted || name.endsWith(`.${wanted}`) || name.endsWith(`/${wanted}`);
    if (spells(full, query)) return BONUSES.exact;
    return spells(full.toLowerCase(), query.toLowerCase()) ? BONUSES.exact * 0.8 : 0;
  }

  /**
   * For a query such as `|>`, which has no words.
   * @type {(entry: SiteEntry, query: string) => number}
   */
  function scoreSigns({ name, prose, code }, query) {
    /** @type {(text: string) => number} */
    const countAlone = (text) => text.split(/[ ,]/).filter((word) => word === query).length;
    if (!`${name} ${prose} ${code}`.includes(query)) return 0;
    return WEIGHTS.name * countAlone(name) + WEIGHTS.summary * Math.log1p(countAlone(prose)) + WEIGHTS.code;
  }

  /** @type {(entries: SiteEntry[]) => Ranker} */
  function makeRanker(entries) {
    /** @type {Map<string, number>} */
    const uses = new Map();
    for (const entry of entries.filter(isText)) {
      for (const [, module] of entry.code.matchAll(/\buse ([\w/]+)/g)) uses.set(module, (uses.get(module) || 0) + 1);
    }
    const effects = new Map(
      entries.filter(({ kind }) => kind === "effect").map(({ name, summary }) => [name, summary.join("")]),
    );
    const standings = entries.map((entry) => standingOf(entry, uses));
    const names = entries.map((entry) => termsOf(ownName(entry)));
    /** @type {Map<string, {rows: number[], weights: number[]}>} */
    const postings = new Map();
    entries.forEach((entry, row) =>
      weigh(entry, effects).forEach((weight, term) => {
        let known = postings.get(term);
        if (!known) postings.set(term, (known = { rows: [], weights: [] }));
        known.rows.push(row);
        known.weights.push(weight);
      }),
    );
    const vocabulary = [...postings.keys()];

    /**
     * What one word of the query counts for in each entry.
     * @type {(terms: Map<string, number>) => Float32Array}
     */
    function weightsOfWord(terms) {
      const best = new Float32Array(entries.length);
      for (const [term, share] of terms) {
        const { rows, weights } = postings.get(term) || { rows: [], weights: [] };
        rows.forEach((row, i) => (best[row] = Math.max(best[row], weights[i] * share)));
      }
      return best;
    }

    /**
     * An entry may lack `spare` of the words, and one more if the query has all of its name. The rarer a word
     * that it lacks, the more it loses.
     * @type {(query: string, words: Map<string, number>[], spare: number) => number[]}
     */
    function scoreWords(query, words, spare) {
      const weights = words.map(weightsOfWord);
      const rarities = weights.map((best) => Math.log(1 + entries.length / (1 + best.filter(Boolean).length)) ** 2);
      const typed = new Set(termsOf(query));
      const phrase = ` ${termsOf(query).join(" ")} `;
      /** @type {(term: string) => number} */
      const shareOf = (term) => (typed.has(term) ? 1 : Math.max(...words.map((terms) => terms.get(term) || 0)));
      return entries.map((entry, row) => {
        const found = weights.map((best) => best[row]).filter((weight) => weight > 0);
        if (found.length === 0) return 0;
        const name = names[row].filter((term) => typed.has(term) || !isText(entry) || !STOP_WORDS.has(term));
        const wholeness = sum(name.map(shareOf)) / Math.max(name.length, 1);
        if (words.length - found.length > spare + (wholeness >= SHARES.synonym ? 1 : 0)) return 0;
        const isInOrder = !isText(entry) && name.length > 1 && phrase.includes(` ${name.join(" ")} `);
        const named = BONUSES.whole * wholeness ** 2 + (isInOrder ? BONUSES.quoted : 0) + spellingBonus(entry, query);
        const kept = sum(rarities.filter((_, word) => weights[word][row] > 0)) / sum(rarities);
        // "string to int" does not ask for `to_string`.
        const isBackwards = !isInOrder && typed.has("to") && name[0] === "to";
        return (sum(found) + named) * (kept < 1 || isBackwards ? kept * SHARES.partial : 1);
      });
    }

    /** @type {(typed: string) => number[]} */
    function score(typed) {
      const query = typed.trim();
      const words = understand(typed, vocabulary);
      if (words.length === 0) return entries.map((entry) => (query === "" ? 0 : scoreSigns(entry, query)));
      const scores = scoreWords(query, words, Math.floor(words.length / 3));
      return scores.some((one) => one > 0) ? scores : scoreWords(query, words, words.length / 2);
    }

    return {
      search: (query) =>
        score(query)
          .map((points, row) => ({ row, points: points * standings[row] }))
          .filter(({ points }) => points > 0)
          .sort((a, b) => b.points - a.points)
          .map(({ row }) => entries[row]),
      marker(query) {
        const words = understand(query, vocabulary);
        return (word) => word === query || termsOf(word).some((term) => words.some((terms) => terms.has(term)));
      },
    };
  }

  Reflect.set(window, "makeDawnRanker", makeRanker);
})();
