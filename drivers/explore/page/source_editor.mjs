// The editor of the source.
import { byId } from "./dom.mjs";

// After Escape, Tab moves the focus, so that the keyboard is not trapped.
const LEAVING_KEYS = { Tab: false, "Shift-Tab": false };

/** @returns {import("./types").Editor} */
export function makeSourceEditor() {
  const editor = CodeMirror(byId("editor"), {
    mode: "dawn",
    theme: "dawn",
    // Until a file is open, what was typed would go nowhere.
    readOnly: true,
    lineNumbers: true,
    matchBrackets: true,
    indentUnit: 2,
    screenReaderLabel: "Dawn source. Escape and then Tab leaves it.",
    extraKeys: {
      Esc: () => {
        editor.removeKeyMap(LEAVING_KEYS);
        editor.addKeyMap(LEAVING_KEYS);
      },
      Tab: () => (editor.somethingSelected() ? editor.execCommand("indentMore") : editor.replaceSelection("  ")),
      "Shift-Tab": "indentLess",
      "Ctrl-/": "toggleComment",
      "Cmd-/": "toggleComment",
    },
  });
  for (const event of ["blur", "cursorActivity"]) editor.on(event, () => editor.removeKeyMap(LEAVING_KEYS));
  // As in style.css.
  const narrow = matchMedia("(max-width: 760px)");
  narrow.onchange = () => editor.setOption("lineWrapping", narrow.matches);
  editor.setOption("lineWrapping", narrow.matches);
  return editor;
}
