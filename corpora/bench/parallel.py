"""Times `par.map` on two cores beside `list.map`."""

from timing import HERE, Bench, Command, in_turn, print_row

KINDS = {"computes": 1000, "trees": 1000, "words": 2000, "lookups": 1000}


def report(bench: Bench) -> None:
    """The twin is the same source without `std/par`, and so has no code for threads."""
    source = HERE / "parallel.dawn"
    twin = bench.folder / "sequential.dawn"
    twin.write_text(source.read_text().replace("use std/par\n", "").replace("par.map", "list.map"))
    parallel, sequential = bench.build(source), bench.build(twin)
    print()
    print_row("par.map on two cores", "list.map s", "par.map s", "speed-up", "2 processes")
    for backend in [name for name in ("native", "jvm") if name in bench.backends]:
        for kind, size in KINDS.items():
            arguments = [kind, str(4 if bench.is_tiny else bench.scaled(size))]
            commands: dict[str, Command] = {
                "one": [*sequential[backend], *arguments],
                "two": ["env", "DAWN_CORES=2", *parallel[backend], *arguments],
                # What the machine's two cores give when they share nothing.
                "apart": ["sh", "-c", '"$@" & "$@"; wait', "sh", *sequential[backend], *arguments],
            }
            one, two, apart = in_turn(commands, bench.runs).values()
            if one.output != two.output:
                raise SystemExit(f"par.map and list.map disagree on `{kind}`")
            speed_up = one.wall_seconds / two.wall_seconds
            most = 2 * one.wall_seconds / apart.wall_seconds
            print_row(f"{kind}, {backend}", one.wall_seconds, two.wall_seconds, speed_up, most)
            if backend == "native":
                bench.goal(f"par.map to list.map, {kind}", 1 / speed_up, 1 / 1.8)
