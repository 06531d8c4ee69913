"""Times the wait between saving a file and seeing the result, beside Go's."""

import contextlib
import itertools
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import go_project
import large_project
from builds import C_HELLO, cold_seconds, project_of, with_empty_cache
from timing import Bench, Command, print_row

GO_HELLO = 'package main\nimport ("fmt"; "strconv")\nfunc main() { fmt.Println(strconv.Itoa(1)) }\n'
# Each is a part of a function's body, and what an edit makes of it.
DAWN_EDIT = ("weight + n + 3", "weight + n + 3 + {}")
GO_EDIT = ("step.n + 3", "step.n + 3 + {}")


@dataclass
class Side:
    command: Command
    folder: Path
    edited: Path
    edit: tuple[str, str]
    environment: dict[str, str]
    output: bytes = b""

    def seconds(self) -> float:
        start = time.perf_counter()
        self.output = subprocess.check_output(self.command, cwd=self.folder, env=self.environment)
        return time.perf_counter() - start

    @contextlib.contextmanager
    def editing(self, number: int) -> Iterator[None]:
        text = self.edited.read_text()
        self.edited.write_text(text.replace(self.edit[0], self.edit[1].format(number), 1))
        yield
        self.edited.write_text(text)


def dawn_side(words: Command, lines: int, bench: Bench, **settings: str) -> Side:
    project = project_of(lines, bench)
    edited = project / f"src/part{lines // large_project.LINES_IN_MODULE // 2}.dawn"
    command = [bench.tools / words[0], *words[1:], "."]
    return Side(command, project, edited, DAWN_EDIT, with_empty_cache(bench.folder, **settings))


def go_side(lines: int, bench: Bench) -> Side:
    modules = lines // large_project.LINES_IN_MODULE
    folder = Path(tempfile.mkdtemp(dir=bench.folder))
    go_project.write(folder / "twin", modules)
    environment = dict(os.environ, GOCACHE=str(folder / "cache"), GOPROXY="off", GOFLAGS="")
    # Go may have its own library to compile first, which ours never has.
    (folder / "hello.go").write_text(GO_HELLO)
    subprocess.check_output(["go", "run", "hello.go"], cwd=folder, env=environment)
    edited = folder / f"twin/part{modules // 2}/part.go"
    return Side(["go", "run", "."], folder / "twin", edited, GO_EDIT, environment)


def cold_and_edited(rounds: list[list[Side]], bench: Bench) -> list[tuple[float, float]]:
    """For each side, the median waits with an empty cache and after an edit. They take turns."""
    colds = [[side.seconds() for side in sides] for sides in rounds]
    edits = []
    for number in range(1, 3 * bench.runs + 1):
        with contextlib.ExitStack() as stack:
            for side in rounds[0]:
                stack.enter_context(side.editing(number))
            edits.append([side.seconds() for side in rounds[0]])
        if len({side.output for side in rounds[0]}) != 1:
            raise SystemExit(f"the twins print {[side.output for side in rounds[0]]}")
    return [
        (statistics.median(cold), statistics.median(edit))
        for cold, edit in zip(zip(*colds), zip(*edits))
    ]


def report_go(bench: Bench) -> None:
    print()
    print_row("wall seconds", "dawnc cold", "go cold", "dawnc edit", "go edit")
    for lines, most in [(500, 1), (50_000, 2)]:
        rounds = [
            [dawn_side(["dawnc", "run"], lines, bench), go_side(lines, bench)]
            for _ in range(bench.runs)
        ]
        (cold, edit), (go_cold, go_edit) = cold_and_edited(rounds, bench)
        print_row(f"run of {lines:,} lines", cold, go_cold, edit, go_edit)
        bench.goal(f"{lines:,} lines, edit, over Go", edit / go_edit, most)
    bench.goal(f"{lines:,} lines, cold, over Go", cold / go_cold, 1)


def idle_jdk(bench: Bench) -> str:
    """A JDK whose `java` does nothing, so that a run ends where the JVM would start."""
    home = Path(tempfile.mkdtemp(dir=bench.folder))
    (home / "release").write_text('JAVA_VERSION="17"\n')
    (home / "bin").mkdir()
    shutil.copy("/bin/true", home / "bin/java")
    return str(home)


def report_edits(bench: Bench) -> None:
    print()
    print_row("wall milliseconds", "cold", "edited", "ratio")
    for words, lines, most in [(["dawn", "run"], 50_000, 0.2), (["dawnc", "check"], 100_000, 0.1)]:
        home = idle_jdk(bench)
        rounds = [[dawn_side(words, lines, bench, JAVA_HOME=home)] for _ in range(bench.runs)]
        [(cold, edit)] = cold_and_edited(rounds, bench)
        title = f"{' '.join(words)}, {lines:,} lines"
        print_row(title, 1000 * cold, 1000 * edit, edit / cold)
        bench.goal(f"{title}, edit", edit / cold, most)


def report_repl(bench: Bench) -> None:
    (bench.folder / "hello.c").write_text(C_HELLO)
    entries = ['let words = map(range(0, {}), n => "w${{n}}")', 'join(words, "-{}")', "{} * 7"]
    peers, waits = [], []
    with subprocess.Popen(
        [bench.tools / "dawnc", "repl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as repl:
        assert repl.stdin and repl.stdout
        for number, entry in zip(range(10 * bench.runs), itertools.cycle(entries)):
            peers.append(cold_seconds(["cc", "hello.c", "-o", "hello"], bench.folder))
            start = time.perf_counter()
            print(entry.format(number), file=repl.stdin, flush=True)
            assert " = " in repl.stdout.readline()
            waits.append(time.perf_counter() - start)
    peer, wait = statistics.median(peers), statistics.median(waits)
    print()
    print_row("wall milliseconds", "cc hello.c", "an entry", "ratio")
    print_row("repl", 1000 * peer, 1000 * wait, wait / peer)
    bench.goal("a repl entry", wait / peer, 2)
