"""Times `fmt` and `lsp` beside `check`, on a large project."""

import re
import statistics
import time
from pathlib import Path

import large_project
from builds import cold_seconds
from lsp_client import Client, position_of

EDITS = 1000
RUNS = 5


def wall_seconds(folder: Path, *command: str | Path) -> float:
    return statistics.median(cold_seconds(command, folder) for _ in range(RUNS))


def resident_megabytes(client: Client) -> float:
    status = Path(f"/proc/{client.process.pid}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def time_edits(dawnc: Path, project: Path) -> tuple[float, list[float]]:
    """The median wait for diagnostics, and the server's memory after each edit."""
    # Every other module depends on this one.
    path = project / "src/part0.dawn"
    text = path.read_text()
    document = {"uri": path.as_uri()}
    client = Client([dawnc, "lsp"], project)
    client.notify("textDocument/didOpen", textDocument={**document, "text": text})
    client.await_diagnostics(path)
    begin = text.index("0..count")
    old = "0"
    waits, sizes = [], []
    for edit in range(EDITS):
        new = f"missing{edit}" if edit % 2 else str(edit)
        where = {"start": position_of(text, begin), "end": position_of(text, begin + len(old))}
        text, old = text[:begin] + new + text[begin + len(old) :], new
        start = time.perf_counter()
        client.notify(
            "textDocument/didChange",
            textDocument=document,
            contentChanges=[{"range": where, "text": new}],
        )
        errors = client.await_diagnostics(path)
        waits.append(time.perf_counter() - start)
        sizes.append(resident_megabytes(client))
        assert sum(error["severity"] == 1 for error in errors) == edit % 2, errors
    client.close()
    return statistics.median(waits), sizes


def report(tools: Path, folder: Path) -> None:
    project = folder.resolve() / "large"
    large_project.write(project)
    check = wall_seconds(folder, tools / "dawnc", "check", project)
    fmt = wall_seconds(folder, tools / "dawnc", "fmt", "--check", project)
    edit, sizes = time_edits(tools / "dawnc", project)
    print("\n50,000 lines               wall ms  ratio")
    for title, seconds in [("check", check), ("fmt --check", fmt), ("lsp, after an edit", edit)]:
        print(f"{title:<26} {seconds * 1000:7.1f} {seconds / check:6.3f}")
    print(f"lsp holds {sizes[9]:.1f} MB after 10 edits, and {sizes[-1]:.1f} MB after {EDITS}")
