"""The package `web` on real sockets. Its own tests cover the protocol, on the fake network."""

import random
import re
import signal
import socket
import sys
from pathlib import Path

from tests import harness
from tests.harness import ROOT
from tests.web.serving import ServerTest, answer, ask, command_of

APP = ROOT / "tests/web/app"
PAYLOAD = random.Random(1).randbytes(3_000_000)


class Cases:
    def command(self):
        return command_of(APP, self.backend)

    def test_one_connection_carries_everything(self):
        server = self.start(*self.command())
        client = self.connect(server)
        self.assertEqual(ask(client, "POST", "/echo", PAYLOAD), (200, PAYLOAD))
        self.assertEqual(ask(client, "GET", "/panic"), (500, b'{"error":"internal server error"}'))
        chunks = iter([PAYLOAD[:7], PAYLOAD[7:]])
        self.assertEqual(ask(client, "POST", "/spill", chunks), (200, PAYLOAD))
        self.assertEqual(ask(client, "HEAD", "/a%0Ab"), (404, b""))
        server.terminate()
        out, err = server.communicate()
        logged = "POST /echo -> 200\nGET /panic -> 500\nPOST /spill -> 200\nHEAD /a%0Ab -> 404\n"
        self.assertEqual((server.returncode, re.sub(r" \(\d+ms\)", "", out)), (0, logged))
        self.assertRegex(err, r"^GET /panic panicked: two\\nlines at \S+\n$")

    def test_a_client_that_is_still_sending_hears_its_refusal(self):
        client = self.connect(self.start(*self.command()))
        refusal = b'{"error":"the body is over the limit of 8388608 bytes"}'
        self.assertEqual(ask(client, "POST", "/echo", PAYLOAD * 3), (413, refusal))

    def test_it_listens_only_on_loopback(self):
        server = self.start(*self.command())
        tables = "".join(path.read_text() for path in Path("/proc/net").glob("tcp*"))
        (address,) = re.findall(rf"(\w+):{server.port:04X} 0+:0000 0A", tables)
        last_four_bytes = int(address[-8:], 16).to_bytes(4, sys.byteorder)
        self.assertEqual(socket.inet_ntoa(last_four_bytes), "127.0.0.1")

    def test_sigterm_lets_running_requests_end(self):
        server = self.start(*self.command())
        idle, uploading, blocking = (self.connect(server) for _ in range(3))
        uploading.request("POST", "/echo", headers={"Content-Length": 2, "Expect": "100-continue"})
        self.assertEqual(uploading.sock.recv(100), b"HTTP/1.1 100 Continue\r\n\r\n")
        blocking.request("GET", "/blocks")
        self.assertEqual(server.stdout.readline(), "blocking\n")
        server.send_signal(signal.SIGTERM)
        print("released", file=server.stdin, flush=True)
        self.assertEqual(answer(blocking), (200, b"released"))
        self.assertEqual(idle.sock.recv(1), b"")
        uploading.send(b"ok")
        self.assertEqual(answer(uploading), (200, b"ok"))
        self.assertEqual(server.wait(), 0)

    def test_stop_frees_the_port(self):
        self.assert_prints(self.run_here(*self.command(), "start-and-stop"), "false true\n")

    def test_one_exchange_on_stdin(self):
        request = b"POST /echo HTTP/1.1\r\nHost: h\r\nContent-Length: 2\r\n\r\nhi"
        self.assert_prints(
            self.run_here(*self.command(), "exchange", stdin=request * 2),
            "HTTP/1.1 200 OK\r\nContent-Type: application/octet-stream\r\n"
            "Connection: close\r\nContent-Length: 2\r\n\r\nhi",
        )


class Native(Cases, ServerTest):
    backend = "native"


class Jvm(Cases, ServerTest):
    backend = "jvm"


class Guide(ServerTest):
    def test_the_examples(self):
        page = (ROOT / "docs/guide/web.md").read_text()
        first, waiting = re.findall(r"```dawn\n(use .*?)```", page, re.S)
        self.write("dawn.toml", re.search(r"```toml\n(.*?)```", page, re.S)[1])
        self.write("src/main.dawn", waiting)
        self.assertRegex(self.dawnc("test", "-O0", ".").out, r"\n1 passed, 0 failed\n$")
        self.write("src/main.dawn", first.replace("8080", "0"))
        client = self.connect(self.start(*command_of(self.folder, "native")))
        self.assertEqual(ask(client, "GET", "/hello/Zo%C3%AB"), (200, "Hello, Zoë!\n".encode()))


if __name__ == "__main__":
    harness.main()
