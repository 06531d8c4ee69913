// The address bar, which all the applications on a page share.

/** The browser has no event for a change that the page itself makes. */
const CHANGED = "dawn-address";
export const ADDRESS_EVENTS = [CHANGED, "popstate", "hashchange"];
export const LINK_PROP = "data-dawn-link";

/**
 * @param {Document} page
 * @returns {string} the path at which the application's own paths start, with no slash at its end
 */
function rootOf(page) {
  return page.head && page.head.querySelector("base[href]") ? new URL(".", page.baseURI).pathname.slice(0, -1) : "";
}

/** @type {(page: Document, url: string) => string} */
export const underRoot = (page, url) => (/^\/(?![/\\])/.test(url) ? rootOf(page) + url : url);

/**
 * @param {Window} view
 * @returns {string} its address, as the application is told it
 */
export function addressOf({ document, location }) {
  const root = rootOf(document);
  const isUnder = root !== "" && `${location.pathname}/`.startsWith(`${root}/`);
  if (!isUnder) return location.href;
  return location.origin + location.pathname.slice(root.length) + location.search + location.hash;
}

/**
 * Throws for a URL of another site.
 * @param {Window & typeof globalThis} view
 * @param {string} url
 * @param {boolean} replaces
 */
export function showAddress(view, url, replaces) {
  // Not against a `base`, so that `#part` and `?query` stay on this page.
  const base = /^[#?]|^$/.test(url) ? view.location.href : view.document.baseURI;
  const { href } = new URL(underRoot(view.document, url), base);
  if (href === view.location.href) return;
  view.history[replaces ? "replaceState" : "pushState"](null, "", href);
  view.dispatchEvent(new view.Event(CHANGED));
}

/**
 * Makes a plain click on a `navigation.link` change the address, and load nothing.
 * @param {Window & typeof globalThis} view
 * @param {MouseEvent} click
 * @returns {(() => void) | undefined} scrolls as a new page would, once the view has followed
 */
export function followLink(view, click) {
  // The click's turn may have taken the link out of the view.
  const path = /** @type {HTMLAnchorElement[]} */ (click.composedPath());
  const link = path.find((node) => node.localName === "a" && node.hasAttribute(LINK_PROP));
  if (!link || click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  if (link.origin !== view.location.origin || link.target || link.hasAttribute("download")) return;
  click.preventDefault();
  const page = view.location.pathname;
  showAddress(view, link.getAttribute(LINK_PROP) || "", false);
  const fragment = view.location.hash.slice(1);
  return () => {
    // This decodes as a browser does, where `decodeURIComponent` would throw.
    const id = new URLSearchParams(`id=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get("id");
    const section = view.document.getElementById(id || "");
    if (section) section.scrollIntoView();
    else if (view.location.pathname !== page) view.scrollTo(0, 0);
  };
}
