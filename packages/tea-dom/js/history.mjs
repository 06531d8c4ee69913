// The address bar, which all the applications on a page share.

/** The browser has no event for a change that the page itself makes. */
const CHANGED = "dawn-address";
export const ADDRESS_EVENTS = [CHANGED, "popstate", "hashchange"];

/**
 * Throws for a URL of another site.
 * @param {Window & typeof globalThis} view
 * @param {string} url
 * @param {boolean} replaces
 */
export function showAddress(view, url, replaces) {
  // Not against a `base`, so that `#part` and `?query` stay on this page.
  const { href } = new URL(url, /^[#?]|^$/.test(url) ? view.location.href : view.document.baseURI);
  if (href === view.location.href) return;
  view.history[replaces ? "replaceState" : "pushState"](null, "", href);
  view.dispatchEvent(new view.Event(CHANGED));
}

/**
 * Makes a plain click on a `navigation.link` change the address, and load nothing.
 * @param {Window & typeof globalThis} view
 * @param {MouseEvent} click
 */
export function followLink(view, click) {
  // The click's turn may have taken the link out of the view.
  const path = /** @type {HTMLAnchorElement[]} */ (click.composedPath());
  const link = path.find((node) => node.localName === "a" && node.hasAttribute("data-dawn-link"));
  if (!link || click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  if (link.origin !== view.location.origin || link.target || link.hasAttribute("download")) return;
  click.preventDefault();
  const page = view.location.pathname;
  showAddress(view, link.getAttribute("href") || "", false);
  const section = view.document.getElementById(link.hash.slice(1));
  if (section) section.scrollIntoView();
  else if (view.location.pathname !== page) view.scrollTo(0, 0);
}
