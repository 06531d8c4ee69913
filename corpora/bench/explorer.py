"""Times an edit in the explorer's page, from the key to the new IR, beside the same passes in a build."""

# Selenium has few annotations.
# mypy: allow-untyped-calls

import re
import statistics
import subprocess
import time
from pathlib import Path

from builds import with_empty_cache
from chromium import start_browser
from selenium.webdriver import Chrome
from timing import Bench, print_row

LINES = 100
# Lets the diagnostics of the last edit come, so that neither side is timed beside them.
REST_SECONDS = 0.6

HEAD = """use std/str

type Item =
  | Plain(weight: Int)
  | Boxed(name: String, count: Int)

fn item_of(word: String) -> Item =
  if word == "" { Plain(1) } else { Boxed(word, 2) }

fn describe(totals: List[Int]) -> String =
  str.trim(join(totals.map(total => "${total}"), ", "))

"""
PART = """fn weigh@(items: List[Item]) -> Int =
  items
  .map(item => match item {
    Plain(weight) -> weight * @
    Boxed(name, count) -> len(name) + count
  })
  .filter(weight => weight % 7 != @)
  .fold(0, (sum, weight) => sum + weight)

"""
MAIN = """pub fn main() -> Unit !io = {
  let items = args().map(item_of) ++ [Plain(3)]
  let totals = [@
  ]
  let line = describe(totals)
  println(line)
  println("mark 1000")
}
"""

# From the key's event to the first frame that has the IR with the new text in it.
WATCH = """
const [text] = arguments;
window.waited = new Promise((resolve) => {
  const listing = document.querySelector("#listing");
  document.addEventListener("keydown", ({ timeStamp }) => {
    new MutationObserver((_, observer) => {
      if (!listing.textContent.includes(text)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }).observe(listing, { childList: true, subtree: true });
  }, { once: true, capture: true });
});
"""
SELECT_LAST_DIGIT = """
const editor = document.querySelector("#editor .CodeMirror").CodeMirror;
const at = editor.getValue().indexOf("mark 100") + 8;
editor.focus();
editor.setSelection(editor.posFromIndex(at), editor.posFromIndex(at + 1));
"""


def program() -> str:
    numbers = [str(number) for number in range(8)]
    text = HEAD + "".join(PART.replace("@", number) for number in numbers)
    text += MAIN.replace("@", "".join(f"\n    weigh{n}(items)," for n in numbers))
    assert text.count("\n") == LINES
    return text


def page_seconds(browser: Chrome, digit: int) -> float:
    browser.execute_script(SELECT_LAST_DIGIT)
    browser.execute_script(WATCH, f"mark 100{digit}")
    time.sleep(REST_SECONDS)
    browser.switch_to.active_element.send_keys(str(digit))
    milliseconds = browser.execute_async_script("window.waited.then(arguments[0])")
    time.sleep(REST_SECONDS)
    return float(milliseconds) / 1000


def build_seconds(bench: Bench, source: Path, digit: int, environment: dict[str, str]) -> float:
    source.write_text(program().replace("mark 1000", f"mark 100{digit}"))
    start = time.perf_counter()
    subprocess.check_output(
        [bench.tools / "dawnc", "build", "--stop-after", "own", source], env=environment
    )
    return time.perf_counter() - start


def report(bench: Bench) -> None:
    shown, built = bench.folder / "shown.dawn", bench.folder / "built.dawn"
    shown.write_text(program())
    environment = with_empty_cache(bench.folder)
    command = [str(bench.tools / "dawnc"), "explore", "--no-open", "--port=0", str(shown)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout is not None
            with start_browser("--window-size=1440,900") as browser:
                browser.implicitly_wait(30)
                browser.get(re.findall(r"http://\S+", server.stdout.readline())[0])
                browser.find_element("css selector", "#passes [value=own]").click()
                rounds = [
                    (page_seconds(browser, digit), build_seconds(bench, built, digit, environment))
                    for digit in [1, 2, 3, 4, 5] * bench.runs
                ]
        finally:
            server.terminate()
    page, build = (statistics.median(side) for side in zip(*rounds))
    print()
    print_row(f"an edit to {LINES} lines", "explore, ms", "build, ms", "ratio")
    print_row("until the IR after own", page * 1000, build * 1000, page / build)
    bench.goal("explore after an edit", page / build, 3)
