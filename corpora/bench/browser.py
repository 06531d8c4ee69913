"""A keyed table in Chromium, beside Preact, and what a turn pays for a model that it does not show."""

# Selenium has few annotations.
# mypy: allow-untyped-calls

import functools
import http.server
import shutil
import statistics
import subprocess
import threading
from pathlib import Path
from typing import Any

from chromium import start_browser
from timing import Bench, check, print_row

ROWS = Path(__file__).absolute().parent / "rows"
PREACT = "preact@10.29.8"


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # Only an isolated page has a clock finer than a tenth of a millisecond.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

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
    with start_browser() as browser:
        browser.set_script_timeout(900)
        browser.get(f"http://127.0.0.1:{server.server_port}/")
        results: dict[str, Any] = browser.execute_script("return window.results")
    server.shutdown()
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
