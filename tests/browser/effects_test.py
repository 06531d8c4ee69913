"""Every effect of tea-dom in Chromium, with the reactor on the page's thread and in a worker."""

import time

from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from tests import harness
from tests.browser.page import Files, PageTest

PAGE = """<!DOCTYPE html><meta charset="utf-8"><link rel="icon" href="data:,"><main></main>"""
MOUNT = """
    const { mount } = await import("/tea-dom/%s");
    Object.assign(window, { errors: [], sent: [], heard: [] });
    addEventListener("dawn-error", ({ detail }) => heard.push(detail.kind));
    window.app = await mount("/%s.wasm", document.querySelector("main"), {
      flags: "f",
      ports: { out: (value) => sent.push(value) },
      onError: ({ kind, error }) => errors.push(`${kind}: ${error}`),
    });
    await app.idle();"""
TEXT = 'a/b&c=<i>"茶'


class Server(Files):
    def reply(self, status, body, kind="text/plain"):
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("X-Answer", "42")
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):
        bodies = {"/hello": (200, "hé"), "/numbers": (200, "[1, 2]"), "/missing": (404, "gone")}
        if self.path in bodies:
            self.reply(*bodies[self.path])
        elif self.path == "/slow":
            time.sleep(100)
        elif self.path.endswith((".mjs", ".wasm")):
            super().do_GET()
        elif self.path != "/dropped":
            self.reply(200, PAGE, "text/html")

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.reply(
            201, f"{self.command} {self.headers['X-Token'] or self.headers['Content-Type']} {body}"
        )

    do_PUT = do_POST


