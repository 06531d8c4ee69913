"""Times each program on every backend, beside its twins."""

import resource
import shutil
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from timing import HERE, Bench, Command, check, in_turn, print_row

# For each program: a size at which its twin takes about a second, and a tiny one.
TEN = {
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
WIDE = {
    "checksums": (800, 2),
    "codec": (1000, 2),
    "combinators": (1000, 2),
    "concordance": (700_000, 500),
    "curves": (4000, 3),
    "dijkstra": (50, 1),
    "flock": (1500, 3),
    "formulas": (6000, 2),
    "generators": (100, 1),
    "interpreter": (60_000, 100),
    "json": (3000, 2),
    "ledger": (150, 1),
    "lisp": (1500, 2),
    "machine": (20_000_000, 1000),
    "matrix": (500, 20),
    "maze": (1500, 50),
    "orders": (400, 2),
    "particles": (400, 2),
    "pretty": (700, 2),
    "raytracer": (1800, 20),
    "regression": (4000, 2),
    "sales": (80, 1),
    "series": (800, 4),
    "sha1": (1200, 2),
    "tables": (1500, 2),
    "weblog": (120, 1),
}
# Below this, a peak is mostly the C library's.
LEAST_MEGABYTES = 10


@dataclass
class Ratios:
    name: str
    native: float
    memory: float
    jvm: float
    wasm_to_native: float
    native_to_ocaml: float | None
    peak_megabytes: float


def build_ocaml(source: Path, folder: Path) -> Path:
    # ocamlopt writes its objects beside the source.
    program = folder / f"{source.stem}-ocaml"
    check("ocamlopt", shutil.copy(source, folder), "-o", program)
    # It recurses on the process's own stack.
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    wanted = 512 << 20
    resource.setrlimit(resource.RLIMIT_STACK, (wanted if most < 0 else min(wanted, most), most))
    return program


def compare(name: str, bench: Bench) -> Ratios:
    source = (HERE if name in TEN else HERE / "wide") / f"{name}.dawn"
    size = str((TEN | WIDE)[name][bench.is_tiny])
    twin = bench.folder / f"{name}-twin"
    flags = ["-std=c++20", "-O0" if bench.is_tiny else "-O2", "-ffp-contract=off", "-pthread"]
    check("g++", *flags, source.with_suffix(".cc"), "-o", twin)
    commands: dict[str, Command] = {"twin": [twin], **bench.build_everywhere(source)}
    stack = resource.getrlimit(resource.RLIMIT_STACK)
    results = in_turn({side: [*words, size] for side, words in commands.items()}, bench.runs)
    if source.with_suffix(".ml").exists():
        ocaml = build_ocaml(source.with_suffix(".ml"), bench.folder)
        pair: dict[str, Command] = {"again": [*commands["native"], size], "OCaml": [ocaml, size]}
        results |= in_turn(pair, 2 * bench.runs - 1)
        resource.setrlimit(resource.RLIMIT_STACK, stack)
    outputs = {one.output for one in results.values()}
    if len(outputs) != 1 or b"" in outputs:
        raise SystemExit(f"{name} and its twins print {sorted(outputs)!r}")
    seconds = {side: one.cpu_seconds for side, one in results.items()}
    ratios = Ratios(
        name,
        seconds["native"] / seconds["twin"],
        results["native"].peak_megabytes / results["twin"].peak_megabytes,
        seconds["JVM"] / seconds["twin"],
        seconds["wasm"] / seconds["native"],
        seconds["again"] / seconds["OCaml"] if "OCaml" in seconds else None,
        results["native"].peak_megabytes,
    )
    print_row(
        f"{name} {size}",
        seconds["twin"],
        results["twin"].peak_megabytes,
        ratios.native,
        ratios.memory,
        ratios.jvm,
        ratios.wasm_to_native,
        ratios.native_to_ocaml or "",
    )
    return ratios


def compare_all(names: list[str], bench: Bench) -> list[Ratios]:
    print()
    print_row("program", "twin s", "twin MB", "native", "memory", "JVM", "wasm/native", "/OCaml")
    rows = [compare(name, bench) for name in names]
    columns = zip(*((row.native, row.memory, row.jvm, row.wasm_to_native) for row in rows))
    print_row("geometric mean", "", "", *map(statistics.geometric_mean, columns))
    return rows


def report(bench: Bench) -> list[list[Ratios]]:
    groups = []
    for title, names, mean, worst, jvm in [
        ("the ten", TEN, 0.9, 2, 1.8),
        ("wide", WIDE, 1.5, 4, 3),
    ]:
        rows = compare_all(list(names), bench)
        native = [row.native for row in rows]
        bench.goal(f"{title}: native, mean", statistics.geometric_mean(native), mean)
        bench.goal(f"{title}: native, worst", max(native), worst)
        bench.goal(f"{title}: JVM, mean", statistics.geometric_mean(row.jvm for row in rows), jvm)
        groups.append(rows)
    rows = groups[0] + groups[1]
    large = [row.memory for row in rows if row.peak_megabytes > LEAST_MEGABYTES]
    bench.goal("native memory, worst", max(large, default=0), 1.5)
    bench.goal("native to OCaml, worst", max(row.native_to_ocaml or 0 for row in rows), 1)
    return groups


def report_upload(bench: Bench) -> None:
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
