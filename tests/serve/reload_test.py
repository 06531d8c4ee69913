"""`dawnc serve` and `build --site`, as Chromium shows them."""

import functools
import http.server
import threading

from selenium.common.exceptions import JavascriptException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import harness
from tests.serve.app import MANIFEST, PATIENCE, AppTest
from tests.site.chromium import start_browser

SHIPPED = 'tea_core = { shipped = "tea-core" }\ntea_dom = { shipped = "tea-dom" }\n'
PROGRAM = """use tea_core/cmd.{Cmd}
use tea_dom/dsl.{button, div, text}
use tea_dom/node.{Node}
use tea_dom/reactor.{serve}

fn update(count: Int, step: Int) -> (Int, Cmd[Int]) =
  if step == 0 { panic("<b>no step</b>") } else { (count + step, NoCmd) }
fn view(count: Int) -> Node[Int] = div(kids: [text("WORD ${count} "), button("add", 1), button("fail", 0)])
pub fn main() -> Unit !io = serve(0, count => show(count), saved => parse_int(saved).unwrap_or(0), update, view)
"""
# More than the connections that a browser has to one host.
TABS = 8


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class InBrowser(AppTest):
    def setUp(self):
        super().setUp()
        self.write("app/dawn.toml", MANIFEST + SHIPPED)
        self.browser = start_browser()
        self.addCleanup(self.browser.quit)

    def say(self, word):
        self.save("app/src/main.dawn", PROGRAM.replace("WORD", word))

    def text_of(self, selector):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        return self.browser.execute_script(script, selector)

    def wait_until(self, condition):
        WebDriverWait(self.browser, PATIENCE, 0.05, [JavascriptException]).until(
            lambda _: condition()
        )

    def wait_for(self, selector, text):
        self.wait_until(lambda: text in self.text_of(selector))

    def click(self, label):
        self.browser.find_element(By.XPATH, f"//button[.='{label}']").click()

    def test_edits_errors_and_their_cures(self):
        self.say("${missing} <i>")
        self.serve()
        self.browser.get(self.url + "notes/3#part")
        self.wait_for("#dawn-errors", "${missing} <i>")

        self.say("one")
        self.wait_for("#app", "one 0")
        self.assertEqual(self.text_of("#dawn-errors"), "")
        self.assertEqual(self.browser.current_url, self.url + "notes/3#part")
        self.assertEqual(
            self.browser.execute_script("return document.baseURI"), self.browser.current_url
        )

        self.click("add")
        self.say("${lost}")
        self.wait_for("#dawn-errors", "`lost`")
        self.click("add")
        self.wait_for("#app", "one 2")

        for _ in range(TABS - 1):
            self.browser.switch_to.new_window("tab")
            self.browser.get(self.url)
            self.wait_for("#dawn-errors", "`lost`")
        # The first tab is the one that listens for all.
        self.browser.switch_to.window(self.browser.window_handles[0])
        self.browser.close()
        self.say("two")
        for tab in self.browser.window_handles:
            self.browser.switch_to.window(tab)
            self.wait_for("#app", "two 0")
            self.assertEqual(self.text_of("#dawn-errors"), "")

        self.click("fail")
        self.wait_for("#dawn-errors", "<b>no step</b>")
        self.click("Close")
        self.assertEqual(self.text_of("#dawn-errors"), "")

        self.server.terminate()
        self.server.wait()
        self.write("app/web/style.css", "button { display: none }")
        self.serve(port=self.port)
        self.wait_until(lambda: self.text_of("#app").strip() == "two 0")

    def test_a_site_works_under_any_path_and_tells_of_a_missing_file(self):
        self.say("one")
        self.assert_prints(self.dawnc("build", "--site", "www/a/b", "-O0", "app"), "")
        handler = functools.partial(Quiet, directory=self.folder / "www")
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}/a"
        self.browser.get(f"{url}/b/")
        self.wait_for("#app", "one 0")
        self.click("add")
        self.wait_for("#app", "one 1")

        # Each is at a new path, of which the browser has kept nothing.
        site = self.folder / "www/a/b"
        for missing, place in [("app.wasm", "c"), ("tea-dom/app.mjs", "d")]:
            site = site.rename(site.with_name(place))
            (site / missing).unlink()
            self.browser.get(f"{url}/{place}/")
            self.wait_for("#app", "This page could not load.")
            self.assertIn(missing, self.text_of("#app"))


if __name__ == "__main__":
    harness.main()
