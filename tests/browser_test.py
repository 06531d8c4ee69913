"""The demos and tea-dom's JavaScript host, in headless Chromium."""

import shutil
import threading

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from examples.web import serve
from tests import harness
from tests.harness import DAWN, DAWNC, PREFIX, ROOT
from tests.site.chromium import start_browser

REACTORS = ROOT / "tests/reactors"
MARKUP = '<img src=x onerror="document.title=1">&amp; 茶'


class Browser(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        site = harness.new_folder()
        serve.build(PREFIX, site)
        for name in ["fields", "random_views"]:
            built = harness.run(
                DAWNC, "build", "--target", "wasm", "--reactor", REACTORS / name, cwd=site
            )
            assert built.status == 0, built.err
        for script in REACTORS.glob("*.mjs"):
            shutil.copy(script, site)
        cls.server = serve.server_for(site, 0)
        threading.Thread(target=cls.server.serve_forever, daemon=True).start()
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.browser.get(f"http://127.0.0.1:{self.server.server_port}/")
        self.evaluate(
            "while (document.querySelectorAll('section h1').length < 3) await new Promise(requestAnimationFrame)"
        )

    def evaluate(self, body):
        return self.browser.execute_script(f"return (async () => {{ {body} }})()")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [one.text for one in self.browser.find_elements(By.CSS_SELECTOR, selector)]

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def test_counter(self):
        for button, count in [(2, "1"), (2, "2"), (3, "0"), (1, "-1")]:
            self.find(f".counter button:nth-child({button})").click()
            self.assertEqual(self.texts(".count"), [count])

    def test_todo(self):
        self.find(".draft").send_keys(
            "tea", Keys.ENTER, "  ", Keys.ENTER, MARKUP, Keys.ENTER, "rice"
        )
        self.find(".add").click()
        self.assertEqual(self.texts(".title"), ["tea", MARKUP, "rice"])
        self.assertEqual((self.texts("img"), self.find(".draft").get_property("value")), ([], ""))

        self.find(".todo li:nth-child(1) input").click()
        self.assertEqual((self.texts(".done .title"), self.texts(".left")), (["tea"], ["2 left"]))
        for button, titles in [(3, [MARKUP, "rice"]), (4, ["tea"]), (2, ["tea", MARKUP, "rice"])]:
            self.find(f".footer button:nth-child({button})").click()
            self.assertEqual(self.texts(".title"), titles)
        self.assertTrue(self.find(".done input").is_selected())

        for end, title in [(Keys.ESCAPE, "rice"), (Keys.ENTER, "rices"), (Keys.TAB, "ricess")]:
            self.find(".todo li:nth-child(3) .title").click()
            self.press(Keys.END, "s", end)
            self.assertEqual(self.texts(".title")[2], title)
        self.find(".todo li:nth-child(2) .remove").click()
        self.assertEqual(self.texts(".title"), ["tea", "ricess"])

    def test_search(self):
        self.find(".search input").send_keys("JLINK compressed")
        self.assertEqual(
            (self.texts(".search a"), self.texts("mark")), (["Where classes come from"], ["jlink"])
        )
        self.press(" <zzz>")
        self.assertRegex(self.find(".summary").text, r"^0 of \d\d+ sections")
        self.press(Keys.BACKSPACE * 5)
        self.find(".search a").click()
        self.assertIn("# Calling Java", self.find("body").text)

    def mount_fields(self):
        self.evaluate("""
            window.kinds = [];
            const { mount } = await import("./tea-dom/app.mjs");
            await mount(fetch("fields.wasm"), document.body, { onError: ({ kind }) => kinds.push(kind) });""")
        self.find("#field0").click()

    def test_a_field_that_moves_keeps_its_focus_and_caret(self):
        self.mount_fields()
        field = self.find("#field0")
        self.press("ad", Keys.LEFT, "b", "c")
        self.assertEqual(self.browser.switch_to.active_element, field)
        self.assertEqual(
            [field.get_property(name) for name in ["value", "selectionStart"]], ["ABCD", 3]
        )
        self.assertEqual(self.find("input").get_attribute("id"), "field1")
        self.assertEqual(self.find("select").get_property("value"), "ABCD")
        self.assertTrue(
            self.evaluate("return document.querySelector('circle') instanceof SVGElement")
        )

    def test_a_refusal_or_a_failure_leaves_the_page(self):
        self.mount_fields()
        self.press("a")
        before = self.find("body").get_property("innerHTML")
        self.press("7!?")
        self.assertEqual(self.evaluate("return kinds"), ["panic", "bad-reply"])
        self.assertEqual(self.find("body").get_property("innerHTML"), before)
        self.press("b")
        self.assertEqual(self.find("#field2").get_property("value"), "AB")

    def test_fields_follow_the_model(self):
        for name, shown in {
            "options_that_arrive_late": "b",
            "options_that_change_under_a_value": ["", "b"],
            "options_that_move": "c",
            "a_refused_option": [["input", "change=c"], "b"],
            "several_options": [["change=a\nb"], "ac"],
            "options_that_say_selected": ["a", "a", "b"],
            "a_refused_radio": "10",
            "a_refused_click": "0",
            "every_listener_sees_the_choice": [["click", "input=true", "change=true"], "0"],
            "typing_outlives_other_turns": "half",
            "a_limit_that_moves": "150",
            "a_textarea_with_children": "new",
            "a_reset": ["kept", "01"],
        }.items():
            with self.subTest(name):
                script = f'return (await import("./forms.mjs")).cases.{name}()'
                self.assertEqual(self.evaluate(script), shown)

    def test_a_url_is_a_script_only_where_the_program_says_so(self):
        urls = self.evaluate('return (await import("./forms.mjs")).cases.script_urls()')
        self.assertEqual(urls, ["about:blank#blocked", "/javascript:", "javascript:f()"])

    def test_the_diff_of_any_two_views_leads_from_one_to_the_other(self):
        self.assertEqual(self.run_here(DAWN, "test", REACTORS / "random_views").status, 0)
        outcome = self.evaluate('return (await import("./random_views.mjs")).walk(500)')
        ops = "append insert move remove replace set-self truncate".split()
        self.assertEqual(outcome, {"faults": [], "ops": ops})


if __name__ == "__main__":
    harness.main()
