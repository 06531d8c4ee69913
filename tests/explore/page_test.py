"""The explorer's page in Chromium, by clicking and typing."""

import re
import time
import unittest

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select

from tests import harness
from tests.explore.explorer import Explorer
from tests.harness import HELLO
from tests.site.chromium import start_browser

browser = None

# The text of an editor's lines that are drawn, and of those that have a background of that class.
LINES = """
const [editor, background] = arguments;
return [...document.querySelectorAll(`${editor} .CodeMirror-code > *`)]
  .filter((line) => !background || line.querySelector(`.CodeMirror-linebackground.${background}`))
  .map((line) => (line.querySelector("pre") ?? line).textContent.trim());
"""


def setUpModule():
    global browser
    browser = start_browser()
    unittest.addModuleCleanup(browser.quit)


def find(selector):
    return browser.find_element("css selector", selector)


def find_all(selector):
    return browser.find_elements("css selector", selector)


def lines(editor, background=None):
    return browser.execute_script(LINES, editor, background)


def listing():
    return "\n".join(lines("#listing"))


def press(*keys):
    ActionChains(browser).send_keys(*keys).perform()


def press_with_control(key):
    ActionChains(browser).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()


def set_screen(width, height, scheme="light"):
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})


class PageTest(harness.FolderTest):
    def start(self, *words):
        self.explorer = Explorer(*words, cwd=self.folder)
        self.addCleanup(self.explorer.stop)
        set_screen(1440, 1400)
        browser.get(self.explorer.url)
        self.settle()

    def tearDown(self):
        # A refused script or style is logged, as is an exception.
        logged = [entry for entry in browser.get_log("browser") if entry["source"] != "network"]
        browser.execute_script("localStorage.clear()")
        browser.get("about:blank")
        self.assertEqual(logged, [])

    def eventually(self, check):
        for _ in range(2000):
            try:
                return check()
            except (AssertionError, StaleElementReferenceException):
                time.sleep(0.05)
        return check()

    def shows(self, selector, text):
        self.eventually(lambda: self.assertIn(text, find(selector).text))

    def lists(self, text):
        self.eventually(lambda: self.assertIn(text, listing()))

    def settle(self):
        self.eventually(lambda: self.assertTrue(find_all(".result[aria-busy=false]")))

    def pick(self, group, value):
        find(f"#{group} [value={value}]").click()
        self.settle()

    def open(self, title, text):
        Select(find("#picker")).select_by_visible_text(title)
        self.shows("#editor", text)
        self.settle()

    def click_line(self, editor, text):
        [line, *_] = [line for line in find_all(f"{editor} .CodeMirror-line") if text in line.text]
        line.click()

    def paste(self, text):
        """In place of all that the editor has."""
        find("#editor").click()
        press_with_control("a")
        browser.execute_cdp_cmd("Input.insertText", {"text": text})
        self.settle()


