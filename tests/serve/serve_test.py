"""`dawnc serve` with no browser, and through it the server of drivers/loopback."""

import os
import pty
import select
import signal
import socket
from pathlib import Path

from tests import harness
from tests.serve.app import MANIFEST, PATIENCE, WASM_MAGIC, AppTest, speaking

SCRIPT = b'<script src="/.dawn/reload.js"'
PAGE = "text/html,*/*"


class Files(AppTest):
    def test_each_has_its_type_and_only_pages_have_the_script(self):
        self.write("app/web/style.css", "p {}")
        self.write("app/web/a b+é.SVG", "<svg/>")
        self.write("app/web/docs/index.html", "<p>docs")
        self.write("app/web/wide.html", "<p>wide".encode("utf-16"))
        self.serve()
        for path, media_type, start in [
            ("/", "text/html", b"<!doctype html>"),
            ("/app.wasm?v=1", "application/wasm", WASM_MAGIC),
            ("/tea-dom/app.mjs", "text/javascript", b"// the host"),
            ("/style.css", "text/css", b"p {}"),
            ("/a%20b+%C3%A9.SVG", "image/svg+xml", b"<svg/>"),
            ("/docs/", "text/html", b"<p>docs"),
        ]:
            response = self.fetch(path)
            self.assertEqual(response.headers.get_content_type(), media_type, path)
            self.assertEqual(response.headers["X-Content-Type-Options"], "nosniff")
            self.assertTrue(response.body.startswith(start), path)
            self.assertEqual(SCRIPT in response.body, media_type == "text/html", path)
        self.assertIn(SCRIPT.decode(), self.fetch("/wide.html").body.decode("utf-16"))
        self.assertEqual(self.fetch("/docs/", Sec_Fetch_Dest="empty").body, b"<p>docs")
        self.assertEqual(self.fetch("/docs?a=1").headers["Location"], "/docs/?a=1")
        self.assertEqual(self.fetch("/style.css", "HEAD").headers["Content-Length"], "4")
        self.assertEqual(self.fetch("/style.css", "POST").status, 405)

    def test_an_address_of_the_apps_own_gets_the_index(self):
        self.serve()
        self.assertEqual(self.fetch("/notes/3?a=/b", Accept=PAGE).body, self.fetch("/").body)
        self.assertEqual(self.fetch("/notes/3").status, 404)
        self.assertEqual(self.fetch("/notes/app.wasm").status, 404)
        page = f"{self.url}notes/3?a=/b"
        self.assertEqual(
            self.fetch("/notes/app.wasm", Referer=page).headers["Location"], "/app.wasm"
        )
        self.assertEqual(self.fetch("/notes/none.json", Referer=page).status, 404)
        self.assertEqual(self.fetch("/notes/", Referer=page, Accept=PAGE).status, 200)

    def test_a_site_with_a_base_is_where_it_will_be_published(self):
        self.write("app/web/index.html", '<!-- <base href="/old/"> --><base href="/my%20app/">')
        self.serve()
        self.assertEqual(self.fetch("/?a=1").headers["Location"], "/my%20app/?a=1")
        self.assertEqual(self.fetch("/my%20app").headers["Location"], "/my%20app/")
        self.assertTrue(self.fetch("/my%20app/app.wasm").body.startswith(WASM_MAGIC))
        self.assertIn(b"<base", self.fetch("/my%20app/notes/3", Accept=PAGE).body)
        for path in ["/app.wasm", "/notes/3"]:
            outside = self.fetch(path, Accept=PAGE)
            self.assertEqual(outside.status, 404)
            self.assertIn(b'href="/my%20app/"', outside.body)
        for tag, base in [
            ("<BASE target=_self\r\n HREF = '/a/b/page.html'>", "/a/b/"),
            ("<base href=/café/>", "/caf%C3%A9/"),
            ('<base href="/">', "/"),
            ('<base href="./">', "/"),
            ('<base href="//example.test/a/">', "/"),
            ('<base target="_top"><a href="/a/">', "/"),
        ]:
            self.after_saving("app/web/index.html", tag)
            self.assertEqual(self.fetch(f"{base}app.wasm").status, 200, tag)

    def test_nothing_else_is_served(self):
        for name in ["secret", "app/web/.env", "app/web/.git/config", "app/web/.htaccess"]:
            self.write(name, "secret")
        (self.folder / "app/web/link").symlink_to("../../secret")
        (self.folder / "app/web/up").symlink_to("../..")
        self.serve()
        for path in [
            *[
                "/../../secret",
                "/%2e%2e/%2e%2e/secret",
                "/..%2f..%2fsecret",
                f"/{self.folder}/secret",
            ],
            *["/.env", "/%2eenv", "/.git/config", "/.htaccess", "/link", "/up/secret"],
            *["/dawn.toml", "/tea-dom/../dawn.toml", "/app.wasm%00"],
        ]:
            self.assertEqual(self.fetch(path).status, 404, path)


