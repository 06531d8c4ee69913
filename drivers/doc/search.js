// The search box of a site that `doc --html` writes. It is no module, as a
// browser loads none from a file.
(() => {
  "use strict";

  /** @typedef {[name: string, module: string, url: string, summary: string]} Entry */

  const MOST_RESULTS = 100;
  /** @type {Entry[]} */
  const entries = Reflect.get(window, "DAWN_ENTRIES");
  const box = /** @type {HTMLInputElement} */ (document.getElementById("search"));
  const results = /** @type {HTMLElement} */ (document.getElementById("results"));
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));

  /** @type {(entry: Entry) => string} */
  const fullName = ([name, module]) => (module ? `${module}.${name}` : name);

  /**
   * Lower is better, and -1 is no match.
   * @param {Entry} entry
   * @param {string} query
   * @returns {number}
   */
  function rank(entry, query) {
    const full = fullName(entry).toLowerCase();
    const all = `${full} ${entry[3].toLowerCase()}`;
    return [
      full === query || full.endsWith(`.${query}`) || full.endsWith(`/${query}`),
      entry[0].toLowerCase().startsWith(query),
      full.includes(query),
      query.split(/\s+/).every((word) => all.includes(word)),
    ].indexOf(true);
  }

  /** @type {(entry: Entry) => HTMLElement} */
  function row(entry) {
    const link = document.createElement("a");
    link.href = entry[2];
    link.textContent = fullName(entry);
    const item = document.createElement("li");
    item.append(link, ` ${entry[3]}`);
    return item;
  }

  /** @type {() => void} */
  function show() {
    const query = box.value.trim().toLowerCase();
    const found = entries
      .map((entry) => ({ entry, place: rank(entry, query) }))
      .filter(({ place }) => place >= 0)
      .sort((a, b) => a.place - b.place)
      .slice(0, MOST_RESULTS);
    results.textContent = found.length > 0 ? "" : "Nothing matches.";
    results.append(...found.map(({ entry }) => row(entry)));
    results.hidden = query === "";
    main.hidden = query !== "";
  }

  /** @type {() => void} */
  function close() {
    box.value = "";
    show();
  }

  box.addEventListener("input", show);
  box.addEventListener("keydown", (event) => {
    const first = results.querySelector("a");
    if (event.key === "Enter" && !results.hidden && first) first.click();
    if (event.key === "Escape") close();
  });
  // A result may be on this very page, which must be in sight to scroll.
  results.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLAnchorElement)) return;
    results.hidden = true;
    main.hidden = false;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box) return;
    event.preventDefault();
    box.select();
  });
})();
