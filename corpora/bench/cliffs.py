"""Shows that growing a collection stays linear, on every backend."""

from timing import HERE, Bench, measure, print_row

STEPS = 200_000
# Linear is 10 and quadratic 100. A collection that outgrows a cache lies between.
MOST = 30


def report(bench: Bench) -> None:
    commands = bench.build_everywhere(HERE / "cliffs.dawn")
    steps = 100 if bench.is_tiny else STEPS
    rows: dict[str, list[float]] = {}
    for command in commands.values():
        for line in measure([*command, str(steps)]).output.decode().splitlines():
            small, large, title = line.split(" ", 2)
            rows.setdefault(title, []).append(int(large) / max(int(small), 1))
    print()
    print_row(f"cliffs: {10 * steps} over {steps}", *commands)
    for title, ratios in rows.items():
        print_row(title, *ratios)
    bench.goal("ten times the steps, worst", max(max(row) for row in rows.values()), MOST)
