"""Measures commands, and collects each figure beside its goal."""

import resource
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).absolute().parent
BACKENDS = ["native", "quick", "jvm", "wasm"]
# Given extra certificates, node reads them all as it starts, which takes longer than the rest.
NODE = ["env", "-u", "NODE_EXTRA_CA_CERTS", "node"]

Command = Sequence[str | Path]


@dataclass
class Measurement:
    output: bytes
    messages: bytes
    wall_seconds: float
    cpu_seconds: float
    peak_megabytes: float


@dataclass
class Bench:
    """What every part of the benchmark is given."""

    tools: Path
    folder: Path
    cache: Path
    backends: Sequence[str]
    runs: int
    scale: float
    is_tiny: bool
    # Another toolchain's prefix.
    baseline: Path | None
    goals: list[tuple[str, float, float]] = field(default_factory=list)

    def goal(self, title: str, ratio: float, most: float) -> None:
        self.goals.append((title, ratio, most))

    def scaled(self, size: int) -> int:
        return max(1, round(size * self.scale))

    @property
    def java_flags(self) -> list[str]:
        # A tiny run is a test, in a sandbox whose process ids other JVMs may have too.
        return ["-XX:-UsePerfData"] if self.is_tiny else []

    def build(self, source: Path) -> dict[str, Command]:
        """The commands that run the program, by backend."""
        native, jar, module = (self.folder / f"{source.stem}{end}" for end in ("", ".jar", ".wasm"))
        runner = self.tools.parent / "share/dawn/runtime-wasm/run.mjs"
        commands: dict[str, Command] = {}
        if "native" in self.backends:
            check(self.tools / "dawnc", "build", source, "-o", native)
            commands["native"] = [native]
        if "quick" in self.backends:
            check(self.tools / "dawnc", "build", "--quick", source, "-o", f"{native}-quick")
            commands["quick"] = [f"{native}-quick"]
        if "jvm" in self.backends:
            check(self.tools / "dawn", "build", source, "-o", jar)
            commands["jvm"] = ["java", *self.java_flags, "-jar", jar]
        if "wasm" in self.backends:
            check(self.tools / "dawnc", "build", "--target", "wasm", source, "-o", module)
            commands["wasm"] = [*NODE, "--no-warnings", runner, module]
        return commands


def check(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: Command, environment: Mapping[str, str] | None = None) -> Measurement:
    # A child starts with its parent's peak, and GNU time is far smaller than Python.
    timed = ["/usr/bin/time", "-f", "\n%M", *command]
    before, start = cpu_seconds_of_children(), time.perf_counter()
    done = subprocess.run(timed, capture_output=True, env=environment, check=False)
    wall, cpu = time.perf_counter() - start, cpu_seconds_of_children() - before
    messages, _, peak = done.stderr.rstrip().rpartition(b"\n")
    if done.returncode != 0:
        raise SystemExit(f"{command} failed:\n{messages.decode()}")
    return Measurement(done.stdout, messages, wall, cpu, int(peak) / 1024)


def in_turn(commands: Mapping[str, Command], runs: int) -> dict[str, Measurement]:
    """Runs all, again and again, and gives each one's median times and highest peak."""
    rounds = [[measure(command) for command in commands.values()] for _ in range(runs)]
    return {
        name: Measurement(
            side[0].output,
            side[0].messages,
            statistics.median(one.wall_seconds for one in side),
            statistics.median(one.cpu_seconds for one in side),
            max(one.peak_megabytes for one in side),
        )
        for name, side in zip(commands, zip(*rounds))
    }


def print_row(title: str, *cells: float | str) -> None:
    texts = (cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells)
    print(f"{title:<30}" + "".join(f"{text:>12}" for text in texts), flush=True)