class Passes(PageTest):
    def test_the_row_shows_each_pass_and_what_it_changed(self):
        self.start()
        chips = find_all("#passes label")
        self.assertEqual([chip.text.split()[0] for chip in chips], harness.PASSES)
        for chip in chips:
            self.assertRegex(chip.text, r"\n[\d.]+ m?s\n[\d.]+ k?B$")
        self.pick("passes", "parse")
        self.lists('name "square"')

        self.open("A closure", "with_interest")
        self.assertRegex("\n".join(lines("#listing", "removed")), r"- .* = lambda main")
        self.assertIn("construct closure", "\n".join(lines("#listing", "added")))
        self.pick("passes", "loops")
        self.shows("#caption", "It changed nothing")
        self.pick("views", "ir")
        self.assertNotIn("fn std:", listing())
        find("#whole").click()
        self.lists("fn std:")

    def test_renumbering_is_no_change_but_swapped_operands_are(self):
        swap = r"s/int_subtract(\(.*\), \(.*\))/int_subtract(\2, \1)/"
        script = f"'{harness.DAWN_IR}' print - | sed '{swap}' | '{harness.DAWN_IR}' parse - -o -"
        self.write(
            "a.dawn",
            f"pub fn f(a: Int, b: Int) -> Int = a - b\n{HELLO.replace('hello', '${f(1, 2)}')}",
        )
        self.start("a.dawn", "--insert-after", f"link={self.write_tool('swap', script)}")
        self.pick("views", "changes")
        self.pick("passes", "swap")
        self.shows("#caption", "swap is your pass, after link. It added 1 line, and removed 1.")
        self.assertEqual(
            lines("#listing", "added"), ["+   %2: int = primitive int_subtract(%b.1, %a.0)"]
        )

    def test_a_line_and_its_instructions_light_up_together(self):
        self.start()
        for view, remainder, product in [
            ("ir", "int_remainder", "int_multiply"),
            ("emit-c", "dawn_int_remainder", "dawn_int_multiply"),
            ("emit-jvm", "lrem", "lmul"),
        ]:
            with self.subTest(view):
                self.pick("views", view)
                self.click_line("#editor", "n % 2")
                self.assertIn(remainder, "".join(lines("#listing", "lit")))
                self.assertNotIn(product, "".join(lines("#listing", "lit")))
                self.click_line("#listing", product)
                self.assertEqual(lines("#editor", "lit")[0], "fn square(n: Int) -> Int = n * n")
                self.assertNotIn(remainder, "".join(lines("#listing", "lit")))

    def test_a_kernel_has_its_tile_ir(self):
        self.start()
        self.pick("views", "emit-tile")
        self.shows("#message", "has no kernel")
        self.pick("views", "ir")
        self.lists("int_multiply")
        self.open("A GPU kernel", "blend")
        self.lists("mulf")
        self.click_line("#editor", "0.75")
        press(Keys.END, Keys.LEFT, "1")
        self.lists("0.251")

        kernel = "\n".join(lines("#editor")).replace("\u200b", "")
        other = re.search(r"pub fn kernel.*?\n}\n", kernel, re.S)[0].replace("kernel", "other")
        self.paste(kernel + other.replace('"blend"', '"second"'))
        Select(find("#kernel")).select_by_visible_text("main.other")
        self.lists("@second")
        find("#editor").click()
        press_with_control(Keys.END)
        press("(")
        self.shows("#message", "error[")
        press(Keys.BACKSPACE)
        self.shows("#caption", "emit-tile: ")
        self.assertIn("@second", listing())

    def test_the_kernel_follows_the_open_file(self):
        kernel = (harness.PREFIX / "share/dawn/explore/examples/kernel.dawn").read_text()
        self.write(
            "app/dawn.toml", 'schema = 1\nname = "a"\n[deps]\ntileir = { shipped = "tileir" }\n'
        )
        self.write("app/src/main.dawn", HELLO)
        for name in ["first", "second"]:
            self.write(f"app/src/{name}.dawn", kernel.replace('"blend"', f'"{name}"'))
        self.start("app")
        self.open("src/second.dawn", "second")
        self.pick("views", "emit-tile")
        self.lists("@second")
        self.open("src/main.dawn", "hello")
        self.lists("@second")
        self.open("src/first.dawn", "first")
        self.lists("@first")

    def test_a_library_and_a_java_program_open_on_what_they_can_show(self):
        self.write("a.dawn", "pub fn less(n: Int) -> Int = n - 77\n")
        self.start("a.dawn")
        self.shows("#caption", "fold: ")
        self.lists("constant 77")
        self.paste('pub fn less(n: Int) -> Int = n - 77\ntest "less" { assert less(78) == 1 }\n')
        self.pick("passes", "link")
        self.shows("#caption", "what the tests reach")
        self.assertNotIn("None of your code", find("#caption").text)
        self.pick("passes", "optimize")
        self.shows("#caption", "None of your code is left")
        find("#run").click()
        self.shows("#output", "PASS  a.dawn: less\n1 passed, 0 failed")

        call = "${Math.floorMod(len(args()), 7)}"
        self.write("j.dawn", 'use java "java.lang.Math"\n' + HELLO.replace("hello", call))
        self.start("j.dawn")
        self.lists("floorMod")
        self.pick("views", "emit-c")
        self.shows("#message", "needs the JVM")
        self.pick("views", "ir")
        self.lists("floorMod")

    def test_a_listing_opens_at_the_code_of_the_open_file(self):
        self.write("app/src/main.dawn", "use long\n" + HELLO.replace("hello", "${long.f0(1)}"))
        self.write(
            "app/src/long.dawn", harness.joined("", "pub fn f@(n: Int) -> Int = n * @\n", 99)
        )
        self.start("app")
        self.pick("passes", "match")
        self.lists("main.main(")
        self.open("src/long.dawn", "f0")
        self.lists("long.f0(")

    def test_a_slow_answer_does_not_replace_a_newer_one(self):
        # It holds up any program that has that word, until the test lets it go.
        script = "cat >$$.ir; if grep -q slow $$.ir; then touch held; until [ -e free ]; do sleep 0.1; done; fi; cat $$.ir"
        self.write("a.dawn", HELLO)
        self.start("a.dawn", "--insert-after", f"link={self.write_tool('hold', script)}")
        self.click_line("#editor", "hello")
        press(Keys.END, Keys.LEFT, Keys.LEFT, " slow")
        self.eventually(lambda: self.assertTrue((self.folder / "held").exists()))
        press(Keys.BACKSPACE * 4, "quick")
        self.lists("hello quick")
        self.write("free", "")
        self.pick("passes", "own")
        self.lists("hello quick")

    def test_a_long_listing_is_drawn_only_where_it_is_seen(self):
        self.write(
            "a.dawn", harness.joined("", "pub fn f@(n: Int) -> Int = n * @ + n / 3\n", 4000) + HELLO
        )
        self.start("a.dawn")
        self.pick("passes", "desugar")
        self.pick("views", "changes")
        self.shows("#caption", "added 12,000 lines")
        self.assertLess(len(lines("#listing")), 200)
        find("#editor").click()
        press_with_control(Keys.END)
        press(Keys.UP, Keys.UP)
        self.eventually(lambda: self.assertIn("fn a.f3999", lines("#listing", "lit")))


