"""Runs random programs on every backend, and reduces the first that one of them gets wrong."""

import argparse
import shutil
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from .batch import Batch, Case
from .generate.seeds import BLOCK, generate
from .reducer import Fails, fewest, reduce
from .ways import WAYS, Failure, Toolchain, Way


def _ways(text: str) -> list[Way]:
    for name in text.split(","):
        if name not in WAYS:
            raise argparse.ArgumentTypeError(f"`{name}` is none of {', '.join(WAYS)}")
    return [way for name, way in WAYS.items() if name in text.split(",")]


def _number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"`{text}` is not a whole number")
    return int(text)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fuzz programs", description=__doc__)
    add = parser.add_argument
    add("--toolchain", type=Path, required=True, metavar="PREFIX")
    add("--seed", type=_number, default=0, help="the first program's (default: 0)")
    add("--count", type=_number, default=20_000, help="how many programs (default: 20000)")
    add("--size", type=_number, default=16, help="about how many nodes in each (default: 16)")
    add("--ways", type=_ways, default=",".join(WAYS), help="(default: %(default)s)")
    add(
        "--costly-every",
        type=_number,
        default=49,
        metavar="N",
        help=f"run the ways that need GCC or clang on one in N blocks of {BLOCK} (default: 49)",
    )
    add("--out", type=Path, default=Path(tempfile.gettempdir()), help="where a failure is saved")
    add("--no-reduce", action="store_true", help="save a failure's programs as they are")
    options = parser.parse_args()
    if not (options.toolchain / "bin/dawnc").exists():
        parser.error(f"there is no bin/dawnc in {options.toolchain}")
    if 0 in (options.count, options.size, options.costly_every):
        parser.error("--count, --size and --costly-every must be at least 1")
    for way in options.ways:
        tool = (way.cc.split() or way.runner or ["cc"])[0]
        if "/" not in tool and not shutil.which(tool):
            parser.error(f"the way `{way.name}` needs `{tool}` on PATH")
    return options


def _case(seed: int, size: int) -> Case:
    program, answer = generate(seed, size)
    return Case(seed, program.source(), answer)


def _reduced(
    toolchain: Toolchain, cases: Sequence[Case], failure: Failure, size: int
) -> list[Case]:
    def fails(some: Sequence[Case]) -> bool:
        again = toolchain.check(some, [failure.way])
        return again is not None and again.symptom == failure.symptom

    if failure.suspect and fails([failure.suspect]):
        cases = [failure.suspect]
    left = list(fewest(cases, fails))
    for i, case in enumerate(left):
        print(f"reducing seed {case.seed}", flush=True)
        others = left[:i], left[i + 1 :]
        left[i] = reduce(generate(case.seed, size)[0], partial(_fails_among, fails, others))
    return left


def _fails_among(fails: Fails, others: tuple[list[Case], list[Case]], case: Case) -> bool:
    return fails([*others[0], case, *others[1]])


def _save(toolchain: Toolchain, cases: Sequence[Case], folder: Path) -> Path:
    """As a case of corpora/."""
    folder.mkdir(parents=True, exist_ok=True)
    project = Path(tempfile.mkdtemp(prefix=f"seed_{cases[0].seed}_", dir=folder))
    batch = Batch(cases)
    batch.write(project)
    (project / "expected.txt").write_text(batch.expected_on_stdout())
    toolchain.run([toolchain.prefix / "bin/dawnc", "fmt", project], 60)
    return project


def _campaign(toolchain: Toolchain, options: argparse.Namespace) -> int:
    seeds = range(options.seed, options.seed + options.count)
    counts: Counter[str] = Counter()
    for number, (_, block) in enumerate(groupby(seeds, lambda seed: seed // BLOCK)):
        ways = [w for w in options.ways if not w.is_costly or number % options.costly_every == 0]
        cases = [_case(seed, options.size) for seed in block]
        if failure := toolchain.check(cases, ways):
            where = f"seeds {cases[0].seed} to {cases[-1].seed}"
            print(f"{where} fail in the way `{failure.way.name}`:\n{failure.details}", flush=True)
            if not options.no_reduce:
                cases = _reduced(toolchain, cases, failure, options.size)
            project = _save(toolchain, cases, options.out)
            if not options.no_reduce:
                print(f"dawn-ir bisect: {toolchain.bisect(project, failure.way)}", end="")
            print(f"saved in {project}")
            return 1
        counts.update({way.name: len(cases) for way in ways})
        names = ", ".join(way.name for way in ways)
        print(f"seeds {cases[0].seed} to {cases[-1].seed} agree: {names}", flush=True)
    for name, count in counts.items():
        print(f"{name}: {count} programs agree, at {toolchain.milliseconds[name] // count} ms each")
    return 0


def main() -> int:
    options = _options()
    # The oracle's calls nest as deeply as the program's.
    sys.setrecursionlimit(20_000)
    threading.stack_size(64 << 20)
    with tempfile.TemporaryDirectory() as scratch:
        return _campaign(Toolchain(options.toolchain.absolute(), Path(scratch)), options)


if __name__ == "__main__":
    sys.exit(main())
