"""Each harness's first inputs, made from the project's own files."""

import io
import itertools
import json
import re
import runpy
import subprocess
import tarfile
import zipfile
import zoneinfo
from collections.abc import Callable, Iterator
from pathlib import Path

ROOT = Path(__file__).absolute().parent.parent.parent
# Smaller seeds mutate faster, and reach as much between them.
LARGEST_PROGRAM = 2500
STAGES = runpy.run_path(str(ROOT / "ir-schema/pipeline.bzl"))["line_to"]("emit-c")[:-1]
REQUESTS = """hover definition references prepareRename rename completion signatureHelp
codeAction documentSymbol formatting""".split()
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

Seeds = Iterator[bytes]


def programs(*folders: str) -> list[Path]:
    paths = [path for name in folders for path in (ROOT / "corpora" / name).rglob("*.dawn")]
    return sorted(path for path in paths if path.stat().st_size <= LARGEST_PROGRAM)


def manifests() -> list[Path]:
    folders = ["corpora", "examples", "packages"]
    return sorted(path for name in folders for path in (ROOT / name).rglob("dawn.toml"))


def output_of(*command: str | Path, stdin: bytes = b"") -> bytes:
    return subprocess.run(command, input=stdin, capture_output=True, check=False).stdout


def source(_: Path) -> Seeds:
    yield from (path.read_bytes() for path in programs("language", "faults", "refused"))


def ir_stream(toolchain: Path) -> Seeds:
    yield from (path.read_bytes() for path in sorted((ROOT / "tests/kept_ir").rglob("*.ir")))
    for i, path in enumerate(programs("language", "faults")):
        stop = f"--stop-after={STAGES[i % len(STAGES)]}"
        stream = output_of(toolchain / "bin/dawnc", "build", stop, path, "-o", "-")
        yield stream
        text = output_of(toolchain / "bin/dawn-ir", "print", stdin=stream)
        if text.startswith(b"# Core"):
            yield text


def manifest(_: Path) -> Seeds:
    yield from (path.read_bytes() for path in manifests())
    for page in sorted((ROOT / "docs").rglob("*.md")):
        for block in re.findall(rb"```toml\n(.*?)```", page.read_bytes(), re.S):
            yield block if b"schema" in block else b'schema = 1\nname = "app"\n' + block


def archive(_: Path) -> Seeds:
    for i, path in enumerate(manifests()):
        files = [path, *sorted(path.parent.rglob("*.dawn"))[:1]]
        zipped, tarred = io.BytesIO(), io.BytesIO()
        method = zipfile.ZIP_DEFLATED if i % 2 else zipfile.ZIP_STORED
        with (
            zipfile.ZipFile(zipped, "w", method) as zip_file,
            tarfile.open(fileobj=tarred, mode="w:gz" if i % 2 else "w") as tar_file,
        ):
            for file in files:
                name = str(file.relative_to(path.parent.parent))
                zip_file.write(file, name)
                tar_file.add(file, name)
        yield from (zipped.getvalue(), tarred.getvalue())


def class_file(toolchain: Path) -> Seeds:
    for name in ["runtime.jar", "maven-resolver.jar"]:
        with zipfile.ZipFile(toolchain / "share/dawn" / name) as jar:
            yield from (jar.read(one) for one in jar.namelist() if one.endswith(".class"))