class Editing(PageTest):
    def test_an_error_is_underlined_listed_and_mended(self):
        self.write(
            "a.dawn", '\ufeff# é\r\npub fn main() -> Unit !io = println("😀é" ++ nothing)\r\n'
        )
        self.start("a.dawn")
        self.shows("#problems", "a.dawn:2:45 E0201")
        self.assertEqual([mark.text for mark in find_all(".error-mark")], ["nothing"])
        self.assertEqual(find("#passes .failed b").text, "check")
        self.shows("#message", "a.dawn:2:45")
        self.pick("passes", "parse")
        self.lists('value_name "nothing"')

        find("#problems button").click()
        press(Keys.DELETE * 7, '"<img src=x>"')
        self.lists("<img src=x>")
        self.eventually(
            lambda: self.assertEqual(find_all("#problems li, .error-mark, .failed"), [])
        )
        find("#run").click()
        self.shows("#output", "😀é<img src=x>")
        self.assertEqual(find_all("main img"), [])

    def test_a_file_that_is_no_utf8_is_refused_as_in_a_build(self):
        self.write("a.dawn", HELLO.replace("hello", "café").encode("latin-1"))
        self.start("a.dawn")
        self.shows("#message", "UTF-8")
        self.paste(HELLO)
        self.lists('"hello')

    def test_what_is_typed_outlasts_another_example_and_a_reload(self):
        self.start()
        self.open("Hello", "greeting")
        self.click_line("#editor", "Type here")
        press(Keys.END, " Mine.")
        self.open("A match", "Amber")
        self.open("Hello (edited)", "Mine.")
        browser.refresh()
        self.shows("#editor", "Mine.")
        self.assertEqual(Select(find("#picker")).first_selected_option.text, "Hello (edited)")
        find("#revert").click()
        self.assertNotIn("Mine.", find("#editor").text)
        press_with_control("z")
        self.shows("#editor", "Mine.")

    def test_a_projects_files_are_edited_in_the_page_alone(self):
        self.write(
            "app/src/main.dawn",
            'use half\npub fn main() -> Unit !io = println("${half.of(len(args()))}")\n',
        )
        half = self.write("app/src/half.dawn", "pub fn of(n: Int) -> Int = (n + 90) / 2\n")
        self.start("app")
        self.pick("passes", "match")
        self.click_line("#listing", "constant 90")
        self.eventually(
            lambda: self.assertEqual(lines("#editor", "lit"), [half.read_text().strip()])
        )
        self.click_line("#editor", "n + 90")
        press(Keys.END, Keys.BACKSPACE, "9")
        self.open("src/main.dawn", "use half")
        find("#run").click()
        self.shows("#output", "10")
        self.assertIn("/ 2", half.read_text())

        # Coming back from another editor takes up its changes, but drops no edit.
        self.write(
            "app/src/main.dawn", 'use half\npub fn main() -> Unit !io = println("${half.of(9)}!")\n'
        )
        half.write_text("pub fn of(n: Int) -> Int = n\n")
        browser.execute_script("window.dispatchEvent(new Event('focus'))")
        self.shows("#editor", "half.of(9)")
        find("#run").click()
        self.shows("#output", "11!")
        self.open("src/half.dawn (edited)", "/ 9")
        self.shows("#notice", "has changed on disk")
        find("#revert").click()
        self.assertEqual(lines("#editor")[0], half.read_text().strip())
        self.assertFalse(find("#notice").is_displayed())

    def test_two_tabs_keep_each_others_edits(self):
        self.start()
        first = browser.current_window_handle
        browser.switch_to.new_window("tab")
        browser.get(self.explorer.url + "#hello")
        self.shows("#editor", "greeting")
        self.open("A fused chain", "square")
        self.paste(HELLO + "# second")
        browser.close()
        browser.switch_to.window(first)
        self.lists('"hello')
        find("#editor").click()
        press_with_control(Keys.END)
        press(", first")
        browser.refresh()
        self.shows("#editor", "# second, first")
        browser.get(self.explorer.url + "#hello")
        self.shows("#editor", "greeting")

    def test_it_warns_of_files_that_have_changed_or_gone(self):
        self.write("app/src/main.dawn", HELLO)
        other = self.write("app/src/other.dawn", "# old\n")
        self.start("app")
        self.open("src/other.dawn", "old")
        self.paste("# mine\n")
        self.open("src/main.dawn", "hello")
        other.write_text("# new\n")
        browser.refresh()
        self.shows("#notice", "src/other.dawn has changed on disk")

        self.open("src/other.dawn (edited)", "mine")
        other.unlink()
        browser.execute_script("window.dispatchEvent(new Event('focus'))")
        self.shows("#notice", "src/other.dawn is no longer")
        self.assertIn("mine", find("#editor").text)

        (self.folder / "app").rename(self.folder / "moved")
        browser.refresh()
        self.shows("#notice", "there is no file or folder app")
        self.lists("int_multiply")

    def test_a_download_has_the_form_of_the_original(self):
        self.write("a.dawn", f"\ufeff{HELLO}".replace("\n", "\r\n").encode())
        self.start("a.dawn")
        saved = harness.new_folder() / "a.dawn"
        browser.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(saved.parent)}
        )
        self.paste("# é\n# b\n")
        find("#download").click()
        wanted = "\ufeff# é\r\n# b\r\n".encode()
        self.eventually(lambda: self.assertEqual(saved.exists() and saved.read_bytes(), wanted))

    def test_it_says_when_the_server_has_gone(self):
        self.start()
        self.explorer.stop()
        self.paste(HELLO)
        self.shows("#message", "The explorer has stopped")


