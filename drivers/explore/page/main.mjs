// Joins the page's parts: the files, the editor, the pipeline and Run.
import "./colours.mjs";
import { byId, controlById, element, messageOf, showNotice } from "./dom.mjs";
import { Files } from "./files.mjs";
import { Lights } from "./lights.mjs";
import { ListingView } from "./listing_view.mjs";
import { Pipeline } from "./pipeline.mjs";
import { Problems } from "./problems.mjs";
import { Runner } from "./runner.mjs";
import { makeSourceEditor } from "./source_editor.mjs";

/** @typedef {import("./files.mjs").SourceFile} SourceFile */

const files = new Files();
const editor = makeSourceEditor();
const sourceLights = new Lights(editor);
const listing = new ListingView((place) => noticing(lightFromListing(place)));
const pipeline = new Pipeline(listing, lightFromSource);
const problems = new Problems((file, position) => noticing(goTo(file, position)));
const runner = new Runner();

/** @type {SourceFile | undefined} In the editor. */
let current;
/** @type {SourceFile | undefined} The same, or else the one that is being fetched. */
let wanted;
/** @type {[string, number] | undefined} The source line whose instructions are lit. */
let litLine;
let isUpdateDue = false;

/** @param {Promise<unknown>} work */
function noticing(work) {
  work.catch((error) => showNotice(messageOf(error)));
}

function showPicker() {
  /** @type {(label: string, members: SourceFile[]) => HTMLElement[]} */
  const group = (label, members) => {
    const options = members.map((file) => {
      const text = (file.example?.title ?? file.name) + (file.draft === null ? "" : " (edited)");
      return new Option(text, file.key, false, file === current);
    });
    return options.length > 0 ? [element("optgroup", { label }, ...options)] : [];
  };
  const gone = current === undefined || files.all.includes(current) ? [] : [current];
  byId("picker").replaceChildren(
    ...group("Your files", files.own),
    ...group("Gone", gone),
    ...group("Examples", files.examples),
  );
  controlById("revert").disabled = current?.draft === null;
  showNotice(current ? files.warningAbout(current) : files.failure);
}

/** There is no pause, but the several changes of one keystroke make one build. */
function updateSoon() {
  if (isUpdateDue) return;
  isUpdateDue = true;
  queueMicrotask(() => {
    isUpdateDue = false;
    if (current === undefined) return;
    const program = files.programOf(current);
    pipeline.setProgram(program, current.example?.name ?? "");
    problems.check(program, files.around(current));
    if (controlById("revert").disabled !== (current.draft === null) || !current.isDraftStored) showPicker();
  });
}

/** @param {SourceFile} file */
async function open(file) {
  wanted = file;
  await file.open(updateSoon);
  if (wanted !== file || current === file || file.doc === null) return;
  const isOtherProgram = current === undefined || !files.around(file).includes(current);
  current = file;
  editor.swapDoc(file.doc);
  editor.setOption("readOnly", false);
  history.replaceState(null, "", fragmentOf(file));
  showPicker();
  if (isOtherProgram) {
    litLine = undefined;
    problems.show([], []);
    runner.reset();
    pipeline.startAt(file.example ?? { stage: "optimize" }, file.name);
    updateSoon();
  } else {
    pipeline.setFile(file.name);
    // Only a file that is open can be underlined.
    problems.check(files.programOf(file), files.own);
  }
}

/** @type {(file: SourceFile, position: import("./types").Position) => Promise<void>} */
async function goTo(file, position) {
  await open(file);
  editor.focus();
  editor.setCursor(position);
}

function lightFromSource() {
  if (litLine === undefined) return sourceLights.set([]);
  const rows = listing.light(...litLine);
  listing.lights.reveal(rows);
  sourceLights.set(rows.length > 0 && litLine[0] === current?.name ? [litLine[1] - 1] : []);
}

/** @param {import("./types").Place} place */
async function lightFromListing(place) {
  litLine = place[0];
  listing.light(...(place[0] ?? ["", 0]));
  const file = current && files.around(current).find(({ name }) => name === litLine?.[0]);
  if (file) await open(file);
  const lines = place.filter(([name]) => name === current?.name).map(([, line]) => line - 1);
  sourceLights.set(lines);
  sourceLights.reveal(lines.slice(0, 1));
}

function followCursor() {
  if (current === undefined || !editor.hasFocus()) return;
  litLine = [current.name, editor.getCursor().line + 1];
  lightFromSource();
}

function run() {
  if (current !== undefined) runner.run(files.programOf(current));
}

function download() {
  if (current === undefined) return;
  const href = URL.createObjectURL(new Blob([current.textToSave]));
  const name = current.example ? `${current.example.name}.dawn` : current.name.replace(/.*\//, "");
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The user may have been in another editor. */
async function catchUp() {
  await files.refresh();
  showPicker();
  if (current?.example === undefined) updateSoon();
}

/** @param {StorageEvent} event */
function followOtherTab({ key }) {
  const file = files.all.find((one) => one.key === key);
  if (file === undefined) return;
  file.followStorage();
  showPicker();
  if (current !== undefined && files.around(current).includes(file)) updateSoon();
}

/** @param {SourceFile} file */
const fragmentOf = (file) => `#${encodeURIComponent(file.example?.name ?? file.name)}`;

function openAddressed() {
  const addressed = files.all.find((file) => fragmentOf(file) === location.hash);
  return open(addressed ?? files.own.find(({ name }) => name === files.target?.entry) ?? files.all[0]);
}

async function start() {
  await files.refresh();
  await openAddressed();
  if (files.target) document.title = `${files.target.path.replace(/.*\//, "")} · Dawn explorer`;
}

// An editor notices only a change to the whole window's size.
new ResizeObserver(() => editor.refresh()).observe(byId("editor"));
new ResizeObserver(() => listing.editor.refresh()).observe(byId("listing"));
editor.on("cursorActivity", followCursor);
editor.on("focus", followCursor);
byId("picker").addEventListener("change", () => {
  const file = files.all.find(({ key }) => key === controlById("picker").value);
  if (file) noticing(open(file).then(() => listing.revealCodeOf(file.name)).finally(showPicker));
});
byId("revert").addEventListener("click", () => {
  current?.revert();
  editor.focus();
});
byId("download").addEventListener("click", download);
byId("run").addEventListener("click", run);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  run();
});
window.addEventListener("focus", () => (files.target || files.failure) && noticing(catchUp()));
window.addEventListener("storage", followOtherTab);
window.addEventListener("hashchange", () => noticing(openAddressed()));
window.addEventListener("beforeunload", (event) => {
  if (files.all.some((file) => !file.isDraftStored)) event.preventDefault();
});
noticing(start());
