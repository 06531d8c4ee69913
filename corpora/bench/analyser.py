"""Times examples/projects/log_analyser beside its twin in C++, on a generated log."""

import random
from datetime import datetime, timedelta
from pathlib import Path

from timing import HERE, Bench, Command, check, in_turn, measure, print_row

PROJECT = HERE.parent.parent / "examples/projects/log_analyser"
AGENTS = [
    "Mozilla/5.0 (X11; Linux x86_64; rv:109.0) Gecko/20100101 Firefox/115.0",
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_1 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148",
    "curl/7.88.1",
]


def without_time(choose: random.Random) -> tuple[str, str]:
    """The parts of a line in the combined format before and after its time."""
    client = ".".join(str(choose.randrange(256)) for _ in range(4))
    folder = choose.choice(["api/v1/orders", "static/images", "blog/2024", "café", "products"])
    target = f"/{folder}/{int(choose.expovariate(1 / 200))}"
    if choose.random() < 0.3:
        target += f"?page={choose.randrange(50)}&sort=price"
    method = choose.choice(["GET", "GET", "GET", "POST"])
    request = "-" if choose.random() < 0.001 else f"{method} {target} HTTP/1.1"
    status = choose.choices([200, 304, 404, 301, 500], [80, 10, 6, 3, 1])[0]
    size = "-" if status == 304 else choose.randrange(100_000)
    referrer = choose.choice(["-", f"https://example.org/{folder}"])
    return (
        f"{client} - - [",
        f'] "{request}" {status} {size} "{referrer}" "{choose.choice(AGENTS)}"',
    )


def write_log(path: Path, size: int) -> None:
    """Ten requests in every fifth second, with a few lines that are none."""
    choose = random.Random(1)
    pool = [without_time(choose) for _ in range(min(50_000, size // 100))]
    moment = datetime(2024, 2, 27)
    written = 0
    with path.open("wb") as log:
        while written < size:
            moment += timedelta(seconds=5)
            time = moment.strftime("%d/%b/%Y:%H:%M:%S -0700")
            lines = [f"{before}{time}{after}\n" for before, after in choose.choices(pool, k=10)]
            if choose.random() < 0.001:
                lines.append("logfile turned over\n")
            written += log.write("".join(lines).encode())


def report(bench: Bench) -> None:
    """Memory is flat if a log of ten times the size needs little more."""
    ours, twin = bench.folder / "analyser", bench.folder / "analyser-twin"
    log, tenth = bench.folder / "access.log", bench.folder / "tenth.log"
    check(bench.tools / "dawnc", "build", PROJECT, "-o", ours)
    check("g++", "-O2", "-std=c++20", HERE / "analyser.cc", "-lre2", "-o", twin)
    size = 500_000 if bench.is_tiny else bench.scaled(200_000_000)
    write_log(log, size)
    write_log(tenth, size // 10)
    commands: dict[str, Command] = {"C++ with RE2": [twin, log], "Dawn": [ours, log]}
    results = in_turn(commands, bench.runs)
    peer, dawn = results.values()
    if dawn.output != peer.output:
        raise SystemExit("the log analyser and its twin print different reports")
    print()
    print_row(f"analyser on {size / 1e6:g} MB", "CPU s", "peak MB")
    for title, result in results.items():
        print_row(title, result.cpu_seconds, result.peak_megabytes)
    bench.goal("log analyser to C++", dawn.cpu_seconds / peer.cpu_seconds, 1.2)
    growth = dawn.peak_megabytes / measure([ours, tenth]).peak_megabytes
    bench.goal("log analyser's memory, to a tenth of the log", growth, 1.5)
