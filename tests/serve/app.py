"""Projects for `serve` and `--site`, and a server that runs on one."""

import http.client
import json
import subprocess
from urllib.parse import urlsplit

from tests import harness

# Only a test that fails waits this long.
PATIENCE = 200
WASM_MAGIC = b"\0asm"
MANIFEST = 'schema = 1\nname = "my_app"\n[deps]\n'


def speaking(text):
    return f'use tea_dom/wire\npub fn main() -> Unit !io = println(wire.said("{text}"))\n'


class AppTest(harness.FolderTest):
    """`app` depends on a tea-dom of its own, which is tiny, and so quick to build."""

    def setUp(self):
        super().setUp()
        self.write("app/dawn.toml", MANIFEST + 'tea_dom = "../dom"\n')
        self.write("app/src/main.dawn", speaking("first words"))
        self.write("dom/dawn.toml", 'schema = 1\nname = "tea_dom"\n')
        self.write("dom/src/wire.dawn", "pub fn said(text: String) -> String = text\n")
        self.write("dom/js/app.mjs", "// the host\n")

    def save(self, name, content):
        """In one step, so that it is one change."""
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        self.write("saved.tmp", content).rename(self.folder / name)

    def start(self, *words, env=None, stdout=subprocess.PIPE):
        self.log = self.folder / "log"
        with self.log.open("w") as log:
            self.server = subprocess.Popen(
                [harness.DAWNC, "serve", *words],
                cwd=self.folder,
                env=harness.environment(env or {}),
                stdout=stdout,
                stderr=log,
                start_new_session=True,
            )
        self.enterContext(self.server)
        self.addCleanup(self.server.terminate)

    def serve(self, *words, port=0, env=None):
        self.start(*(words or ["app"]), f"--port={port}", env=env)
        self.url = self.server.stdout.readline().decode().strip()
        self.assertRegex(self.url, r"^http://127\.0\.0\.1:\d+/$", self.log.read_text())
        self.port = urlsplit(self.url).port

    def fetch(self, path, method="GET", body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, named)
        response = connection.getresponse()
        response.body = response.read()
        return response

    def state_when(self, is_wanted):
        """Follows the server's state as a page does."""
        state = {"mark": "none"}
        while True:
            known = state["mark"]
            state = json.loads(self.fetch(f"/.dawn/state?known={known}").body)
            if not state["building"]:
                if is_wanted(state):
                    return state
                self.assertNotEqual(state["mark"], known, f"nothing more happens: {state}")

    def after(self, edit):
        """The state once the edit has had its effect."""
        before = self.state_when(bool)
        edit()
        return self.state_when(lambda state: state["mark"] != before["mark"])

    def after_saving(self, name, content):
        return self.after(lambda: self.save(name, content))
