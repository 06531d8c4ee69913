"""The three demos, as `./dev demo` serves them."""

import json

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from examples.web import serve
from tests import harness
from tests.browser.page import PageTest
from tests.harness import PREFIX

MARKUP = '<img src=x onerror="document.title=1">&amp; 茶'


class Demos(PageTest):
    @classmethod
    def write_site(cls):
        serve.build(PREFIX, cls.site)

    def setUp(self):
        super().setUp()
        self.browser.set_window_size(1100, 900)
        self.open("/style.css")
        self.evaluate("localStorage.clear()")
        self.open("/")
        self.wait_for_the_apps()

    def wait_for_the_apps(self):
        self.assert_soon(lambda: len(self.texts("section h1, .dawn-error")), 3)
        self.assert_soon(lambda: "Loading the index…" in self.texts(".summary"), False)

    def add(self, *titles):
        self.find(".draft").send_keys(*(title + Keys.ENTER for title in titles))

    def search(self, query):
        self.find("#query").send_keys(Keys.CONTROL + "a" + Keys.NULL, query)
        self.assert_soon(
            lambda: self.evaluate("return new URL(location).searchParams.get('q')"), query
        )

    def without(self, name):
        (self.site / name).rename(self.site / "aside")
        self.addCleanup((self.site / "aside").rename, self.site / name)
        self.browser.execute_cdp_cmd("Network.clearBrowserCache", {})
        self.open("/")
        self.wait_for_the_apps()

    def test_counter(self):
        for button, count in [(2, "1"), (2, "2"), (3, "0"), (1, "-1")]:
            self.find(f".counter button:nth-child({button})").click()
            self.assertEqual(self.texts(".count"), [count])

    def test_todo(self):
        self.add("tea", "  ", MARKUP)
        self.press("rice")
        self.find(".add").click()
        self.assertEqual(self.texts(".title"), ["tea", MARKUP, "rice"])
        self.assertEqual((self.texts("img"), self.find(".draft").get_property("value")), ([], ""))

        self.find(".todo li:nth-child(1) input").click()
        self.assertEqual(
            (self.texts(".done .title"), self.texts(".todo .left")), (["tea"], ["2 left"])
        )
        for link, titles in [(3, [MARKUP, "rice"]), (4, ["tea"]), (2, ["tea", MARKUP, "rice"])]:
            self.find(f".footer a:nth-child({link})").click()
            self.assertEqual(self.texts(".title"), titles)
        self.assertTrue(self.find(".done input").is_selected())

    def test_the_focus_stays_in_the_list_after_an_edit(self):
        self.add("tea", "rice")
        for end, title, focused in [
            (Keys.ESCAPE, "rice", "task-2"),
            (Keys.ENTER, "rices", "task-2"),
            (Keys.TAB, "ricess", "button"),
        ]:
            self.find("#task-2").click()
            self.press(Keys.END, "s", end)
            self.assertEqual((self.texts(".title"), self.focused()), (["tea", title], focused))
        self.press(Keys.ENTER)
        self.assertEqual((self.texts(".title"), self.focused()), (["tea"], "task-1"))

    def test_a_double_click_removes_one_task_and_that_can_be_undone(self):
        self.add("A", "B", "C")
        ActionChains(self.browser).double_click(self.find(".remove")).perform()
        self.assertEqual(self.texts(".title"), ["B", "C"])
        self.find(".remove").click()
        for titles in [["B", "C"], ["A", "B", "C"]]:
            self.find(".undo").click()
            self.assertEqual(self.texts(".title"), titles)

    def test_a_click_acts_though_the_blur_before_it_moves_the_control(self):
        long = "a title that wraps " * 12 + "twice"
        self.add(long, "below")
        for control, count in [("li:nth-child(2) input", 1), ("li:nth-child(2) .remove", 0)]:
            self.find("#task-1").click()
            self.press(Keys.END, "!")
            long += "!"
            before = self.find(control).location["y"]
            ActionChains(self.browser).click_and_hold(self.find(control)).pause(
                0.1
            ).release().perform()
            self.assertEqual((self.texts("#task-1"), len(self.texts(".done"))), ([long], count))
            self.assertGreater(self.find(".footer").location["y"], before + 30)

    def test_the_tasks_and_the_filter_outlive_a_reload(self):
        self.add("tea", "rice")
        self.find(".todo li input").click()
        self.find(".footer a:nth-child(3)").click()
        self.search("wasm")
        self.browser.refresh()
        self.wait_for_the_apps()
        self.assertEqual(self.texts('.title, [aria-current="true"]'), ["rice", "Active"])
        self.assertEqual(self.find("#query").get_property("value"), "wasm")
        self.browser.back()
        self.assert_soon(lambda: self.texts(".title"), ["tea", "rice"])

    def test_every_match_can_be_reached_also_in_code(self):
        sections = json.loads((self.site / "sections.json").read_text())
        for word in ["wasm", "println"]:
            self.search(word)
            while self.texts(".more"):
                shown = len(self.texts(".search a"))
                self.find(".more").click()
                self.assert_soon(self.focused, f"result-{shown}")
            links = self.evaluate(
                "return [...document.querySelectorAll('.search a')].map((a) => a.getAttribute('href'))"
            )
            having = [url for url, _, *texts in sections if word in " ".join(texts).lower()]
            self.assertCountEqual(links, having)
        self.assertIn("manual/docs/guide/tour.html#functions", links)
        self.search("<zzz>")
        self.assertRegex(self.find(".summary").text, r"^0 of \d\d+ sections")

    def test_a_result_opens_the_rendered_page_at_its_section_on_a_phone(self):
        phone = {"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": True}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.press("/")
        self.assert_soon(self.focused, "query")
        self.search("JLINK compressed")
        self.assertEqual(self.texts(".search a, mark"), ["Where classes come from", "jlink"])
        self.assertEqual(self.evaluate("return document.documentElement.scrollWidth"), 320)
        self.find(".search a").click()
        in_view = """
            const heading = document.querySelector(":target");
            const top = heading && heading.getBoundingClientRect().top;
            return heading && [heading.textContent.trim(), top >= 0 && top < 200, innerWidth];"""
        self.assert_soon(lambda: self.evaluate(in_view), ["Where classes come from", True, 320])

    def test_a_module_that_fails_to_load_says_so_and_the_others_work(self):
        self.without("counter.wasm")
        self.assertRegex(self.find("#counter").text, r"could not start: .*counter.wasm: HTTP 404")
        self.add("tea")
        self.assertEqual(self.texts(".title"), ["tea"])

    def test_so_does_one_in_a_worker(self):
        self.without("search.wasm")
        self.assertIn("search.wasm: HTTP 404", self.find("#search").text)

    def test_so_does_the_index(self):
        self.without("sections.json")
        self.assertEqual(self.texts(".summary"), ["The index cannot be loaded: HTTP 404"])


if __name__ == "__main__":
    harness.main()
