"""The manual's search and layout, in headless Chromium, from files."""

import re
import unittest

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests import harness
from tests.site import written_site
from tests.site.chromium import start_browser

# Each query, and a pattern for the address of its first result.
FIRST = {
    "split a string": "str.html#fn.split$",
    "read a file": "io.html#fn.read_file$",
    "sort a list": "list.html#fn.sort$",
    "parse an int": "#fn.parse_int$",
    "join strings": "prelude.html#fn.join$",
    "writing files": "io.html#fn.write_file$",
    "reverse a list": "list.html#fn.reverse$",
    "list a directory": "#fn.list_dir$",
    "file exists": "io.html#fn.exists$",
    "environment variable": "#fn.getenv$",
    "square root": "math.html#fn.sqrt$",
    "string length": "len$",
    "int to string": "#fn.to_string$",
    "string to int": "#fn.parse_int$",
    "parse json": "json--parser.html#fn.parse$",
    "parallel map": "par.html#fn.map$",
    "str.split": "str.html#fn.split$",
    "list.fol": "list.html#fn.fold$",
    "readFile": "#fn.read_file$",
    "revrese a list": "list.html#fn.reverse$",
    "List": "std--list.html$",
    "bracket": "bracket$",
    "exit code": "exit",
    "E0501": "errors/E0501.html$",
    "opaque": "docs/.*opaque",
    "with": "docs/.*#with",
    "for loop": "docs/.*#(for|loop)",
    "http server": "(web|server).html$",
    "|>": "docs/.*pipe",
}
SCREENS = [(1280, 800), (320, 568)]


class Search(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.site, _ = written_site.write_manual()
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def open(self, page, screen=SCREENS[0]):
        width, height = screen
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.browser.get((self.site / page).as_uri())

    def evaluate(self, expression, *arguments):
        return self.browser.execute_script(f"return {expression}", *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def place_of(self, selector):
        return self.evaluate("arguments[0].getBoundingClientRect()", self.find(selector))

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def chosen(self):
        active = self.find("[role=combobox]").get_attribute("aria-activedescendant")
        option = self.find("[role=option][aria-selected=true]")
        self.assertEqual(option.get_attribute("id"), active)
        return option

    def test_plain_words_find_what_was_meant(self):
        self.open("index.html")
        first = self.browser.execute_script(
            """const box = document.querySelector("[role=combobox]");
            return arguments[0].map((query) => {
              box.value = query;
              box.dispatchEvent(new Event("input"));
              return document.querySelector("[role=option]")?.href ?? "nothing";
            });""",
            list(FIRST),
        )
        wrong = {
            query: url
            for (query, wanted), url in zip(FIRST.items(), first, strict=True)
            if not re.search(wanted, url)
        }
        self.assertEqual(wrong, {})

    def test_a_function_comes_before_a_heading_with_the_same_words(self):
        folder = harness.new_folder()
        (folder / "README.md").write_text("# A\n## Splitting a string\n## Sort a list\n")
        harness.run(harness.DAWNC, "doc", "--html", "--pages", ".", "-o", "site", cwd=folder)
        for query, name in [("split a string", "std/str.split"), ("sort a list", "std/list.sort")]:
            self.open(folder / "site/index.html")
            self.press("/", query)
            self.assertEqual(self.chosen().text.split()[0], name)
            self.assertIn("A › S", self.find("[role=listbox]").text)

    def test_results_are_under_the_box_and_escape_keeps_the_place(self):
        for screen in SCREENS:
            self.open("mod-std--list.html", screen)
            self.evaluate("scrollTo(0, 3000)")
            self.press("/", "split a string", Keys.ARROW_DOWN, Keys.ARROW_UP)
            box, result = self.place_of("[role=combobox]"), self.place_of("[role=option]")
            self.assertGreaterEqual(box["width"], 200)
            self.assertTrue(0 < box["bottom"] < result["top"] < result["bottom"] < screen[1] / 2)
            self.assertTrue(result["left"] >= 0 and result["right"] <= screen[0])
            self.press(Keys.ESCAPE)
            self.assertFalse(self.find("[role=listbox]").is_displayed())
            self.assertEqual(self.evaluate("scrollY"), 3000)

    def test_keys_and_clicks_open_a_result(self):
        for screen in SCREENS:
            self.open("docs/guide/doc.html", screen)
            self.press("/", "str.split", Keys.ARROW_DOWN)
            self.assertRegex(self.chosen().text, r"^std/str\.r?split_once")
            self.press(Keys.ARROW_UP, Keys.ENTER)
            self.assertRegex(self.find(":target").text, r"^fn split\(")
            # This one is on the same page.
            self.press("/", "str.trim_end")
            self.chosen().click()
            self.assertRegex(self.find(":target").text, r"^fn trim_end\(")
            self.assertFalse(self.find("[role=listbox]").is_displayed())
            self.assertTrue(
                self.place_of("header")["bottom"] < self.place_of(":target")["top"] < 99
            )
            self.find(":target").find_element(By.LINK_TEXT, "String").click()
            self.assertEqual(self.find("h1").text, "std/str")

    def test_every_match_can_be_reached(self):
        self.open("index.html")
        self.press("/", "bytes")
        count = int(self.find("[role=status]").text.split()[0])
        self.assertGreater(count, 100)
        self.evaluate(
            """[...Array(arguments[0] + 5)].forEach(() => document.activeElement.dispatchEvent(
                 new KeyboardEvent("keydown", {key: "ArrowDown"})))""",
            count,
        )
        self.assertEqual(self.chosen().get_attribute("aria-posinset"), str(count))
        last, whole = self.place_of("[aria-selected=true]"), self.place_of("[role=listbox]")
        self.assertAlmostEqual(last["bottom"], whole["bottom"], delta=2)

    def test_what_is_typed_stays_text(self):
        self.open("index.html")
        self.press("/", "<zq>zzq(", Keys.ENTER)
        self.assertEqual(self.find(".found").text, "Nothing matches.")

    def test_a_phone_has_a_menu_and_no_page_is_too_wide(self):
        for page in ["index.html", "api.html", "mod-std--gpu.html", "docs/reference/errors.html"]:
            self.open(page, SCREENS[1])
            self.assertLessEqual(self.evaluate("document.documentElement.scrollWidth"), 320, page)
        self.assertFalse(self.find("nav.pages").is_displayed())
        self.find("[aria-label=Menu]").click()
        self.find("nav.pages").find_element(By.LINK_TEXT, "All modules").click()
        self.assertEqual(self.find("h1").text, "All modules")


if __name__ == "__main__":
    harness.main()
