// The search box: a list of results under it, which the keys move through.
(() => {
  "use strict";

  // More are added as the reader comes to the end of them.
  const BATCH = 40;
  const EXCERPT_WORDS = 26;
  const top = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /** @type {(selector: string) => HTMLElement} */
  const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const box = /** @type {HTMLInputElement} */ (find(".search input"));
  const panel = find(".search .found");
  const status = find(".search [role=status]");
  const list = find(".search [role=listbox]");

  /** @type {Ranker | undefined} */
  let ranker;
  /** @type {SiteEntry[]} */
  let found = [];
  let chosen = 0;

  /** @type {() => Ranker} */
  function loadRanker() {
    /** @type {[string, string, string, string, string, string[], string, string][]} */
    const rows = Reflect.get(window, "DAWN_ENTRIES");
    return Reflect.get(window, "makeDawnRanker")(
      rows.map(([kind, name, place, origin, url, summary, prose, code]) => (
        { kind, name, place, origin, url, summary, prose, code }
      )),
    );
  }
  /** @type {() => Ranker} */
  const getRanker = () => ranker || (ranker = loadRanker());

  /** @type {(tag: string, className: string, ...content: (string | Node)[]) => HTMLElement} */
  function element(tag, className, ...content) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...content);
    return made;
  }

  /**
   * An entry's summary, or else its words around the first that was sought.
   * @type {(entry: SiteEntry, isSought: (word: string) => boolean) => (string | Node)[]}
   */
  function excerpt({ summary, prose }, isSought) {
    if (summary.length > 0) return summary.map((part, i) => (i % 2 ? element("code", "", part) : part));
    const words = prose.split(" ");
    const first = words.findIndex(isSought);
    const from = first < EXCERPT_WORDS / 2 ? 0 : first - 4;
    const shown = words.slice(from, from + EXCERPT_WORDS);
    return [
      from > 0 ? "… " : "",
      ...shown.flatMap((word) => [isSought(word) ? element("mark", "", word) : word, " "]),
      from + shown.length < words.length ? "…" : "",
    ];
  }

  /** @type {(entry: SiteEntry) => HTMLElement} */
  function title({ kind, name, place }) {
    const isText = kind === "page" || kind === "section";
    const before = place && place !== "prelude" ? element("span", "place", place, isText ? " › " : ".") : "";
    return element("span", isText ? "title" : "title name", before, name);
  }

  /** @type {() => void} */
  function addBatch() {
    const isSought = getRanker().marker(box.value);
    for (const entry of found.slice(list.children.length, list.children.length + BATCH)) {
      const kind = element("span", "kind", entry.kind);
      const option = element("a", "", title(entry), kind, element("span", "excerpt", ...excerpt(entry, isSought)));
      option.id = `site:result-${list.children.length}`;
      option.tabIndex = -1;
      option.setAttribute("href", new URL(entry.url, top).href);
      option.setAttribute("role", "option");
      option.setAttribute("aria-selected", "false");
      option.setAttribute("aria-posinset", `${list.children.length + 1}`);
      option.setAttribute("aria-setsize", `${found.length}`);
      list.append(option);
    }
  }

  /** @type {(index: number) => void} */
  function choose(index) {
    if (index < 0 || index >= found.length) return;
    if (index >= list.children.length) addBatch();
    list.children[chosen].setAttribute("aria-selected", "false");
    chosen = index;
    const option = /** @type {HTMLElement} */ (list.children[chosen]);
    option.setAttribute("aria-selected", "true");
    box.setAttribute("aria-activedescendant", option.id);
    // Not scrollIntoView, which may move the page too.
    const bottom = option.offsetTop + option.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(option.offsetTop, Math.max(list.scrollTop, bottom));
  }

  /** @type {(isOpen: boolean) => void} */
  function setOpen(isOpen) {
    panel.hidden = !isOpen;
    box.setAttribute("aria-expanded", `${isOpen}`);
    box.removeAttribute("aria-activedescendant");
  }

  /** @type {() => void} */
  function show() {
    found = getRanker().search(box.value);
    setOpen(box.value.trim() !== "");
    status.textContent = ["Nothing matches.", "1 result"][found.length] || `${found.length} results`;
    list.textContent = "";
    chosen = 0;
    choose(0);
  }

  /** @type {() => void} */
  function leave() {
    box.value = "";
    setOpen(false);
    box.blur();
  }

  box.addEventListener("input", show);
  box.addEventListener("focus", show);
  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") leave();
    else if (panel.hidden) return;
    else if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter" && found.length > 0) /** @type {HTMLElement} */ (list.children[chosen]).click();
    else return;
    event.preventDefault();
  });
  box.addEventListener("blur", () => setOpen(false));
  // The box keeps the focus, so that the list is still there for the click.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  list.tabIndex = -1;
  list.addEventListener("click", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) leave();
  });
  list.addEventListener("scroll", () => {
    if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) addBatch();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === box || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault();
    box.focus({ preventScroll: true });
    box.select();
  });
})();
