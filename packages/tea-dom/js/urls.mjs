// Keeps text from becoming a script by way of a URL. src/urls.dawn does the same for `to_html`.

const URL_PROPS = /^(href|xlink:href|src|action|formaction|data)$/i;
const TRUSTED = "trusted:";

/** @param {string} url */
function isScript(url) {
  // A browser drops tabs and line ends anywhere, and blanks and control characters at the start.
  return /^[\0- ]*javascript:/i.test(url.replace(/[\t\n\r]/g, ""));
}

/**
 * @param {[string, string]} prop
 * @returns {[string, string]} the attribute for it
 */
export function withoutScriptUrl([name, value]) {
  if (name.startsWith(TRUSTED)) return [name.slice(TRUSTED.length), value];
  return [name, URL_PROPS.test(name) && isScript(value) ? "about:blank#blocked" : value];
}
