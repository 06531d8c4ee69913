"""Measures programs and builds beside their peers, and lists each figure with its goal."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import analyser
import browser
import builds
import chart
import cliffs
import daily_tools
import edit_and_run
import explorer
import parallel
import run_times
import server
import upload
import wasm
from timing import BACKENDS, Bench, print_row

PARTS: dict[str, Callable[[Bench], None]] = {
    "cliffs": cliffs.report_cliffs,
    "updates": cliffs.report_updates,
    "hello": builds.report_hello,
    "check": builds.report_check,
    "go": edit_and_run.report_go,
    "edits": edit_and_run.report_edits,
    "repl": edit_and_run.report_repl,
    "explore": explorer.report,
    "rebuild": builds.report_rebuild,
    "growth": builds.report_growth,
    "parallel": parallel.report,
    "analyser": analyser.report,
    "server": server.report,
    "upload": upload.report,
    "wasm": lambda bench: wasm.report(bench.tools, bench.folder),
    "browser": browser.report,
    "tools": lambda bench: daily_tools.report(bench.tools, bench.folder),
}
TINY_PARTS = ["cliffs", "updates", "hello", "parallel", "analyser"]


def parse_options() -> argparse.Namespace:
    known = ["programs", *run_times.GROUPS, *PARTS, *run_times.TEN, *run_times.WIDE]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--toolchain", type=Path, required=True)
    parser.add_argument("--chart", type=Path, help="where a full run of `programs` draws its chart")
    parser.add_argument("--runs", type=int, default=3, help="the median is of this many")
    parser.add_argument(
        "--backends",
        type=lambda text: text.split(","),
        default=BACKENDS,
        help=f"run programs on only these of {','.join(BACKENDS)}",
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies each program's size")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the built programs")
    parser.add_argument(
        "--baseline", type=Path, help="the prefix of an older toolchain, for `rebuild`"
    )
    parser.add_argument("--tiny", action="store_true", help="only check that the twins agree")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}")
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(known)):
        parser.error(f"there is no benchmark {unknown[0]}")
    if unknown := sorted(set(options.backends) - set(BACKENDS)):
        parser.error(f"there is no backend {unknown[0]}")
    return options


def run_parts(names: list[str], bench: Bench, chart_path: Path | None) -> None:
    chosen = [group for group in run_times.GROUPS if group in names or "programs" in names]
    groups = [run_times.report(group, bench) for group in chosen]
    is_full = set(bench.backends) == set(BACKENDS) and bench.scale == 1 and not bench.is_tiny
    if chart_path and is_full and len(groups) == len(run_times.GROUPS):
        chart_path.write_text(chart.draw(groups))
    if some := [name for name in names if name in run_times.TEN | run_times.WIDE]:
        run_times.compare_all(some, bench)
    for name in PARTS:
        if name in names:
            PARTS[name](bench)


def main() -> None:
    options = parse_options()
    names = options.names or ["programs", *(TINY_PARTS if options.tiny else PARTS)]
    cache_home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            tools=options.toolchain.absolute() / "bin",
            folder=Path(scratch),
            cache=Path(scratch, "twins") if options.tiny else cache_home / "dawn/twins",
            backends=options.backends,
            runs=options.runs,
            scale=options.scale,
            is_tiny=options.tiny,
            baseline=options.baseline and options.baseline.absolute(),
        )
        run_parts(names, bench, options.chart)
        if options.keep:
            shutil.copytree(scratch, options.keep, dirs_exist_ok=True)
    if bench.goals and not options.tiny:
        print()
        print_row("goal", "ratio", "at most")
        for title, ratio, most in bench.goals:
            print_row(title, ratio, most, "" if ratio <= most else "MISSED")


if __name__ == "__main__":
    main()
