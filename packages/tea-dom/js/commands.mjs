// Does what a reply's `asks` say. The modules in src/ make them, and name their fields.
import { showAddress } from "./history.mjs";
import { isScript } from "./urls.mjs";

/**
 * @typedef {import("./reactor.mjs").Fields} Fields
 * @typedef {object} Page
 * @property {Element} container
 * @property {Window & typeof globalThis} view
 * @property {import("./lifetime.mjs").Lifetime} lifetime
 * @property {Record<string, (value: any) => unknown>} ports
 * @typedef {Fields | void} Answer
 * @typedef {(page: Page, given: Record<string, string>, fields: Fields) => Answer | Promise<Answer>} Command
 */

const HEADER = "header:";

/** @type {(page: Page, id: string) => HTMLInputElement} */
function elementWith({ container, view }, id) {
  // Another application on the page may use the same id.
  const found = container.querySelector(`[id="${view.CSS.escape(id)}"]`) || view.document.getElementById(id);
  if (!found) throw new Error(`no element has the id "${id}"`);
  return /** @type {HTMLInputElement} */ (found);
}

/** @type {Command} */
async function http({ lifetime }, { method, url, body, timeout }, fields) {
  const headers = new Headers();
  for (const [name, value] of fields) if (name.startsWith(HEADER)) headers.append(name.slice(HEADER.length), value);
  const control = new AbortController();
  const request = lifetime.part();
  request.onEnd(() => control.abort());
  request.at(performance.now() + Number(timeout), () => request.end());
  try {
    const response = await fetch(url, { method, headers, body: body || undefined, signal: control.signal });
    /** @type {Fields} */
    const answer = [["status", String(response.status)]];
    response.headers.forEach((value, name) => answer.push([HEADER + name, value]));
    return [...answer, ["body", await response.text()]];
  } catch (thrown) {
    throw control.signal.aborted ? new Error("timeout") : thrown;
  } finally {
    request.end();
  }
}

/** @type {Record<string, Command>} Each gives its answer's fields, or throws. */
const COMMANDS = {
  http,
  after: ({ lifetime }, { ms }) => new Promise((done) => lifetime.at(performance.now() + Number(ms), done)),
  now: () => [["ms", String(Date.now())]],
  load({ view }, { key }) {
    const value = view.localStorage.getItem(key);
    return value === null ? [] : [["value", value]];
  },
  save: ({ view }, { key, value }) => view.localStorage.setItem(key, value),
  remove: ({ view }, { key }) => view.localStorage.removeItem(key),
  push: ({ view }, { url }) => showAddress(view, url, false),
  replace: ({ view }, { url }) => showAddress(view, url, true),
  back({ view }, { steps }) {
    // To go nowhere would load the page again.
    if (Number(steps) !== 0) view.history.go(-steps);
  },
  leave({ view }, { url }) {
    if (isScript("a", url)) throw new Error("the URL is a script");
    view.location.assign(url);
  },
  title({ view }, { text }) {
    view.document.title = text;
  },
  focus(page, { id, selecting }) {
    const element = elementWith(page, id);
    element.focus();
    if (selecting === "true" && element.select) element.select();
  },
  blur({ container }) {
    const focused = /** @type {HTMLElement | null} */ (container.querySelector(":focus"));
    if (focused) focused.blur();
  },
  reveal: (page, { id }) => elementWith(page, id).scrollIntoView({ block: "nearest", inline: "nearest" }),
  async port({ ports }, { name, json }) {
    if (!Object.keys(ports).includes(name)) throw new Error(`the page has no port "${name}"`);
    await ports[name](JSON.parse(json));
  },
};

/**
 * What needs no waiting ends before this returns, so that a page can show its stored data in its first frame.
 * @param {Page} page
 * @param {import("./reactor.mjs").Ask} ask
 * @param {(answer: Fields) => void} succeed
 * @param {(reason: string) => void} fail
 */
export function perform(page, { kind, fields }, succeed, fail) {
  /** @param {any} thrown */
  const report = (thrown) => fail(thrown instanceof Object ? thrown.message : String(thrown));
  if (!Object.keys(COMMANDS).includes(kind)) return fail("this host has no such command");
  let answer;
  try {
    answer = COMMANDS[kind](page, Object.fromEntries(fields), fields);
  } catch (thrown) {
    return report(thrown);
  }
  if (answer instanceof Promise) answer.then((late) => succeed(late || []), report);
  else succeed(answer || []);
}
