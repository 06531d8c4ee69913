"""`dawnc serve --proxy`, before servers that the tests start."""

import http.client
import http.server
import json
import socket
import threading

from tests import harness
from tests.serve.app import PATIENCE, AppTest


class Backend(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        self.server.paths.append(self.path)
        if self.path.startswith("/api/stream"):
            return self.stream()
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        seen = [self.command, self.path, self.headers["Cookie"], self.headers["Host"], len(body)]
        content = json.dumps(seen).encode()
        self.send_response(418)
        for name, value in [
            ("Content-Length", len(content)),
            ("Set-Cookie", "a=1"),
            ("Set-Cookie", "b=2"),
        ]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else content)

    def stream(self):
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.wfile.write(b"6\r\nfirst\n\r\n")
        if self.path.endswith("left"):
            self.rfile.read()
            self.server.heard.set()
            return
        self.server.heard.wait(PATIENCE)
        self.wfile.write(b"5\r\nlast\n\r\n" + (b"" if "broken" in self.path else b"0\r\n\r\n"))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = answer

    def log_message(self, *_):
        pass


class Proxy(AppTest):
    def backend(self):
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Backend))
        server.paths, server.heard = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        self.addCleanup(server.shutdown)
        return server

    def serve_before_backend(self, *words):
        backend = self.backend()
        self.serve("app", f"--proxy=/api=http://127.0.0.1:{backend.server_port}", *words)
        return backend

    def test_a_request_and_its_answer_pass_as_they_are(self):
        self.serve_before_backend()
        path, host = "/api/a%20b?c=%2F", f"127.0.0.1:{self.port}"
        for method, body, size in [
            *[(name, None, 0) for name in ["GET", "POST", "DELETE", "OPTIONS"]],
            *[(name, b"\0\xff", 2) for name in ["POST", "PUT", "PATCH", "DELETE"]],
            ("PATCH", iter([b"in ", b"chunks"]), 9),
            ("PUT", bytes(5 << 20), 5 << 20),
        ]:
            with self.subTest(method=method, size=size):
                response = self.fetch(path, method, body, Cookie="c=3")
                self.assertEqual(json.loads(response.body), [method, path, "c=3", host, size])
                self.assertEqual(response.status, 418)
                self.assertEqual(response.headers.get_all("Set-Cookie"), ["a=1", "b=2"])
                self.assertIsNone(response.headers["Content-Type"])
        self.assertEqual(self.fetch(path, "HEAD").status, 418)

    def test_only_its_own_paths_pages_and_host_reach_a_backend(self):
        inner = self.backend()
        outer = self.serve_before_backend(f"--proxy=/api/v2/=http://localhost:{inner.server_port}/")
        for path in ["/api", "/api/v2", "/api/v2/a", "/api/v22"]:
            self.fetch(path)
        self.assertEqual(self.fetch("/apis").status, 404)
        self.assertEqual(self.fetch("/", "PUT").status, 405)
        self.assertEqual(self.fetch("/api", "PUT", Origin="http://example.test").status, 403)
        self.assertEqual(self.fetch("/api", Host="example.test").status, 403)
        self.assertEqual(self.fetch("/api", Upgrade="websocket").status, 501)
        self.assertEqual(outer.paths, ["/api", "/api/v22"])
        self.assertEqual(inner.paths, ["/api/v2", "/api/v2/a"])

    def test_an_answer_streams_and_either_side_may_leave(self):
        backend = self.serve_before_backend()

        def begun(path):
            backend.heard.clear()
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
            connection.request("GET", path)
            response = self.enterContext(connection.getresponse())
            self.assertEqual(response.readline(), b"first\n")
            return response

        begun("/api/stream/left").close()
        self.assertTrue(backend.heard.wait(PATIENCE))
        broken = begun("/api/stream/broken")
        backend.heard.set()
        self.assertRaises(http.client.IncompleteRead, broken.read)
        whole = begun("/api/stream")
        backend.heard.set()
        self.assertEqual(whole.read(), b"last\n")

    def test_a_backend_that_is_not_running_is_named(self):
        with socket.socket() as silent:
            silent.bind(("127.0.0.1", 0))
            url = f"http://127.0.0.1:{silent.getsockname()[1]}"
            self.serve("app", f"--proxy=/api={url}")
            response = self.fetch("/api", "POST", b"a")
        self.assertEqual(response.status, 502)
        self.assertIn(url.encode(), response.body)

    def test_misuse(self):
        for value in [
            "/api",
            "api=http://127.0.0.1:1",
            "/=http://127.0.0.1:1",
            "/api=http://example.test:1",
            "/api=http://127.0.0.1:1@example.test",
            "/api=http://127.0.0.1:1/other",
            "/api=http://127.0.0.1:65536",
        ]:
            self.assert_fails(self.dawnc("serve", "app", "--proxy", value), 2, "on this machine")
        looped = self.dawnc("serve", "app", "--port=1", "--proxy=/api=http://localhost:1")
        self.assert_fails(looped, 2, "its own port")


if __name__ == "__main__":
    harness.main()
