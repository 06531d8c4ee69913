"""What the user does still counts, and means the same, when turns change the view under them."""

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from tests import harness
from tests.browser.page import PageTest

ON_THE_PAGE = """
    const { mount } = await import("/tea-dom/app.mjs");
    window.start = () => mount("/races.wasm", document.querySelector("main"), options);"""
# Its replies wait while `stalled` is a list.
IN_A_WORKER = """
    const { Remote } = await import("/tea-dom/remote.mjs");
    window.start = async () => {
      const remote = (window.remote = await new Remote().load("/races.wasm"));
      const answer = remote.worker.onmessage;
      remote.worker.onmessage = (reply) => (window.stalled ? stalled.push(() => answer(reply)) : answer(reply));
      return remote.mount(document.querySelector("main"), options);
    };"""


class OnThePage(PageTest):
    APPS = ["races"]
    HOST = ON_THE_PAGE

    def setUp(self):
        super().setUp()
        (self.site / "my-app").mkdir(exist_ok=True)
        page = '<!DOCTYPE html><meta charset="utf-8"><base href="/my-app/"><main></main>'
        (self.site / "my-app/index.html").write_text(page)
        self.open("/my-app/")
        self.evaluate(f"""
            window.errors = [];
            const options = {{ onError: ({{ error }}) => errors.push(error) }};
            {self.HOST}
            window.app = await start();""")

    def tearDown(self):
        self.assertEqual(self.evaluate("return errors"), [])

    def stall(self):
        self.evaluate("window.stalled = []")

    def settle(self):
        self.evaluate("""
            const replies = window.stalled || [];
            window.stalled = undefined;
            replies.forEach((deliver) => deliver());
            await app.idle();""")

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def assert_log(self, *lines):
        self.settle()
        self.assertEqual(self.texts("li"), list(lines))

    def test_a_click_reaches_its_own_control_after_the_change_before_it(self):
        self.find("#name").send_keys("a")
        self.click(".tools button:last-child")
        self.assert_log("save a")
        self.find("#name").send_keys("b")
        self.click(".send")
        self.assert_log("save a", "sent ")

    def test_a_control_that_its_own_press_disables_does_nothing(self):
        self.find("#name").send_keys("no")
        self.click(".send")
        self.assert_log()

    def test_a_warning_above_a_field_leaves_the_field(self):
        self.find("#name").send_keys("a", Keys.TAB, "xy")
        self.settle()
        self.assertEqual((self.texts("form p"), self.focused()), (["too short"], "body"))
        self.assertEqual(self.evaluate("return document.activeElement.value"), "xy")

    def test_quick_clicks_remove_the_rows_that_were_clicked(self):
        self.stall()
        for row in self.browser.find_elements("css selector", ".rows button")[:2]:
            row.click()
        self.settle()
        self.assertEqual(self.texts(".rows span"), ["C"])

    def test_typing_goes_on_after_the_model_clears_the_field(self):
        self.stall()
        self.find("#body").send_keys("one\ntw o\nthr")
        self.assert_log("sent one", "sent two")
        self.assertEqual(self.find("#body").get_property("value"), "thr")

    def test_a_refused_character_leaves_the_caret(self):
        self.find("#body").send_keys("abcd", Keys.HOME, Keys.RIGHT, " ")
        self.settle()
        self.press("X", Keys.ENTER)
        self.assert_log("sent aXbcd")

    def test_an_input_method_is_left_to_finish(self):
        self.click("#body")
        for text in ["ni", "ni h", "ni hao"]:
            composed = {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
            self.browser.execute_cdp_cmd("Input.imeSetComposition", composed)
            self.settle()
        self.browser.execute_cdp_cmd("Input.insertText", {"text": "你好"})
        self.press(Keys.ENTER)
        self.assert_log("sent 你好")

    def test_the_click_that_opens_a_menu_does_not_close_it(self):
        self.click(".open")
        self.assertEqual(len(self.texts("#menu")), 1)
        self.click(".rows span")
        self.assertEqual(self.texts("#menu"), [])

    def test_links_start_at_the_base_and_work_where_clicks_stop(self):
        self.assertEqual(self.texts("#home"), ["/"])
        self.click(".open")
        url = f"{self.origin}/my-app/doc#caf%C3%A9"
        self.assertEqual(self.find("#doc").get_property("href"), url)
        self.click("#doc")
        self.assertEqual((self.browser.current_url, self.texts("#home")), (url, ["/doc"]))
        self.assertGreater(self.evaluate("return scrollY"), 2000)
        self.click("#home")
        self.assertEqual(self.browser.current_url, f"{self.origin}/my-app/")

    def test_a_ports_values_keep_their_place_among_events(self):
        self.evaluate("""
            document.querySelector(".open").click();
            app.send("in", "value");
            document.querySelector(".tools button").click();""")
        self.assert_log("value", "drop")

    def test_space_is_left_to_a_button(self):
        self.press(" ")
        self.find(".tools button").send_keys(" ")
        self.assert_log("Space", "drop")

    def test_a_captured_pointer_is_heard_wherever_it_goes(self):
        drag = ActionChains(self.browser).click_and_hold(self.find("#grip"))
        drag.move_to_element(self.find("#name")).release().perform()
        self.assert_log("down", "up")


class InAWorker(OnThePage):
    HOST = IN_A_WORKER

    def test_mounting_again_ends_the_earlier_worker(self):
        kind = self.evaluate("const first = remote; await start(); return first.loss.kind")
        self.assertEqual(kind, "worker")


if __name__ == "__main__":
    harness.main()