def session(text: str, request: str) -> list[bytes]:
    """Opens a file, edits it, and asks about a name in the middle of it."""
    document = {"uri": "file:///main.dawn"}
    lines = text.split("\n")
    name = re.search(r"\w+[.(]", lines[len(lines) // 2])
    place = {"line": len(lines) // 2, "character": name.end() - 1 if name else 0}
    here = {"start": place, "end": place}
    asked = {"textDocument": document, "position": place, "range": here, "newName": "other"}
    change = {"textDocument": document, "contentChanges": [{"range": here, "text": "."}]}
    messages = [
        {"id": 0, "method": "initialize", "params": {"rootUri": "file:///"}},
        {"method": "textDocument/didOpen", "params": {"textDocument": {**document, "text": text}}},
        {"id": 1, "method": f"textDocument/{request}", "params": asked},
        {"method": "textDocument/didChange", "params": change},
        {"id": 2, "method": f"textDocument/{request}", "params": asked},
        {"id": 3, "method": "workspace/symbol", "params": {"query": "a"}},
        {"method": "textDocument/didClose", "params": {"textDocument": document}},
    ]
    return [json.dumps(message).encode() for message in messages]


def lsp_frames(_: Path) -> Seeds:
    for i, path in enumerate(programs("language", "refused")[::3]):
        bodies = session(path.read_text(errors="replace"), REQUESTS[i % len(REQUESTS)])
        if i % 3 == 0:
            yield b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(one), one) for one in bodies)
        else:
            yield b"\n".join(bodies)


def test_strings(toolchain: Path, package: str) -> list[str]:
    """The string literals in the tests of a shipped package."""
    paths = sorted((toolchain / "share/dawn/packages" / package / "src").rglob("*.dawn"))
    tests = [path.read_text() for path in paths if "test" in path.stem + path.parent.name]
    literals = re.findall(r"""'\\?.'|`([^`\n]+)`|"((?:[^"\\\n]|\\.)+)\"""", "".join(tests))

    def unescaped(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else ESCAPES.get(escape[2], escape[2])

    found = [raw or re.sub(r"\\u\{(\w+)\}|\\(.)", unescaped, text) for raw, text in literals]
    return list(dict.fromkeys(filter(None, found)))


def csv_rows(toolchain: Path) -> Seeds:
    for i, text in enumerate(one for one in test_strings(toolchain, "csv") if "\n" in one):
        yield bytes([0, 0, i % 256]) + text.encode("utf-8" if i % 4 else "utf-16")


def http_requests(toolchain: Path) -> Seeds:
    """The parser's tests write `|` for CRLF, and hold whole requests, headers and chunks."""
    start = "POST /a?b=c HTTP/1.1|Host: h|"
    for i, text in enumerate(one for one in test_strings(toolchain, "web") if "|" in one):
        for before in ["", start, start + "Transfer-Encoding: chunked||"]:
            request = before + re.sub(r"\$\{\w+\}", "", text) + "||"
            yield bytes([0, i % 256]) + request.replace("|", "\r\n").encode()


def regex_search(toolchain: Path) -> Seeds:
    for first, second in itertools.pairwise(test_strings(toolchain, "regex")):
        yield f"{first}\n{second}".encode()


def time_text(toolchain: Path) -> Seeds:
    for first, second in itertools.pairwise(test_strings(toolchain, "time")):
        if re.search(r"\d", second):
            yield (f"{second}\n{first}" if "%" in first else second).encode()
    yield b"2024-02-29 13:55:36.123456+05:30\n%F %T.%f%:z"


def time_zones(_: Path) -> Seeds:
    for name in sorted(zoneinfo.available_timezones())[::7]:
        data = next(filter(Path.exists, (Path(one, name) for one in zoneinfo.TZPATH))).read_bytes()
        yield from (data, data.split(b"\n")[-2])


# By harness: what makes its seeds from a toolchain, and the most bytes that an input may have.
HARNESSES: dict[str, tuple[Callable[[Path], Seeds], int]] = {
    "source": (source, 4096),
    "ir_stream": (ir_stream, 16384),
    "manifest": (manifest, 2048),
    "archive": (archive, 16384),
    "class_file": (class_file, 4096),
    "lsp_frames": (lsp_frames, 4096),
    "csv_rows": (csv_rows, 256),
    "http_requests": (http_requests, 512),
    "regex_search": (regex_search, 96),
    "time_text": (time_text, 128),
    "time_zones": (time_zones, 4096),
}
