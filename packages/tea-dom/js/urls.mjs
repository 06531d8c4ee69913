// Keeps text from becoming a script by way of a URL. src/urls.dawn does the same for `to_html`.

const URL_PROPS = /^(href|xlink:href|src|action|formaction|data)$/i;
// SVG's animations can give these values to an `href`.
const ANIMATED_PROPS = /^(from|to|by|values)$/i;
const ANIMATION_TAGS = /^(set|animate)$/i;
// These show a document as a picture, which runs none of its scripts.
const PICTURE_TAGS = /^(img|image|source|link)$/i;
const BLOCKED = "about:blank#blocked";
const TRUSTED = "trusted:";

/**
 * @param {string} tag of the element that is to load it
 * @param {string} url
 */
export function isScript(tag, url) {
  // A browser drops tabs and line ends anywhere, and blanks and control characters at the start.
  const seen = url.replace(/[\t\n\r]/g, "").replace(/^[\0- ]+/, "");
  if (/^javascript:/i.test(seen)) return true;
  if (!/^data:/i.test(seen) || PICTURE_TAGS.test(tag)) return false;
  return /^script$/i.test(tag) || /^[^,;]*(html|[/+]xml|\/xsl|multipart)/i.test(seen);
}

/** @param {string} prop */
export const attributeName = (prop) => (prop.startsWith(TRUSTED) ? prop.slice(TRUSTED.length) : prop);

/** @type {(tag: string, prop: string, value: string) => string} */
export function attributeValue(tag, prop, value) {
  // It is a whole page, with the scripts and the origin of this one.
  if (prop.length === 6 && prop.toLowerCase() === "srcdoc") return BLOCKED;
  if (!value.includes(":")) return value;
  const isAnimated = ANIMATION_TAGS.test(tag) && ANIMATED_PROPS.test(prop);
  const urls = isAnimated ? value.split(";") : URL_PROPS.test(prop) ? [value] : [];
  return urls.some((url) => isScript(tag, url)) ? BLOCKED : value;
}