class Running(PageTest):
    def test_an_endless_loop_prints_as_it_goes_and_is_stopped(self):
        self.start()
        self.open("An endless loop", "Collatz")
        find("#run").click()
        self.shows("#output", "27 takes 111 steps")
        self.assertEqual(find("#status").text, "Running…")
        find("#stop").click()
        self.assertEqual(find("#status").text, "Stopped.")
        self.assertFalse(find("#stop").is_enabled())

        def workers():
            targets = browser.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
            return [target for target in targets if target["type"] == "worker"]

        self.paste(
            'pub fn main() -> Unit !io = {\n  var n = 0\n  while true { n = n + 1\n println("${n}") }\n}\n'
        )
        press_with_control(Keys.ENTER)
        self.shows("#output", "Earlier output is left out")
        self.assertNotEqual(workers(), [])
        find("#stop").click()
        numbers = [int(line) for line in find("#output").text.split("\n")[1:-1]]
        self.assertEqual(numbers, list(range(numbers[0], numbers[0] + len(numbers))))
        self.assertLessEqual(len(numbers), 2000)
        self.eventually(lambda: self.assertEqual(workers(), []))

    def test_arguments_input_and_each_ending(self):
        self.start()
        self.paste(
            "use std/io\n"
            "fn deep(n: Int) -> List[Int] = deep(n + 1) ++ [n]\n"
            "pub fn main() -> Unit !io = {\n"
            "  io.with_clock_real(() => io.sleep_ns(1000))\n"
            '  println("${args()} ${io.read_line()}")\n'
            "  match args() {\n"
            '    ["panic"] -> panic("oh no")\n'
            '    ["deep"] -> println("${deep(0)}")\n'
            '    ["exit"] -> io.with_exit_real(() => io.exit(3))\n'
            "    _ -> ()\n"
            "  }\n"
            "}\n"
        )
        find("summary").click()
        find("#input").send_keys("é\n")
        for arguments, status, output in [
            ("a b\nc", 0, '["a b", "c"] Some("é")'),
            ("panic", 1, "oh no"),
            ("deep", 1, "fatal: stack overflow"),
            ("exit", 3, '["exit"]'),
        ]:
            with self.subTest(arguments):
                find("#arguments").clear()
                find("#arguments").send_keys(arguments)
                find("#run").click()
                self.shows("#status", f"Exited with status {status}")
                self.assertIn(output, find("#output").text)
        self.paste("pub fn main(")
        find("#run").click()
        self.shows("#status", "It did not build")
        self.assertIn("error[", find("#output").text)