class OnThePage(PageTest):
    APPS = ["effects", "fetcher"]
    HANDLER = Server
    HOST = "app.mjs"

    def setUp(self):
        super().setUp()
        self.open("/")
        self.evaluate("localStorage.clear()")
        self.mount()

    def mount(self, name="effects"):
        self.evaluate(MOUNT % (self.HOST, name))
        self.seen = 3

    def click(self, *names):
        for name in names:
            self.find(f"#{name}").click()
            self.evaluate("await app.idle()")

    def fill(self, text):
        self.find("#field").send_keys(Keys.CONTROL + "a" + Keys.NULL, text)

    def assert_logs(self, *lines):
        self.assert_soon(lambda: self.texts("li")[self.seen :], list(lines))
        self.seen += len(lines)

    def assert_errors(self, *starts):
        self.assert_soon(lambda: len(self.evaluate("return errors")), len(starts))
        for error, start in zip(self.evaluate("return errors.splice(0)"), starts, strict=True):
            self.assertEqual(error[: len(start)], start)

    def tearDown(self):
        self.assertEqual(self.evaluate("return window.errors || []"), [])

    def test_http(self):
        self.fill("t0ken")
        for name, line in {
            "get": 'got Ok("hé")',
            "post": 'posted Ok("POST text/x-test t0ken")',
            "put": "201 PUT t0ken é true",
            "json": "numbers Ok([1, 2])",
            "not-json": 'texts Err(BadBody("$[0]: expected a string, found 1"))',
            "missing": "status 404 gone",
            "dropped": "no response",
            "slow": "timed out",
            "header": "no response",
        }.items():
            self.click(name)
            self.assert_logs(line)

    def test_the_public_fetch(self):
        self.mount("fetcher")
        shown = '1; tag of /hello: Ok("hé")'
        self.find("button").click()
        self.assert_soon(lambda: self.texts("span"), [shown])
        self.find("button + button").click()
        self.assert_soon(
            lambda: self.texts("span"), [f'2{shown[1:]}; tag of /missing: Err("HTTP 404")']
        )

    def test_timers_and_frames(self):
        self.click("tick")
        self.assert_logs("tick 3", "tick 2", "tick 1")
        self.click("animate")
        self.assert_logs("frame 3 false", "frame 2 true", "frame 1 true")
        self.click("after")
        self.assert_logs("1", "2")
        before = time.time()
        self.click("now")
        self.assertTrue(before - 1 < int(self.texts("li")[-1].split()[1]) / 1000 < time.time() + 1)

    def test_storage(self):
        self.fill(TEXT)
        self.click("save")
        self.browser.refresh()
        self.mount()
        self.assertEqual(self.texts("li")[2], 'stored Ok(Some("a/b&c=<i>\\"茶"))')
        self.evaluate("""
            const other = document.body.appendChild(document.createElement("iframe")).contentWindow;
            other.localStorage.setItem("unrelated", "1");
            other.localStorage.setItem("note", "far");""")
        self.assert_logs('elsewhere Some("far")')
        self.click("forget", "try-save")
        self.assert_logs("saved Ok(())")

    def test_a_full_storage_is_never_silent(self):
        self.fill("does not fit")
        self.evaluate("""
            let filling = "";
            for (let size = 1 << 23; size > 0; size >>= 1) {
              try {
                localStorage.setItem("filling", filling + "x".repeat(size));
                filling += "x".repeat(size);
              } catch (full) {}
            }""")
        self.click("save", "try-save")
        self.assert_errors("effect: save: ")
        self.assertRegex(self.texts("li")[-1], r"^saved Err\(.*quota")

    def test_the_address_and_the_history(self):
        self.fill("a/b&c")
        there = 'at ["notes", "a/b&c"] [("q", "a/b&c")] '
        self.click("push", "push", "replace", "link")
        self.assert_logs(there, there + "part", 'at ["linked"] [("a", "1")] ')
        self.click("back")
        self.assert_logs(there + "part")
        self.browser.back()
        self.assert_logs("at [] [] ")
        self.open("/deep/%E8%8C%B6?x#y")
        self.mount()
        self.assertEqual(
            self.texts("li")[:2], ['flags Some("f")', 'at ["deep", "茶"] [("x", "")] y']
        )

    def test_typed_text_never_becomes_a_script(self):
        self.fill(" javascript:void(document.title='ran')")
        self.click("leave")
        self.assert_errors("effect: leave: the URL is a script")
        self.assertEqual(self.find("#typed").get_attribute("href"), "about:blank#blocked")
        self.fill("/elsewhere")
        self.find("#leave").click()
        self.assert_soon(lambda: self.browser.current_url, self.origin + "/elsewhere")

    def test_keys(self):
        self.evaluate(
            "addEventListener('keydown', (e) => setTimeout(() => sent.push(e.key + e.defaultPrevented)))"
        )
        self.fill("x?")
        self.press(
            Keys.ENTER, Keys.SHIFT + Keys.ENTER + Keys.NULL, Keys.ALT + Keys.ENTER + Keys.NULL
        )
        self.press(Keys.CONTROL + "s", Keys.SHIFT + "s" + Keys.NULL)
        self.assert_logs("Enter", "Shift+Enter", "Mod+s")
        self.assertEqual(self.find("#field").get_property("value").rstrip(), "x?")
        self.assert_soon(lambda: {"strue", "?false"} - set(self.evaluate("return sent")), set())
        self.click("release")
        self.assertEqual(self.focused(), "body")
        self.press("?")
        self.assert_logs("help")
        self.find("#strokes").send_keys(Keys.SHIFT + "q")
        self.assert_logs("Shift ShiftLeft false true", "Q KeyQ false true")

    def test_the_default_and_the_bubbling(self):
        self.click("kept", "stopped")
        self.assert_logs("kept", "outer", "stopped")
        self.assertEqual(self.browser.current_url, self.origin + "/")

    def test_the_window(self):
        self.assertEqual(self.texts("#width"), [self.evaluate("return `${innerWidth}`")])
        self.browser.set_window_size(700 if self.texts("#width") != ["700"] else 900, 900)
        self.assert_soon(lambda: self.texts("#width")[0] in ["700", "900"], True)
        self.evaluate("dispatchEvent(new CustomEvent('ping', { detail: { a: 1 } }))")
        self.assert_logs('ping ["{\\"a\\":1}", "1", ""]')
        self.fill(TEXT)
        self.click("title")
        self.assertEqual(self.browser.title, TEXT)

    def test_the_focus(self):
        self.fill("old")
        self.click("focus")
        self.press("new")
        self.assertEqual(
            (self.focused(), self.find("#field").get_property("value")), ("field", "new")
        )
        self.click("focus-nothing", "reveal")
        self.assert_errors('effect: focus: no element has the id "no "such" thing"')
        self.assertGreater(self.evaluate("return scrollY"), 2000)

    def test_a_drawing(self):
        ActionChains(self.browser).move_to_element_with_offset(
            self.find("#drawing"), 10, 5
        ).click().perform()
        self.assert_soon(lambda: len(self.texts("circle")), 1)
        box = self.evaluate(
            "const { x, y, width } = document.querySelector('circle').getBBox(); return [x, y, width]"
        )
        self.assertEqual([round(one, 2) for one in box], [52.5, 30, 5])

    def test_ports(self):
        self.fill("abc")
        self.click("port", "no-port")
        self.assertEqual(self.evaluate("return sent"), [[1, 3]])
        self.evaluate("app.send('in', { n: 7 }); app.send('in', { n: '7' }); app.send('other', 1)")
        self.assert_logs("received 7")
        self.assert_errors(
            'effect: port: the page has no port "toString"', "bad-request: port `in`: $.n: expected"
        )

    def test_a_panic_changes_nothing_and_the_page_hears_of_it(self):
        self.click("panic", "get")
        self.assert_errors("panic: asked to")
        self.assert_logs('got Ok("hé")')
        self.assertEqual(self.evaluate("return heard"), ["panic"])

    def test_quick_typing_loses_nothing(self):
        self.fill("the quick brown fox" + Keys.HOME + "see: ")
        self.click("post")
        self.assert_logs('posted Ok("POST text/x-test see: the quick brown fox")')

    def test_what_an_earlier_start_asked_for_ends_with_it(self):
        self.evaluate("""
            for (const id of ["tick", "after", "get"]) document.getElementById(id).click();
            await app.init("again");""")
        self.click("after")
        self.assert_logs("1", "2")
        self.assertEqual(self.texts("li")[0], 'flags Some("again")')
        self.evaluate("""
            document.getElementById("tick").click();
            await app.idle();
            app.stop();
            document.getElementById("kept").click();
            await new Promise((done) => setTimeout(done, 100));""")
        self.assert_logs()


class InAWorker(OnThePage):
    HOST = "remote.mjs"

    def test_a_worker_that_cannot_start_says_so(self):
        said = self.evaluate("""
            const { Remote } = await import("/tea-dom/remote.mjs");
            const remote = new Remote(new Worker("/absent.mjs", { type: "module" }));
            return remote.load(fetch("/effects.wasm")).catch((thrown) => thrown.message);""")
        self.assertEqual(said, "the worker's script cannot be loaded")


if __name__ == "__main__":
    harness.main()
