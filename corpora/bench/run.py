"""Times each benchmark beside its C++ twin, and hello world beside `cc` and `java`."""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import daily_tools
import wasm

HERE = Path(__file__).absolute().parent

Command = list[str | Path]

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


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: Command, size: int) -> Measurement:
    # A child starts with its parent's peak, and GNU time is far smaller than Python.
    command = ["/usr/bin/time", "-f", "%M", *program, str(size)]
    before = cpu_seconds_of_children()
    done = subprocess.run(command, capture_output=True, check=True)
    return Measurement(done.stdout, cpu_seconds_of_children() - before, int(done.stderr) / 1024)


def compare(name: str, size: int, runs: int, tools: Path, folder: Path) -> list[float]:
    """Prints one row, and gives its ratios: native time, native memory, JVM time, wasm time."""
    source = HERE / f"{name}.dawn"
    native, jar, twin = folder / name, folder / f"{name}.jar", folder / f"{name}-twin"
    subprocess.run([tools / "dawnc", "build", source, "-o", native], check=True)
    subprocess.run([tools / "dawn", "build", source, "-o", jar], check=True)
    module = folder / f"{name}.wasm"
    subprocess.run([tools / "dawnc", "build", "--target", "wasm", source, "-o", module], check=True)
    node: Command = ["node", "--no-warnings", tools.parent / "share/dawn/runtime-wasm/run.mjs"]
    twin_flags = ["-std=c++20", "-O2", "-ffp-contract=off", "-pthread"]
    subprocess.run(["g++", *twin_flags, HERE / f"{name}.cc", "-o", twin], check=True)
    programs: list[Command] = [[twin], [native], ["java", "-jar", jar], [*node, module]]
    rounds = [[measure(program, size) for program in programs] for _ in range(runs)]
    outputs = {one.output for results in rounds for one in results}
    if len(outputs) != 1 or b"" in outputs:
        sys.exit(f"{name} and its twin print {sorted(outputs)!r}")
    seconds = [statistics.median(one.cpu_seconds for one in side) for side in zip(*rounds)]
    peaks = [max(one.peak_megabytes for one in side) for side in zip(*rounds)]
    ratios = [seconds[1] / seconds[0], peaks[1] / peaks[0], seconds[2] / seconds[0]]
    ratios.append(seconds[3] / seconds[1])
    print_row(f"{name:<10} {size:>10} {seconds[0]:7.2f} {peaks[0]:8.1f}", ratios)
    return ratios


def print_row(title: str, ratios: list[float]) -> None:
    print(f"{title:<38}" + "".join(f"{ratio:14.2f}" for ratio in ratios), flush=True)


def wall_seconds(command: Command, folder: Path) -> float:
    """With a cache that is empty."""
    environment = dict(os.environ, XDG_CACHE_HOME=tempfile.mkdtemp(dir=folder))
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare_commands(commands: dict[str, Command], runs: int, folder: Path) -> None:
    """Each as a ratio to the first."""
    rounds = [[wall_seconds(command, folder) for command in commands.values()] for _ in range(runs)]
    medians = [statistics.median(times) for times in zip(*rounds)]
    print("\nhello world, empty cache   wall ms  ratio")
    for title, seconds in zip(commands, medians):
        print(f"{title:<26} {seconds * 1000:7.1f} {seconds / medians[0]:6.2f}")


def compare_hello(runs: int, tools: Path, folder: Path) -> None:
    (folder / "hello.c").write_text('#include <stdio.h>\nint main(void) { puts("hello"); }\n')
    (folder / "hello.dawn").write_text('pub fn main() -> Unit !io = println("hello")\n')
    (folder / "Hello.java").write_text(
        'class Hello { public static void main(String[] a) { System.out.println("hello"); } }\n'
    )
    subprocess.run(["javac", "Hello.java"], cwd=folder, check=True)
    subprocess.run(["jar", "cfe", "hello.jar", "Hello", "Hello.class"], cwd=folder, check=True)
    native: dict[str, Command] = {
        "cc hello.c": ["cc", "hello.c", "-o", "hello"],
        "dawnc check": [tools / "dawnc", "check", "hello.dawn"],
        "dawnc run": [tools / "dawnc", "run", "hello.dawn"],
    }
    jvm: dict[str, Command] = {
        "java -jar hello.jar": ["java", "-jar", "hello.jar"],
        "dawn run": [tools / "dawn", "run", "hello.dawn"],
    }
    compare_commands(native, runs, folder)
    compare_commands(jvm, runs, folder)


def compare_upload(runs: int, tools: Path, folder: Path) -> None:
    """Each program times its own copy, in a new process."""
    subprocess.run(
        [tools / "dawnc", "build", HERE / "upload.dawn", "-o", folder / "upload"], check=True
    )
    subprocess.run(["g++", "-O2", HERE / "upload.cc", "-o", folder / "copy"], check=True)
    commands: dict[str, Command] = {
        "memcpy, to new memory": [folder / "copy"],
        "memcpy, to used memory": [folder / "copy", "used"],
        "copy_from_host": [folder / "upload"],
    }
    rounds = [[int(subprocess.check_output(one)) for one in commands.values()] for _ in range(runs)]
    medians = [statistics.median(times) for times in zip(*rounds)]
    print("\nten million Floats         wall ms  ratio")
    for title, nanoseconds in zip(commands, medians):
        print(f"{title:<26} {nanoseconds / 1e6:7.1f} {nanoseconds / medians[0]:6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolchain", type=Path, required=True)
    parser.add_argument("--runs", type=int, default=3, help="the median is of this many")
    parser.add_argument("--tiny", action="store_true", help="only check that the twins agree")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(SIZES)}")
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(SIZES)):
        parser.error(f"there is no benchmark {unknown[0]}")
    tools = options.toolchain.absolute() / "bin"

    print(f"{'program':<10} {'size':>10} {'twin s':>7} {'twin MB':>8}", end="")
    print(f"{'native time':>14}{'native memory':>14}{'JVM time':>14}{'wasm/native':>14}")
    with tempfile.TemporaryDirectory() as scratch:
        ratios = [
            compare(name, SIZES[name][options.tiny], options.runs, tools, Path(scratch))
            for name in options.names or SIZES
        ]
        print_row("geometric mean", [statistics.geometric_mean(column) for column in zip(*ratios)])
        if not options.names:
            compare_hello(5 * options.runs, tools, Path(scratch))
        if not options.names and not options.tiny:
            compare_upload(5 * options.runs, tools, Path(scratch))
            wasm.report(tools, Path(scratch))
            daily_tools.report(tools, Path(scratch))


if __name__ == "__main__":
    main()
