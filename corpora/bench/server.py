"""Loads the package `web` with wrk, and with idle connections, beside Go's net/http."""

import http.client
import os
import re
import resource
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from timing import HERE, Bench, check, print_row

IDLE_CONNECTIONS = 10_000
BROWSER_HEADERS = [
    "User-Agent: Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0",
    "Accept: application/json, text/plain, */*",
    "Accept-Language: en-GB,en;q=0.5",
    "Accept-Encoding: gzip, deflate, br, zstd",
    "Cookie: theme=dark; visitor=5f2b8c0e7a1d4e39b6c3d2a1f0e9d8c7",
    "Connection: keep-alive",
]
LOADS: dict[str, tuple[str, list[str]]] = {
    "text": ("/hello", []),
    "JSON": ("/users/42?name=Zo%C3%AB", BROWSER_HEADERS),
}


@dataclass
class Server:
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 2**20

    def connect(self) -> closing[http.client.HTTPConnection]:
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))


@contextmanager
def running(program: Path) -> Iterator[Server]:
    with subprocess.Popen([program], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline().rpartition(b":")[2]))
        finally:
            process.kill()


def fetch(client: http.client.HTTPConnection, path: str) -> tuple[int, str | None, bytes]:
    client.request("GET", path)
    response = client.getresponse()
    return response.status, response.getheader("Content-Type"), response.read()


def answers(program: Path) -> list[tuple[int, str | None, bytes]]:
    with running(program) as server, server.connect() as client:
        return [fetch(client, path) for path, _ in LOADS.values()]


def requests_per_cpu_second(program: Path, path: str, headers: list[str], seconds: int) -> float:
    with running(program) as server:
        flags = ["-t1", "-c64", f"-d{seconds}s", *(f"-H{header}" for header in headers)]
        url = f"http://127.0.0.1:{server.port}{path}"
        summary = subprocess.check_output(["wrk", *flags, url], text=True)
        count = re.search(r"(\d+) requests in", summary)
        if not count or "Non-2xx" in summary or "Socket errors" in summary:
            raise SystemExit(f"{program} failed under wrk:\n{summary}")
        return int(count[1]) / server.cpu_seconds()


def megabytes_when_idle(program: Path, connections: int) -> float:
    """Each connection has had one request, and the first must still be open at the end."""
    with running(program) as server, ExitStack() as stack:
        clients = [stack.enter_context(server.connect()) for _ in range(connections)]
        for client in clients:
            fetch(client, "/hello")
        megabytes = server.resident_megabytes()
        fetch(clients[0], "/hello")
    return megabytes


def report(bench: Bench) -> None:
    ours, twin = bench.folder / "server", bench.folder / "server-go"
    check(bench.tools / "dawnc", "build", HERE / "server_project", "-o", ours)
    check("go", "build", "-o", twin, HERE / "server_project/twin.go")
    if answers(ours) != answers(twin):
        raise SystemExit(f"the servers differ: {answers(ours)} and {answers(twin)}")
    print()
    print_row("HTTP server", "native", "Go", "ratio")
    for name, (path, headers) in LOADS.items():
        rounds = [
            [requests_per_cpu_second(one, path, headers, bench.scaled(2)) for one in (ours, twin)]
            for _ in range(bench.runs)
        ]
        our_rate, go_rate = (statistics.median(rates) for rates in zip(*rounds))
        print_row(
            f"{name}, requests per CPU s", f"{our_rate:.0f}", f"{go_rate:.0f}", our_rate / go_rate
        )
        bench.goal(f"CPU per {name} request to Go", go_rate / our_rate, 1)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    count = bench.scaled(IDLE_CONNECTIONS)
    our_size, go_size = (megabytes_when_idle(one, count) for one in (ours, twin))
    print_row(f"{count} idle connections, MB", our_size, go_size, our_size / go_size)
    bench.goal("idle connections' memory to Go", our_size / go_size, 1)
