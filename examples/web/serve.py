"""Builds the three browser demos into a folder, and serves it on loopback. `./dev demo` runs it."""

import argparse
import functools
import http.server
import json
import re
import shutil
import subprocess
import tempfile
from html.parser import HTMLParser
from pathlib import Path

WEB = Path(__file__).resolve().parent
CHECKOUT = WEB.parent.parent


class Sections(HTMLParser):
    """Each heading of a page of the manual, with its address, the page's title, and its text."""

    BLOCKS = {"p", "li", "td", "th", "pre"}

    def __init__(self, url: str, html: str) -> None:
        super().__init__()
        self.found: list[tuple[str, list[str], list[str]]] = []
        self.url = url
        self.words: list[str] = []
        self.feed(html[html.index("<main") : html.index("</main>")])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if re.fullmatch(r"h\d", tag):
            self.words = []
            self.found.append((f"{self.url}#{dict(attrs)['id']}", self.words, []))
        elif tag == "nav":
            self.words = []

    def handle_endtag(self, tag: str) -> None:
        if re.fullmatch(r"h\d", tag):
            self.words = self.found[-1][2]
        elif tag in self.BLOCKS:
            self.words.append(" ")

    def handle_data(self, data: str) -> None:
        self.words.append(data)

    def entries(self) -> list[list[str]]:
        plain = [[" ".join("".join(part).split()) for part in one] for one in self.found]
        return [[url, plain[0][1], heading, text] for url, heading, text in plain]


def build(toolchain: Path, site: Path) -> None:
    dawnc = toolchain / "bin/dawnc"
    for name in ["counter", "todo", "search"]:
        project = WEB.parent / f"projects/tea_dom_{name}"
        flags = ["--target", "wasm", "--reactor", "-o", f"{site / name}.wasm"]
        subprocess.run([dawnc, "build", project, *flags], check=True)
    manual = ["--html", "--shipped", "--pages", str(CHECKOUT), "-o", str(site / "manual")]
    subprocess.run([dawnc, "doc", *manual], check=True, cwd=site)
    sections = [
        entry
        for page in sorted((site / "manual/docs").rglob("*.html"))
        for entry in Sections(str(page.relative_to(site)), page.read_text()).entries()
    ]
    (site / "sections.json").write_text(json.dumps(sections))
    (site / "tea-dom").mkdir()
    for script in (toolchain / "share/dawn/packages/tea-dom/js").glob("*.mjs"):
        shutil.copyfile(script, site / "tea-dom" / script.name)
    for name in ["index.html", "style.css"]:
        shutil.copyfile(WEB / name, site / name)


class Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".mjs": "text/javascript"}

    def log_message(self, *_: object) -> None:
        pass


def server_for(site: Path, port: int) -> http.server.ThreadingHTTPServer:
    return http.server.ThreadingHTTPServer(
        ("127.0.0.1", port), functools.partial(Handler, directory=str(site))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolchain", type=Path, required=True)
    parser.add_argument("port", type=int, nargs="?", default=8000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as site:
        try:
            server = server_for(Path(site), options.port)
            build(options.toolchain, Path(site))
            print(f"Open http://127.0.0.1:{server.server_port}/, and stop with Ctrl-C.", flush=True)
            server.serve_forever()
        except subprocess.CalledProcessError as error:
            parser.exit(error.returncode)
        except OSError as error:
            parser.exit(1, f"cannot serve the demos on port {options.port}: {error}\n")
        except KeyboardInterrupt:
            pass


if __name__ == "__main__":
    main()
