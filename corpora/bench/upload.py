"""Times an upload to the fake GPU beside `memcpy`."""

import statistics
import subprocess
from pathlib import Path

from timing import HERE, Bench, check, print_row


def report(bench: Bench) -> None:
    """Each program times its own copy, in a new process."""
    upload, copy = bench.folder / "upload", bench.folder / "copy"
    check(bench.tools / "dawnc", "build", HERE / "upload.dawn", "-o", upload)
    check("g++", "-O2", HERE / "upload.cc", "-o", copy)
    commands: dict[str, list[str | Path]] = {
        "memcpy, to new memory": [copy],
        "memcpy, to used memory": [copy, "used"],
        "copy_from_host": [upload],
    }
    rounds = [
        [int(subprocess.check_output(one)) for one in commands.values()]
        for _ in range(5 * bench.runs)
    ]
    medians = [statistics.median(times) for times in zip(*rounds)]
    print()
    print_row("ten million Floats", "wall ms", "ratio")
    for title, nanoseconds in zip(commands, medians):
        print_row(title, nanoseconds / 1e6, nanoseconds / medians[0])
    bench.goal("copy_from_host to memcpy", medians[2] / medians[0], 3)