class Access(PageTest):
    def test_the_keyboard_reaches_the_passes_and_the_listing(self):
        self.start()
        self.click_line("#editor", "fn square")
        press(Keys.HOME, Keys.TAB)
        self.assertIn("  fn square", find("#editor").text)
        press(Keys.ESCAPE, Keys.TAB, Keys.TAB, Keys.LEFT)
        self.shows("#caption", "loops: no self tail calls")
        press(Keys.TAB, Keys.RIGHT, Keys.RIGHT)
        self.lists("dawn_int_multiply")
        press(Keys.TAB, Keys.TAB)
        press_with_control(Keys.END)
        press(Keys.UP)
        self.assertEqual(lines("#editor", "lit"), ["range(0, limit)"])

    def test_it_fits_a_phone_in_either_scheme(self):
        self.start()
        backgrounds = set()
        for scheme, pass_ in [("light", "load"), ("dark", "represent")]:
            set_screen(320, 640, scheme)
            self.pick("passes", pass_)
            self.shows("#caption", pass_)
            width, room = browser.execute_script(
                "return [document.documentElement.scrollWidth, document.documentElement.clientWidth]"
            )
            self.assertLessEqual(width, room)
            for selector in ["#editor", "#listing"]:
                self.assertGreater(find(selector).size["height"], 200)
            backgrounds.add(find("body").value_of_css_property("background-color"))
        self.assertEqual(len(backgrounds), 2)


if __name__ == "__main__":
    harness.main()
