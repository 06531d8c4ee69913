// `dawnc serve` adds this to each page. It reloads the page after an edit, and shows errors in a panel.
{
  /** @typedef {{mark: string, version: string, building: boolean, errors: string}} State */

  const RETRY_MILLISECONDS = 500;
  const MOST_FAILURES = 20;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const stateUrl = new URL("state", script.src);
  const loadedVersion = script.dataset.version;
  script.remove();

  /**
   * The page's own styles do not reach it.
   * @param {string} tag
   * @param {string} style
   * @param {...(Node | string)} kids
   */
  const styled = (tag, style, ...kids) => {
    const element = document.createElement(tag);
    element.style.cssText = `all: revert; box-sizing: border-box; ${style}`;
    element.append(...kids);
    return element;
  };

  const OVER_PAGE = "position: fixed; z-index: 2147483647; font: 14px/1.4 system-ui, sans-serif;";
  const DARK = "color: #f2f0ee; background: #211d1d; color-scheme: dark;";
  const heading = styled("strong", "color: #ff9d94");
  const close = styled("button", "font: inherit; padding: 6px 12px; cursor: pointer", "Close");
  const text = styled("pre", "margin: 0; padding: 0 12px 12px; overflow: auto; font: 13px/1.4 monospace");
  const bar = styled("div", "display: flex; justify-content: space-between; align-items: center; padding: 8px 12px");
  bar.append(heading, close);
  const panel = styled(
    "div",
    `${OVER_PAGE} ${DARK} inset: auto 0 0; max-height: 60vh; display: flex; flex-direction: column;
     border-top: 4px solid #e5484d; direction: ltr; text-align: left`,
    bar,
    text,
  );
  panel.id = "dawn-errors";
  panel.setAttribute("role", "alert");
  text.tabIndex = 0;
  close.addEventListener("click", () => {
    failures.clear();
    panel.remove();
  });
  const badge = styled(
    "div",
    `${OVER_PAGE} ${DARK} top: 8px; right: 8px; padding: 4px 10px; border-radius: 4px; pointer-events: none`,
    "Building…",
  );

  let buildErrors = "";
  /** @type {Set<string>} */
  const failures = new Set();

  /**
   * Sentences wrap. An excerpt does not, as its marks must stay under the words that they mean.
   * @param {string} line
   */
  const lineOf = (line) => styled("span", `white-space: ${/^ *\d* \|/.test(line) ? "pre" : "pre-wrap"}`, line, "\n");

  const showPanel = () => {
    const message = buildErrors.trimEnd() || [...failures].join("\n\n");
    heading.textContent = buildErrors ? "The build failed" : "The app failed";
    text.replaceChildren(...message.split("\n").map(lineOf));
    if (!message) panel.remove();
    else if (!panel.isConnected) document.body.append(panel);
  };

  /** @param {string} failure */
  const showFailure = (failure) => {
    if (failures.has(failure) || failures.size === MOST_FAILURES) return;
    failures.add(failure);
    showPanel();
  };

  addEventListener(
    "dawn-error",
    (event) => {
      const { kind, error } = /** @type {CustomEvent} */ (event).detail;
      showFailure(`${kind}: ${error}`);
    },
    { capture: true },
  );
  addEventListener("unhandledrejection", (event) => showFailure(String(event.reason)));
  addEventListener(
    "error",
    (event) => {
      if (event.target instanceof HTMLScriptElement) {
        showFailure(`cannot load ${event.target.src || "a module that the page imports"}`);
      } else if (event.error) {
        showFailure(String(event.error));
      }
    },
    { capture: true },
  );

  let shownMark = "";

  /** @param {State} state */
  const follow = (state) => {
    if (state.mark === shownMark) return;
    shownMark = state.mark;
    if (state.version !== loadedVersion) return location.reload();
    if (state.building) document.body.append(badge);
    else badge.remove();
    buildErrors = state.errors;
    showPanel();
  };

  /**
   * It waits for a state other than the known one, and for a server that was stopped to come back.
   * @param {string} known
   * @returns {Promise<State>}
   */
  const nextState = async (known) => {
    for (;;) {
      try {
        return await (await fetch(`${stateUrl}?known=${known}`)).json();
      } catch (_) {
        badge.remove();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  };

  // A browser has six connections to a host. So only the tab with the lock keeps one waiting, and tells the others.
  const tabs = new BroadcastChannel("dawnc serve");
  tabs.addEventListener("message", (event) => follow(event.data));
  nextState("").then((state) => shownMark || follow(state));
  navigator.locks.request("dawnc serve", async () => {
    for (let known = ""; ; ) {
      const state = await nextState(known);
      known = state.mark;
      tabs.postMessage(state);
      follow(state);
    }
  });
}
