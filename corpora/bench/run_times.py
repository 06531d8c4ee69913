"""Times each program on every backend, beside its twins."""

import resource
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import twins
from timing import HERE, Bench, Command, Measurement, in_turn, print_row

# For each program: a size at which its twin takes 0.2 to 1 s, and a tiny one.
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
    "lisp": (1000, 2),
    "machine": (20_000_000, 1000),
    "matrix": (500, 20),
    "maze": (1500, 50),
    "orders": (400, 2),
    "particles": (1000, 2),
    "pretty": (700, 2),
    "raytracer": (1800, 20),
    "regression": (4000, 2),
    "sales": (80, 1),
    "series": (800, 4),
    "sha1": (1200, 2),
    "tables": (1500, 2),
    "weblog": (100, 1),
}
# Below this, a peak is mostly the C library's.
LEAST_MEGABYTES = 10
# Each column's title, and the two sides whose times it divides.
COLUMNS = {
    "native/C++": ("native", "C++"),
    "quick/native": ("quick", "native"),
    "JVM/C++": ("jvm", "C++"),
    "JVM/Java": ("jvm", "Java"),
    "wasm/native": ("wasm", "native"),
    "/OCaml": ("native again", "OCaml"),
}
MEMORY = "memory"
TITLES = [MEMORY, *COLUMNS]


@dataclass
class Ratios:
    name: str
    # By column, for those whose two sides ran.
    ratios: dict[str, float]
    is_large: bool


def run_all_sides(name: str, size: str, bench: Bench) -> dict[str, Measurement]:
    source = (HERE if name in TEN else HERE / "wide") / f"{name}.dawn"
    commands: dict[str, Command] = {"C++": twins.in_cpp(source, bench), **bench.build(source)}
    if name in WIDE and "jvm" in commands:
        commands["Java"] = twins.in_java(source, bench)
    results = in_turn({side: [*words, size] for side, words in commands.items()}, bench.runs)
    if source.with_suffix(".ml").exists() and "native" in commands:
        stack = resource.getrlimit(resource.RLIMIT_STACK)
        pair = {"native again": commands["native"], "OCaml": twins.in_ocaml(source, bench)}
        results |= in_turn({side: [*pair[side], size] for side in pair}, 2 * bench.runs - 1)
        resource.setrlimit(resource.RLIMIT_STACK, stack)
    outputs = {side: one.output for side, one in results.items()}
    if len(set(outputs.values())) != 1 or not outputs["C++"]:
        raise SystemExit(f"{name} and its twins print {outputs!r}")
    return results


def compare(name: str, bench: Bench) -> Ratios:
    full, tiny = (TEN | WIDE)[name]
    size = str(tiny if bench.is_tiny else max(tiny, bench.scaled(full)))
    results = run_all_sides(name, size, bench)
    ratios = {
        title: results[over].cpu_seconds / results[under].cpu_seconds
        for title, (over, under) in COLUMNS.items()
        if over in results and under in results
    }
    twin, native = results["C++"], results.get("native")
    if native:
        ratios[MEMORY] = native.peak_megabytes / twin.peak_megabytes
    print_row(
        f"{name} {size}",
        twin.cpu_seconds,
        results["Java"].cpu_seconds if "Java" in results else "",
        twin.peak_megabytes,
        *(ratios.get(title, "") for title in TITLES),
    )
    return Ratios(name, ratios, native is not None and native.peak_megabytes > LEAST_MEGABYTES)


def column(rows: Iterable[Ratios], title: str) -> list[float]:
    return [row.ratios[title] for row in rows if title in row.ratios]


def compare_all(names: Iterable[str], bench: Bench) -> list[Ratios]:
    print()
    print_row("program", "C++ s", "Java s", "C++ MB", *TITLES)
    rows = [compare(name, bench) for name in names]
    columns = [column(rows, title) for title in TITLES]
    means: list[float | str] = [statistics.geometric_mean(one) if one else "" for one in columns]
    print_row("geometric mean", "", "", "", *means)
    return rows


# The most that a column's geometric mean and its worst ratio should be.
Goals = dict[str, tuple[float | None, float | None]]
GROUPS: dict[str, tuple[Iterable[str], Goals]] = {
    "ten": (
        TEN,
        {
            "native/C++": (0.9, 2),
            "JVM/C++": (1.8, None),
            "wasm/native": (1.5, None),
            "/OCaml": (None, 1),
        },
    ),
    "wide": (
        WIDE,
        {
            "native/C++": (0.95, 2),
            "quick/native": (1.7, 3),
            "JVM/C++": (3, None),
            "JVM/Java": (1.3, 2.5),
            "wasm/native": (1.5, None),
        },
    ),
}
MOST_MEMORY = 1.3


def report(group: str, bench: Bench) -> list[Ratios]:
    names, goals = GROUPS[group]
    rows = compare_all(names, bench)
    summaries: dict[str, Callable[[list[float]], float]] = {
        "mean": statistics.geometric_mean,
        "worst": max,
    }
    for title, limits in goals.items():
        ratios = column(rows, title)
        for (word, summary), most in zip(summaries.items(), limits):
            if ratios and most is not None:
                bench.goal(f"{group}: {title}, {word}", summary(ratios), most)
    if large := column((row for row in rows if row.is_large), MEMORY):
        bench.goal(f"{group}: {MEMORY}, worst", max(large), MOST_MEMORY)
    return rows