class Edits(AppTest):
    def test_sources_and_dependencies_are_built_again(self):
        self.serve()
        self.assertIn(b"first words", self.fetch("/app.wasm").body)
        state = self.after_saving("app/src/main.dawn", speaking("second words"))
        self.assertIn(b"second words", self.fetch("/app.wasm").body)
        self.assertIn(f'data-version="{state["version"]}"'.encode(), self.fetch("/").body)
        wire = 'pub fn said(text: String) -> String = "a new wire"\n'
        self.after_saving("dom/src/wire.dawn", wire)
        self.assertIn(b"a new wire", self.fetch("/app.wasm").body)
        self.after_saving("dom/js/new.mjs", "// new")
        self.assertEqual(self.fetch("/tea-dom/new.mjs").body, b"// new")

    def test_an_edit_compiles_only_a_part_of_the_c(self):
        calls = self.folder / "calls"
        compiler = self.write_tool("cc", f'echo "$@" >>\'{calls}\'; exec clang "$@"')
        program = """use json/parser
use tea_dom/wire
pub fn main() -> Unit !io = println(wire.said(show(parser.parse(args()[0]))) ++ "WORD")
"""
        self.write("app/dawn.toml", MANIFEST + 'tea_dom = "../dom"\njson = { shipped = "json" }\n')
        self.write("app/src/main.dawn", program)
        self.serve(env={"DAWN_WASM_CC": compiler})
        self.assertEqual(self.state_when(bool)["errors"], "")
        first = calls.read_text().count(" -c ")
        calls.unlink()
        self.after_saving("app/src/main.dawn", program.replace("WORD", "other"))
        # The runtime is one that is never compiled again.
        self.assertLess(calls.read_text().count(" -c "), first - 1)

    def test_web_needs_no_build(self):
        self.serve()
        versions = {self.state_when(bool)["version"]}
        for name, text in [("style.css", "a"), ("style.css", "b"), ("new", "c"), ("deep/er", "d")]:
            versions.add(self.after_saving(f"app/web/{name}", text)["version"])
            self.assertEqual(self.fetch(f"/{name}").body, text.encode())
        self.assertEqual(len(versions), 5)
        self.assertIn(b"style.css", self.fetch("/").body)
        state = self.after_saving("app/web/app.wasm", "")
        self.assertIn("app/web/app.wasm is in the way", state["errors"])
        state = self.after(lambda: (self.folder / "app/web").rename(self.folder / "gone"))
        self.assertEqual((state["errors"], self.fetch("/new").status), ("", 404))
        self.assertEqual(self.log.read_text().count("serve: built"), 1)

    def test_errors_stand_beside_the_last_good_app(self):
        self.serve()
        good = self.state_when(bool)
        for name, wrong, message in [
            ("app/src/main.dawn", speaking("${missing}"), "app/src/main.dawn:2"),
            ("app/src/main.dawn", harness.HELLO, "is no tea-dom app"),
            ("app/dawn.toml", "[", "app/dawn.toml:1"),
        ]:
            state = self.after_saving(name, wrong)
            self.assertIn(message, state["errors"])
            self.assertIn(message, self.log.read_text())
            self.assertEqual(state["version"], good["version"])
            self.assertIn(b"first words", self.fetch("/app.wasm").body)

    def test_the_first_build_may_fail(self):
        self.write("app/src/main.dawn", "use tea_dom/wir\n")
        self.serve()
        self.assertIn(SCRIPT, self.fetch("/").body)
        failed = self.state_when(bool)
        self.assertIn("tea_dom/wir", failed["errors"])
        cured = self.after_saving("app/src/main.dawn", speaking("cured"))
        self.assertEqual(cured["errors"], "")
        self.assertNotEqual(cured["version"], failed["version"])
        self.assertIn(b"cured", self.fetch("/app.wasm").body)


