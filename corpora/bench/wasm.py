"""The sizes of wasm modules, and the time of a reactor's turn in Chromium."""

import functools
import http.server
import json
import queue
import shutil
import subprocess
import threading
from pathlib import Path

HERE = Path(__file__).absolute().parent
EXAMPLES = HERE.parent.parent / "examples"
FRAME_MILLISECONDS = 16

_results: queue.Queue[bytes] = queue.Queue()


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self) -> None:
        _results.put(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        pass


def build(tools: Path, source: Path, module: Path, *flags: str) -> int:
    subprocess.run(
        [tools / "dawnc", "build", "--target", "wasm", *flags, source, "-o", module], check=True
    )
    return module.stat().st_size


def report_sizes(tools: Path, folder: Path) -> None:
    module = folder / "sized.wasm"
    subprocess.run(
        ["clang", "--target=wasm32-wasi", "-Os", "-s", folder / "greet.c", "-o", module], check=True
    )
    sizes = {"C hello world, printf": module.stat().st_size}
    sizes["hello world"] = build(tools, EXAMPLES / "hello.dawn", module)
    for name in ["counter", "todo", "search"]:
        sizes[name] = build(tools, EXAMPLES / f"projects/tea_dom_{name}", module, "--reactor")
    print("\nwasm module                  bytes  ratio")
    for title, size in sizes.items():
        print(f"{title:<26} {size:7} {size / sizes['C hello world, printf']:6.2f}")


def report_turns(tools: Path, site: Path) -> None:
    shutil.copytree(tools.parent / "share/dawn/packages/tea-dom/js", site / "js")
    shutil.copyfile(HERE / "rows/index.html", site / "index.html")
    build(tools, HERE / "rows", site / "rows.wasm", "--reactor")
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
            results = json.loads(_results.get(timeout=120))
        finally:
            browser.terminate()
    print("\nrows, one changed  turn ms  per row / first  with layout ms  of a frame")
    for count, turn, frame in results:
        growth = turn / count / (results[0][1] / results[0][0])
        print(
            f"{count:<17} {turn:8.1f} {growth:16.2f} {frame:15.1f} {frame / FRAME_MILLISECONDS:11.2f}"
        )


def report(tools: Path, folder: Path) -> None:
    (folder / "greet.c").write_text(
        '#include <stdio.h>\nint main(int n, char** a) { printf("hello %d\\n", n); }\n'
    )
    report_sizes(tools, folder)
    report_turns(tools, folder / "site")
