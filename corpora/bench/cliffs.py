"""Shows that growing a collection stays linear, and that helpers make no update slower."""

from timing import HERE, Bench, measure, print_row


def worst_ratio(name: str, heading: str, steps: int, bench: Bench) -> float:
    """Runs a program whose lines hold two times and a title, and shows the second over the first."""
    commands = bench.build(HERE / f"{name}.dawn")
    size = str(100 if bench.is_tiny else bench.scaled(steps))
    rows: dict[str, list[float]] = {}
    for command in commands.values():
        for line in measure([*command, size]).output.decode().splitlines():
            first, second, title = line.split(" ", 2)
            rows.setdefault(title, []).append(int(second) / max(int(first), 1))
    print()
    print_row(f"{name}: {heading}", *commands)
    for title, ratios in rows.items():
        print_row(title, *ratios)
    return max(max(row) for row in rows.values())


def report_cliffs(bench: Bench) -> None:
    # Linear is 10 and quadratic 100. A collection that outgrows a cache lies between.
    bench.goal(
        "ten times the steps, worst", worst_ratio("cliffs", "10n over n", 200_000, bench), 30
    )


def report_updates(bench: Bench) -> None:
    worst = worst_ratio("updates", "helpers over direct", 2_000_000, bench)
    bench.goal("update by helpers, worst", worst, 1.5)
