"""std/task and std/net. Their `test` blocks are here, as they are slow to compile as C."""

import contextlib
import functools
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import time
from pathlib import Path

from tests import harness
from tests.harness import DAWN, DAWNC, JAVA, ROOT

HERE = ROOT / "tests/net"
CONVERSATIONS = (HERE / "conversations.expected").read_text()
ON_IPV6 = "IPv6: ::1 ::1 true\nIPv4 to both: 127.0.0.1 127.0.0.1 true\n"
# Only a broken server makes a test wait this long.
PATIENCE = 300


@functools.cache
def built(driver, name, *options, cc=None):
    """The command that runs one of this folder's programs."""
    folder = harness.new_folder()
    out = folder / ("out.jar" if driver == DAWN else "out")
    command = [driver, "build", *options, copied(name), "-o", out]
    result = harness.run(*command, cwd=folder, env={"CC": cc} if cc else {})
    assert result.status == 0, result.err
    return [*JAVA, "-jar", out] if driver == DAWN else [out]


def echoed(client, data):
    client.sendall(data)
    return client.recv(len(data), socket.MSG_WAITALL)


def is_asleep(process):
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return all((thread / "stat").read_text().rpartition(") ")[2][0] == "S" for thread in threads)


def copied(name):
    """One of this folder's programs, in a folder of its own."""
    return shutil.copy(HERE / f"{name}.dawn", harness.new_folder())


def check_tests(case, name, driver, *options, env=None):
    result = case.run_here(driver, "test", *options, copied(name), env=env)
    case.assertRegex(result.out, r"\n[1-9]\d* passed, 0 failed\n$")
    case.assertEqual((result.status, result.err), (0, ""))


class Backend:
    def test_tasks_and_the_fake_network(self):
        for name in ["task_test", "fake_network_test"]:
            self.check_tests(name)

    def test_conversations(self):
        for network in ["real", "fake"]:
            result = self.run_here(*self.program("conversations"), network, "4")
            self.assert_prints(result, CONVERSATIONS)

    def test_conversations_on_ipv6(self):
        self.assert_prints(self.run_here(*self.program("conversations"), "fake", "6"), ON_IPV6)
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6 loopback")
        self.assert_prints(self.run_here(*self.program("conversations"), "real", "6"), ON_IPV6)

    @contextlib.contextmanager
    def echo_server(self, descriptors="1024:1024"):
        command = ["env", "--default-signal", "prlimit", f"--nofile={descriptors}"]
        with subprocess.Popen(
            command + self.program("echo"), stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                self.port = int(server.stdout.readline())
                yield server
            finally:
                server.kill()

    def client(self):
        return self.enterContext(socket.create_connection(("127.0.0.1", self.port), PATIENCE))

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def test_a_signal_lets_connections_end(self):
        for number in [signal.SIGTERM, signal.SIGINT]:
            with self.echo_server() as server:
                client = self.client()
                self.assertEqual(echoed(client, b"before"), b"before")
                server.send_signal(number)
                self.assertEqual(server.stdout.readline(), "stopping\n")
                self.assertEqual(echoed(client, b"after"), b"after")
                client.close()
                self.assertEqual((server.stdout.read(), server.wait(PATIENCE)), ("done\n", 0))

    def test_a_second_signal_ends_the_server(self):
        with self.echo_server() as server:
            self.assertEqual(echoed(self.client(), b"x"), b"x")
            server.terminate()
            self.assertEqual(server.stdout.readline(), "stopping\n")
            server.terminate()
            self.assertIn(server.wait(PATIENCE), [-signal.SIGTERM, 128 + signal.SIGTERM])

    def test_clients_that_reset_harm_nobody(self):
        with self.echo_server():
            for _ in range(50):
                client = self.client()
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                client.sendall(b"x" * 1000)
                client.close()
            self.assertEqual(echoed(self.client(), b"alive"), b"alive")

    def test_the_soft_limit_on_descriptors_is_raised(self):
        with self.echo_server("40:300"):
            for _ in range(100):
                self.assertEqual(echoed(self.client(), b"x"), b"x")

    def test_out_of_descriptors_it_rests_and_then_goes_on(self):
        with self.echo_server("40:40") as server:
            first = self.client()
            self.assertEqual(echoed(first, b"x"), b"x")
            others = [self.client() for _ in range(100)]
            self.wait_until(lambda: len(os.listdir(f"/proc/{server.pid}/fd")) == 40)
            self.wait_until(lambda: is_asleep(server))
            self.assertEqual(echoed(first, b"y"), b"y")
            for client in others:
                self.assertEqual(echoed(client, b"z"), b"z")
                client.close()


class Native(Backend, harness.FolderTest):
    def check_tests(self, name):
        check_tests(self, name, DAWNC)

    def program(self, name):
        return built(DAWNC, name, "--quick")


class Jvm(Backend, harness.FolderTest):
    def check_tests(self, name):
        check_tests(self, name, DAWN)

    def program(self, name):
        return built(DAWN, name)


class Sanitized(Backend, harness.FolderTest):
    def check_tests(self, name):
        check_tests(self, name, DAWNC, "-O0", env={"CC": harness.SANITIZING_CC})

    def program(self, name):
        return built(DAWNC, name, "-O0", cc=harness.SANITIZING_CC)


class Tasks(harness.FolderTest):
    def churned(self, rounds):
        return f"{sum(range(rounds))}\nNone true\n"

    def test_memory_is_flat(self):
        def peak_kib(rounds):
            out = self.run_here(*built(DAWNC, "churn", "--quick"), rounds, "/proc/self/status").out
            self.assertIn(self.churned(rounds), out)
            return int(re.search(r"VmHWM:\D+(\d+)", out)[1])

        self.assertLess(peak_kib(200_000), peak_kib(1000) + 1024)
        java, *rest = built(DAWN, "churn")
        self.assert_prints(self.run_here(java, "-Xmx16m", *rest, 200_000), self.churned(200_000))

    def test_on_wasm_tasks_run_and_sockets_are_refused(self):
        run = ["run", "-O0", "--target", "wasm"]
        self.assert_prints(self.dawnc(*run, copied("churn"), "--", "100"), self.churned(100))
        self.assert_fails(self.dawnc(*run, copied("echo")), 1, "`std/net.with_net_real` cannot run")


if __name__ == "__main__":
    harness.main()
