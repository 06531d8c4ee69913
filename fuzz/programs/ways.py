"""The ways to build and run a batch, and the comparison with the oracle's answers."""

import os
import re
import resource
import shutil
import subprocess
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from .batch import Batch, Case

_SANITIZING = "cc -fsanitize=address,undefined -fno-sanitize-recover=all"
# Of CPU time, which does not depend on how busy the machine is.
_BUILD_SECONDS = 600
_RUN_SECONDS = 20
_MOST_OUTPUT = 1 << 28
_PLACE_OF_TRACE = re.compile(r"(?<=^\[src/support\.dawn):\d+:\d+", re.M)


@dataclass(frozen=True)
class Way:
    name: str
    driver: str
    options: tuple[str, ...]
    # What runs the output. PREFIX stands for the toolchain's.
    runner: tuple[str, ...] = ()
    cc: str = ""
    is_costly: bool = False
    # Whether only `run` takes this road, so that there is no output to keep.
    only_runs: bool = False


_EVALUATOR = ("PREFIX/bin/dawn-ir", "run")
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
_JAVA = ("java", *_QUICK_START, "-Xmx1g", "-jar")
_NODE = ("node", "--no-warnings", "PREFIX/share/dawn/runtime-wasm/run.mjs")

# The cheapest come first, as a failure is reduced in the first way that shows it.
WAYS = {
    way.name: way
    for way in (
        Way("eval", "dawnc", ("--stop-after", "match"), _EVALUATOR),
        Way("x64", "dawnc", ("--quick",)),
        # Our optimiser and the leak count, at a small part of the cost of GCC.
        Way("tcc", "dawnc", ("-O2",), cc="tcc -DDAWN_CHECKED"),
        Way("jvm", "dawn", ("-O2",), _JAVA),
        Way("jvm_O0", "dawn", ("-O0",), _JAVA),
        Way("x64_parts", "dawnc", ("--quick", "--part-size=500")),
        Way("jvm_parts", "dawn", ("--part-size=500",), is_costly=True, only_runs=True),
        Way("sanitized_O0", "dawnc", ("-O0",), cc=_SANITIZING, is_costly=True),
        Way("native", "dawnc", ("-O2",), is_costly=True),
        Way("wasm", "dawnc", ("-O2", "--target", "wasm"), _NODE, is_costly=True),
        Way("sanitized_O2", "dawnc", ("-O2",), cc=_SANITIZING, is_costly=True),
    )
}


@dataclass(frozen=True)
class Failure:
    way: Way
    # What a smaller program must share with this one to count as the same failure.
    symptom: str
    details: str
    suspect: Case | None


@dataclass(frozen=True)
class Outcome:
    status: int
    # Both streams, in the order written.
    output: str


def _first_difference(expected: str, found: str) -> str:
    lines = zip_longest(expected.split("\n"), found.split("\n"))
    for number, (want, got) in enumerate(lines, 1):
        if want != got:
            start = max(len(os.path.commonprefix([want or "", got or ""])) - 40, 0)
            want, got = ((line or "")[start : start + 160] for line in (want, got))
            return (
                f"the output differs at line {number}\n  expected: {want!r}\n  found:    {got!r}\n"
            )
    return ""


def _details(expected: str, done: Outcome) -> str:
    """What follows the difference may be a report of a crash or a leak."""
    rest = done.output[len(os.path.commonprefix([expected, done.output])) :]
    report = rest[:3000] if done.status != 0 or done.output.startswith(expected) else ""
    return f"{_first_difference(expected, done.output)}exit status {done.status}\n{report}"


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Toolchain:
    def __init__(self, prefix: Path, scratch: Path) -> None:
        self.prefix = prefix
        self.scratch = scratch
        self.milliseconds: Counter[str] = Counter()

    def run(self, command: Sequence[str | Path], seconds: int, cc: str = "") -> Outcome:
        environment = {
            "PATH": os.environ["PATH"],
            "TMPDIR": str(self.scratch),
            "XDG_CACHE_HOME": str(self.scratch / "cache"),
            "CC": cc,
            # Freed memory is overwritten, also where there is no sanitizer.
            "GLIBC_TUNABLES": "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0",
        }
        limited = ["prlimit", f"--cpu={seconds}", f"--fsize={_MOST_OUTPUT}", "--core=0", *command]
        output = self.scratch / "output"
        with output.open("wb") as both:
            status = subprocess.call(
                limited, stdin=subprocess.DEVNULL, stdout=both, stderr=both, env=environment
            )
        text = output.read_bytes().decode(errors="replace")
        return Outcome(status, _PLACE_OF_TRACE.sub("", text))

    def _check(self, batch: Batch, project: Path, way: Way) -> Failure | None:
        built = self.scratch / "built"
        driver = self.prefix / "bin" / way.driver
        build: list[str | Path] = (
            ["check", project] if way.only_runs else ["build", *way.options, project, "-o", built]
        )
        done = self.run([driver, *build], _BUILD_SECONDS, way.cc)
        if done.status != 0:
            headline = re.sub(r"`.*`|\S*\d\S*", "", done.output.split("\n")[0])
            suspect = batch.suspect(batch.expected(), done.output)
            return Failure(way, f"build: {headline}", done.output[:3000], suspect)

        command = [word.replace("PREFIX", str(self.prefix)) for word in way.runner] + [str(built)]
        if way.only_runs:
            command = [str(driver), "run", *way.options, str(project), "--"]
        done = self.run(command, _RUN_SECONDS)
        if done != Outcome(0, batch.expected()):
            suspect = batch.suspect(done.output, "")
            return Failure(way, "run", _details(batch.expected(), done), suspect)

        if case := batch.unguarded:
            done = self.run(command + ["--"] * (way.runner == _EVALUATOR) + ["panic"], _RUN_SECONDS)
            expected = f"{case.answer.output}panic: {case.answer.panic}"
            ending = done.output.removeprefix(expected)
            if done.status != 1 or not re.fullmatch(r"( at \S+)?\n", ending):
                return Failure(way, "uncaught panic", _details(expected + "\n", done), case)
        return None

    def check(self, cases: Sequence[Case], ways: Sequence[Way]) -> Failure | None:
        """The first way in which the programs do not do what the oracle says."""
        batch, project = Batch(cases), self.scratch / "project"
        shutil.rmtree(project, ignore_errors=True)
        batch.write(project)
        for way in ways:
            before = _children_seconds()
            failure = self._check(batch, project, way)
            self.milliseconds[way.name] += round(1000 * (_children_seconds() - before))
            if failure:
                return failure
        return None

    def bisect(self, project: Path, way: Way) -> str:
        command: list[str | Path] = [self.prefix / "bin/dawn-ir", "bisect", project]
        done = self.run(command + ["--jvm"] * (way.driver == "dawn"), _BUILD_SECONDS, way.cc)
        return done.output
