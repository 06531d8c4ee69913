"""How tea-dom's JavaScript host patches a page, and keeps its fields."""

from selenium.webdriver.common.keys import Keys

from tests import harness
from tests.browser.page import HERE, PageTest
from tests.harness import DAWN


class Host(PageTest):
    APPS = ["fields", "random_views"]

    def setUp(self):
        super().setUp()
        self.open("/")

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

    def test_a_field_keeps_the_users_text_until_the_model_has_answered(self):
        shown = self.evaluate('return (await import("./forms.mjs")).cases.late_answers()')
        self.assertEqual(shown, ["He", "1", "HE", "0"])

    def test_a_url_is_a_script_only_where_the_program_says_so(self):
        wrong = self.evaluate('return (await import("./forms.mjs")).cases.script_urls()')
        self.assertEqual(wrong, [])

    def test_the_diff_of_any_two_views_leads_from_one_to_the_other(self):
        self.assertEqual(self.run_here(DAWN, "test", HERE / "random_views").status, 0)
        outcome = self.evaluate('return (await import("./random_views.mjs")).walk(500)')
        ops = "append insert move remove replace set-self truncate".split()
        self.assertEqual(outcome, {"faults": [], "ops": ops})


if __name__ == "__main__":
    harness.main()
