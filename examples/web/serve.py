"""Builds the three browser demos into a folder, and serves it on loopback. `./dev demo` runs it."""

import argparse
import functools
import http.server
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

WEB = Path(__file__).absolute().parent
DOCS = WEB.parent.parent / "docs"


def sections_of(page: Path) -> list[list[str]]:
    """Each heading with its text, as plain words."""
    text = re.sub(r"```.*?```|^\|[-|]+$", "", page.read_text(), flags=re.S | re.M)
    text = re.sub(r"!?\[([^]]*)\]\([^)]*\)", r"\1", text).replace("`", "").replace("**", "")
    parts = re.split(r"^#+ (.*)$", text, flags=re.M)
    return [
        [str(page.relative_to(DOCS)), heading, " ".join(body.replace("|", " ").split())]
        for heading, body in zip(parts[1::2], parts[2::2], strict=True)
        if body.strip()
    ]


def build(toolchain: Path, site: Path) -> None:
    for name in ["counter", "todo", "search"]:
        project = WEB.parent / f"projects/tea_dom_{name}"
        flags = ["--target", "wasm", "--reactor", "-o", f"{site / name}.wasm"]
        subprocess.run([toolchain / "bin/dawnc", "build", project, *flags], check=True)
    pages = sorted(DOCS.rglob("*.md"))
    host = list((toolchain / "share/dawn/packages/tea-dom/js").glob("*.mjs"))
    for folder, files in [
        *((f"docs/{page.parent.relative_to(DOCS)}", [page]) for page in pages),
        ("tea-dom", host),
        (".", [WEB / "index.html", WEB / "style.css"]),
    ]:
        (site / folder).mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copyfile(file, site / folder / file.name)
    (site / "sections.json").write_text(
        json.dumps([one for page in pages for one in sections_of(page)])
    )


class Handler(http.server.SimpleHTTPRequestHandler):
    extensions_map = {".md": "text/plain; charset=utf-8", ".mjs": "text/javascript"}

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
