"""Times each benchmark beside its C++ twin, and hello world beside `cc`."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).absolute().parent

# For each program: a size at which its twin takes about a second, and a tiny one.
SIZES = {
    "cfold": (20, 10),
    "deriv": (9, 5),
    "effects": (400_000_000, 1000),
    "nbody": (2_000_000, 100),
    "nqueens": (13, 7),
    "pipeline": (4_000_000, 1000),
    "rbtree": (1_000_000, 1000),
    "strings": (12_000, 3),
    "traitsort": (2_500_000, 1000),
    "wordcount": (5_000_000, 1000),
}


@dataclass
class Measurement:
    output: bytes
    cpu_seconds: float
    peak_megabytes: float


def measure(executable: Path, size: int) -> Measurement:
    # A child starts with its parent's peak, and GNU time is far smaller than Python.
    command = ["/usr/bin/time", "-f", "%M", str(executable), str(size)]
    before = os.times()
    done = subprocess.run(command, capture_output=True, check=True)
    after = os.times()
    seconds = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return Measurement(done.stdout, max(seconds, 0.01), int(done.stderr) / 1024)


def compare(name: str, size: int, runs: int, dawnc: Path, folder: Path) -> tuple[float, float]:
    """Prints one row, and gives the ratios of time and of memory."""
    ours, twin = folder / name, folder / f"{name}-twin"
    subprocess.run([dawnc, "build", HERE / f"{name}.dawn", "-o", ours], check=True)
    twin_flags = ["-std=c++20", "-O2", "-ffp-contract=off", "-pthread"]
    subprocess.run(["g++", *twin_flags, HERE / f"{name}.cc", "-o", twin], check=True)
    pairs = [(measure(ours, size), measure(twin, size)) for _ in range(runs)]
    for first, second in pairs:
        if first.output != second.output or not first.output:
            sys.exit(f"{name} prints {first.output!r}, and its twin {second.output!r}")
    seconds = [statistics.median(one.cpu_seconds for one in side) for side in zip(*pairs)]
    peaks = [max(one.peak_megabytes for one in side) for side in zip(*pairs)]
    ratios = seconds[0] / seconds[1], peaks[0] / peaks[1]
    print(
        f"{name:<10} {size:>10} {seconds[0]:7.2f} {seconds[1]:7.2f} {ratios[0]:6.2f}"
        f" {peaks[0]:8.1f} {peaks[1]:8.1f} {ratios[1]:6.2f}",
        flush=True,
    )
    return ratios


def wall_seconds(command: list[str | Path], folder: Path) -> float:
    """With a cache that is empty."""
    environment = dict(os.environ, XDG_CACHE_HOME=tempfile.mkdtemp(dir=folder))
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare_hello(runs: int, dawnc: Path, folder: Path) -> None:
    (folder / "hello.c").write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
    (folder / "hello.dawn").write_text('pub fn main() -> Unit !io = println("hello")\n')
    commands: dict[str, list[str | Path]] = {
        "cc hello.c": ["cc", "hello.c", "-o", "hello"],
        "dawnc check": [dawnc, "check", "hello.dawn"],
        "dawnc run": [dawnc, "run", "hello.dawn"],
    }
    rounds = [[wall_seconds(command, folder) for command in commands.values()] for _ in range(runs)]
    medians = [statistics.median(times) for times in zip(*rounds)]
    print("\nhello world, empty cache   wall ms  ratio")
    for title, seconds in zip(commands, medians):
        print(f"{title:<26} {seconds * 1000:7.1f} {seconds / medians[0]:6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolchain", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3, help="the median is of this many")
    parser.add_argument("--tiny", action="store_true", help="only check that the twins agree")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(SIZES)}")
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(SIZES)):
        parser.error(f"there is no benchmark {unknown[0]}")
    dawnc = options.toolchain.absolute() / "bin/dawnc"

    print(f"{'':21} {'CPU seconds':>15} {'':6} {'peak MB':>17}")
    print(
        f"{'program':<10} {'size':>10} {'Dawn':>7} {'C++':>7} {'ratio':>6} {'Dawn':>8} {'C++':>8} {'ratio':>6}"
    )
    with tempfile.TemporaryDirectory() as scratch:
        ratios = [
            compare(name, SIZES[name][options.tiny], options.runs, dawnc, Path(scratch))
            for name in options.names or SIZES
        ]
        time_mean, memory_mean = map(statistics.geometric_mean, zip(*ratios))
        print(f"{'geometric mean':<37} {time_mean:6.2f} {memory_mean:24.2f}")
        if not options.names:
            compare_hello(5 * options.runs, dawnc, Path(scratch))


if __name__ == "__main__":
    main()
