"""A client of `lsp`, for the tests and the benchmark."""

import json
import re
import subprocess
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

Json = Any


def frame(message: Json) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def read_frame(stream: IO[bytes]) -> Json:
    header = stream.readline()
    if not header:
        return None
    stream.readline()
    return json.loads(stream.read(int(header.split(b":")[1])))


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]


def position_of(text: str, offset: int) -> Json:
    starts = line_starts(text[:offset])
    return {"line": len(starts) - 1, "character": units(text[starts[-1] : offset])}


def offset_of(text: str, position: Json) -> int:
    line: int = position["line"]
    start, count = line_starts(text)[line], position["character"]
    before = text[start : start + count].encode("utf-16-le", "surrogatepass")[: 2 * count]
    return start + len(before.decode("utf-16-le", "surrogatepass"))


def span_of(text: str, where: Json) -> tuple[int, int]:
    return offset_of(text, where["start"]), offset_of(text, where["end"])


def apply_edits(text: str, edits: Json) -> str:
    for (begin, end), new in sorted(
        ((span_of(text, edit["range"]), edit["newText"]) for edit in edits), reverse=True
    ):
        text = text[:begin] + new + text[end:]
    return text


def path_of(uri: str) -> Path:
    return Path(unquote(uri.removeprefix("file://")))


class Client:
    def __init__(
        self,
        command: list[str | Path],
        root: Path,
        env: dict[str, str] | None = None,
        capabilities: Json = None,
    ) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.diagnostics: dict[Path, Json] = {}
        self.last_id = 0
        reply = self.request("initialize", rootUri=root.as_uri(), capabilities=capabilities or {})
        self.capabilities = reply["result"]["capabilities"]
        self.notify("initialized")

    def send(self, message: Json) -> None:
        self.input.write(frame({"jsonrpc": "2.0", **message}))
        self.input.flush()

    def notify(self, method: str, **params: Json) -> None:
        self.send({"method": method, "params": params})

    def receive(self) -> Json:
        message = read_frame(self.output)
        if message is None:
            raise EOFError(f"the server ended with {self.process.wait()}")
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[path_of(message["params"]["uri"])] = message["params"]["diagnostics"]
        return message

    def request(self, method: str, **params: Json) -> Json:
        """The whole reply."""
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        while (message := self.receive()).get("id") != self.last_id:
            pass
        return message

    def await_diagnostics(self, path: Path) -> Json:
        self.diagnostics.pop(path, None)
        while path not in self.diagnostics:
            self.receive()
        return self.diagnostics[path]

    def close(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        self.process.communicate()
        return self.process.returncode
