"""Measures programs and builds beside their peers, and lists each figure with its goal."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import builds
import chart
import cliffs
import daily_tools
import run_times
import wasm
from timing import Bench, print_row

PARTS: dict[str, Callable[[Bench], None]] = {
    "cliffs": cliffs.report,
    "hello": builds.report_hello,
    "check": builds.report_check,
    "rebuild": builds.report_rebuild,
    "growth": builds.report_growth,
    "upload": run_times.report_upload,
    "wasm": lambda bench: wasm.report(bench.tools, bench.folder),
    "tools": lambda bench: daily_tools.report(bench.tools, bench.folder),
}


def main() -> None:
    known = ["programs", *PARTS, *run_times.TEN, *run_times.WIDE]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolchain", type=Path, required=True)
    parser.add_argument("--chart", type=Path, help="where `programs` draws its chart")
    parser.add_argument("--runs", type=int, default=3, help="the median is of this many")
    parser.add_argument("--tiny", action="store_true", help="only check that the twins agree")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}")
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(known)):
        parser.error(f"there is no benchmark {unknown[0]}")
    names = options.names or ["programs", *(["cliffs", "hello"] if options.tiny else PARTS)]

    with tempfile.TemporaryDirectory() as scratch:
        tools = options.toolchain.absolute() / "bin"
        bench = Bench(tools, Path(scratch), options.runs, options.tiny)
        if "programs" in names:
            groups = run_times.report(bench)
            if options.chart and not options.tiny:
                options.chart.write_text(chart.draw(groups))
        if some := [name for name in names if name in run_times.TEN | run_times.WIDE]:
            run_times.compare_all(some, bench)
        for name in PARTS:
            if name in names:
                PARTS[name](bench)
    if bench.goals and not options.tiny:
        print()
        print_row("goal", "ratio", "at most")
        for title, ratio, most in bench.goals:
            print_row(title, ratio, most, "" if ratio <= most else "MISSED")


if __name__ == "__main__":
    main()
