"""A keyed table in Chromium, beside Preact, and what a turn pays for a model that it does not show."""

import functools
import http.server
import json
import queue
import shutil
import statistics
import subprocess
import threading
from pathlib import Path
from typing import Any

from timing import Bench, check, print_row

ROWS = Path(__file__).absolute().parent / "rows"
PREACT = "preact@10.29.8"

_results: queue.Queue[bytes] = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # Only an isolated page has a clock finer than a tenth of a millisecond.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def do_POST(self) -> None:
        _results.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


def write_site(bench: Bench, site: Path) -> None:
    check(bench.tools / "dawnc", "build", "--site", site, ROWS)
    modules = bench.cache / PREACT
    if not (modules / "node_modules/preact").is_dir():
        install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", str(modules)]
        subprocess.run([*install, PREACT], check=True)
    shutil.copyfile(modules / "node_modules/preact/dist/preact.mjs", site / "preact.mjs")


def measure(site: Path) -> dict[str, Any]:
    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=str(site))
    )
    threading.Thread(target=server.serve_forever, daemon=True).start()
    command = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={site}/profile"]
    command += [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--remote-debugging-port=0",
    ]
    with subprocess.Popen(
        [*command, f"http://127.0.0.1:{server.server_port}/"], stderr=subprocess.DEVNULL
    ) as browser:
        try:
            results: dict[str, Any] = json.loads(_results.get(timeout=900))
        finally:
            browser.terminate()
            server.shutdown()
    if "error" in results:
        raise SystemExit(f"the page failed: {results['error']}")
    return results


def report(bench: Bench) -> None:
    write_site(bench, bench.folder / "rows")
    results = measure(bench.folder / "rows")
    print()
    print_row("table, ms", "Dawn", "Preact", "ratio", "Dawn script", "its script", "ratio")
    wholes, scripts = [], []
    for title, ours, peer in results["table"]:
        wholes.append(ours["whole"] / peer["whole"])
        scripts.append(ours["script"] / peer["script"])
        whole = (ours["whole"], peer["whole"], wholes[-1])
        print_row(title, *whole, ours["script"], peer["script"], scripts[-1])
    whole_mean, script_mean = map(statistics.geometric_mean, [wholes, scripts])
    print_row("geometric mean", "", "", whole_mean, "", "", script_mean)
    bench.goals.append(("a keyed table, over Preact", whole_mean, 1.2))
    few, many = results["unshown"]
    print()
    print_row("20 rows shown, ms", "of 20", "of 10,000", "ratio")
    print_row("select", few, many, many / few)
