"""A site on loopback, in headless Chromium."""

import functools
import http.server
import shutil
import threading
import time
from pathlib import Path

from selenium.webdriver.common.by import By

from tests import harness
from tests.harness import DAWNC, PREFIX
from tests.site.chromium import start_browser

HERE = Path(__file__).absolute().parent
PATIENCE_SECONDS = 60


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@functools.cache
def reactor(name):
    module = harness.new_folder() / f"{name}.wasm"
    flags = ["--target", "wasm", "--reactor", "-o", module]
    built = harness.run(DAWNC, "build", *flags, HERE / name, cwd=module.parent)
    assert built.status == 0, built.err
    return module


class PageTest(harness.FolderTest):
    APPS = []
    HANDLER = Files

    @classmethod
    def write_site(cls):
        shutil.copytree(PREFIX / "share/dawn/packages/tea-dom/js", cls.site / "tea-dom")
        for file in [*map(reactor, cls.APPS), *HERE.glob("*.mjs")]:
            shutil.copy(file, cls.site)

    @classmethod
    def setUpClass(cls):
        cls.site = harness.new_folder()
        cls.write_site()
        handler = functools.partial(cls.HANDLER, directory=str(cls.site))
        cls.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=cls.server.serve_forever, daemon=True).start()
        cls.addClassCleanup(cls.server.shutdown)
        cls.origin = f"http://127.0.0.1:{cls.server.server_port}"
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def open(self, path):
        self.browser.get("about:blank")
        self.browser.get(self.origin + path)

    def evaluate(self, body):
        return self.browser.execute_script(f"return (async () => {{ {body} }})()")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.textContent)"
        return self.browser.execute_script(script, selector)

    def focused(self):
        return self.evaluate("return document.activeElement.id || document.activeElement.localName")

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def assert_soon(self, read, expected):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (found := read()) != expected and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(found, expected)