class Server(AppTest):
    def connect(self):
        return self.enterContext(socket.create_connection(("127.0.0.1", self.port), PATIENCE))

    def test_it_answers_only_its_own_host_and_origin(self):
        self.serve()
        own = f"localhost:{self.port}"
        self.assertEqual(self.fetch("/", Host=own, Origin=f"http://{own}").status, 200)
        for host in [f"example.test:{self.port}", f"localhost.example.test:{self.port}", ""]:
            self.assertEqual(self.fetch("/", Host=host).status, 403)
        for origin in ["http://example.test", "null", "http://127.0.0.1:1"]:
            self.assertEqual(self.fetch("/", Origin=origin).status, 403)
        # The kernel lists it as listening on 127.0.0.1, and on no other address.
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in rows if row[3] == "0A"]
        self.assertEqual(
            [address for address in listening if address.endswith(f":{self.port:04X}")],
            [f"0100007F:{self.port:04X}"],
        )

    def test_large_slow_and_lost_clients_hold_up_nobody(self):
        self.write("app/web/large", bytes(20 << 20))
        self.serve()
        idle = [self.connect() for _ in range(30)]
        slow, lost = self.connect(), self.connect()
        slow.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")
        lost.sendall(f"GET /large HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n\r\n".encode())
        lost.close()
        self.assertEqual(self.fetch("/", "POST", bytes(33 << 20)).status, 413)
        self.assertEqual(self.fetch("/", X_Large="a" * 70_000).status, 400)
        self.assertEqual(len(self.fetch("/large").body), 20 << 20)
        # It is never idle for long, and is cut off all the same.
        for _ in range(PATIENCE):
            if select.select([slow], [], [], 1)[0]:
                break
            slow.sendall(b"a")
        else:
            self.fail("the slow client is still connected")
        self.assertEqual(idle[0].recv(1), b"")
        self.assertEqual(self.fetch("/").status, 200)

    def test_an_interruption_leaves_nothing(self):
        os.mkfifo(self.folder / "started")
        compiler = self.write_tool("cc", f"echo $$ >'{self.folder}/started'; exec sleep 999")
        temporary = harness.new_folder()
        self.serve(env={"DAWN_WASM_CC": compiler, "TMPDIR": temporary})
        child = int((self.folder / "started").read_text())
        os.killpg(self.server.pid, signal.SIGINT)
        self.assertEqual(self.server.wait(), -signal.SIGINT)
        self.assertFalse(Path(f"/proc/{child}").exists())
        self.assertEqual(list(temporary.iterdir()), [])

    def test_the_browser_opens_only_from_a_terminal(self):
        opened = self.folder / "opened"
        os.mkfifo(opened)
        tools = self.write_tool("tools/xdg-open", f"echo \"$1\" >'{opened}'").parent
        env = {"DISPLAY": ":none", "PATH": f"{tools}:{os.environ['PATH']}"}
        self.serve(env=env)
        self.fetch("/")
        for flags in [["--no-open"], []]:
            screen, terminal = pty.openpty()
            self.addCleanup(os.close, terminal)
            self.start("app", "--port=0", *flags, env=env, stdout=terminal)
            url = self.enterContext(os.fdopen(screen)).readline()
        self.assertEqual(opened.read_text(), url)

    def test_misuse(self):
        self.write("plain.dawn", harness.HELLO)
        self.assert_fails(self.dawnc("serve", "plain.dawn"), 2, "is no tea-dom app")
        self.assert_fails(self.dawnc("serve", "none"), 2, "there is no file or folder none")
        self.assert_fails(self.dawnc("serve", "app", "--port=65536"), 2, "takes a number")
        self.assert_fails(self.dawn("serve", "app"), 2, "a command of `dawnc`")
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = taken.getsockname()[1]
            result = self.dawnc("serve", "app", "--port", port)
        self.assert_fails(result, 1, f"cannot listen on port {port}: another program has it")


if __name__ == "__main__":
    harness.main()
