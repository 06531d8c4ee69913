"""Times the compiler: on hello world, on a large project, and after an edit to it."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import large_project
from timing import Bench, Command, check, measure, print_row

C_HELLO = '#include <stdio.h>\nint main(void) { puts("hello"); }\n'
C_FUNCTION = """long f{i}(long count, const long *items) {{
  long sum = {i};
  for (long k = 0; k < count; k++) {{
    if (items[k] % 3 == 0)
      sum += items[k] * k;
    else
      sum -= items[k] + {i};
  }}
  return sum + f{earlier}(count / 2, items);
}}
"""


def with_empty_cache(folder: Path, **more: str) -> dict[str, str]:
    return dict(os.environ, XDG_CACHE_HOME=tempfile.mkdtemp(dir=folder), **more)


def cold_seconds(command: Command, folder: Path) -> float:
    environment = with_empty_cache(folder)
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare_cold(commands: dict[str, Command], goals: list[float], bench: Bench) -> None:
    """Each as a ratio to the first."""
    rounds = [
        [cold_seconds(command, bench.folder) for command in commands.values()]
        for _ in range(5 * bench.runs)
    ]
    medians = [statistics.median(times) for times in zip(*rounds)]
    for title, seconds in zip(commands, medians):
        print_row(title, seconds * 1000, seconds / medians[0])
    for title, seconds, most in zip(list(commands)[1:], medians[1:], goals):
        bench.goal(f"hello: {title}", seconds / medians[0], most)


def report_hello(bench: Bench) -> None:
    folder, tools = bench.folder, bench.tools
    (folder / "hello.c").write_text(C_HELLO)
    (folder / "hello.dawn").write_text('pub fn main() -> Unit !io = println("hello")\n')
    (folder / "Hello.java").write_text(
        'class Hello { public static void main(String[] a) { System.out.println("hello"); } }\n'
    )
    check("javac", folder / "Hello.java")
    check("jar", "cfe", folder / "hello.jar", "Hello", "-C", folder, "Hello.class")
    native: dict[str, Command] = {
        "cc hello.c": ["cc", "hello.c", "-o", "hello"],
        "dawnc check": [tools / "dawnc", "check", "hello.dawn"],
        "dawnc run": [tools / "dawnc", "run", "hello.dawn"],
    }
    jvm: dict[str, Command] = {
        "java -jar hello.jar": ["java", "-jar", "hello.jar"],
        "dawn run": [tools / "dawn", "run", "hello.dawn"],
    }
    print()
    print_row("hello world, empty cache", "wall ms", "ratio")
    compare_cold(native, [0.5, 3], bench)
    compare_cold(jvm, [2.5], bench)


def project_of(lines: int, bench: Bench) -> Path:
    project = bench.folder / f"lines{lines}"
    if not project.exists():
        large_project.write(project, lines // large_project.LINES_IN_MODULE)
    return project


def report_check(bench: Bench) -> None:
    source = bench.folder / "plain.c"
    source.write_text("".join(C_FUNCTION.format(i=i, earlier=i // 2) for i in range(10_000)))
    commands: dict[str, Command] = {
        "gcc -fsyntax-only": ["gcc", "-fsyntax-only", source],
        "dawnc check": [bench.tools / "dawnc", "check", project_of(100_000, bench)],
    }
    rounds = [
        [measure(one, with_empty_cache(bench.folder)).cpu_seconds for one in commands.values()]
        for _ in range(3 * bench.runs)
    ]
    peer, own = (statistics.median(times) for times in zip(*rounds))
    print()
    print_row("100,000 lines", "CPU ms", "ratio")
    for title, seconds in zip(commands, [peer, own]):
        print_row(title, seconds * 1000, seconds / peer)
    bench.goal("check of 100,000 lines", own / peer, 0.7)


def report_rebuild(bench: Bench) -> None:
    project = project_of(50_000, bench)
    program = bench.folder / "large-program"
    build: Command = [bench.tools / "dawnc", "build", project, "-o", program]
    edited = project / "src/part50.dawn"
    text = edited.read_text()
    print()
    print_row("50,000 lines", "cold s", "cores used", "edited s", "ratio")
    compilers: dict[str, dict[str, str]] = {"cc": {}, "tcc": {"CC": "tcc"}}
    for title, settings in compilers.items():
        environment = with_empty_cache(bench.folder, **settings)
        edited.write_text(text)
        cold = measure(build, environment)
        waits = []
        for run in range(bench.runs):
            edited.write_text(text.replace("weight + n + 3", f"weight * n - {run} + n", 1))
            waits.append(measure(build, environment).wall_seconds)
        wait = statistics.median(waits)
        cores = cold.cpu_seconds / cold.wall_seconds
        print_row(title, cold.wall_seconds, cores, wait, wait / cold.wall_seconds)
        if title == "cc":
            bench.goal("rebuild after an edit", wait / cold.wall_seconds, 0.1)
            own = cold.wall_seconds
    edited.write_text(text)
    if bench.baseline:
        before = measure([bench.baseline / "bin/dawnc", *build[1:]], with_empty_cache(bench.folder))
        print_row("cc, the baseline", before.wall_seconds, before.cpu_seconds / before.wall_seconds)
        bench.goal("cold build over the baseline", own / before.wall_seconds, 0.5)


def costs_of_passes(project: Path, bench: Bench) -> dict[str, tuple[float, float]]:
    """The least CPU milliseconds and megabytes of each pass."""
    costs: dict[str, tuple[float, float]] = {}
    commands: list[Command] = [
        [bench.tools / "dawnc", "build", "--stop-after=emit-c"],
        [bench.tools / "dawnc", "build", "--quick", "--stop-after=emit-x64"],
        [bench.tools / "dawn", "build"],
    ]
    for command in commands * bench.runs:
        timed = [*command, "--time-passes", project, "-o", bench.folder / "out"]
        report = measure(timed, with_empty_cache(bench.folder)).messages
        for name, cpu, memory in re.findall(r"(\S+) +(\S+) ms cpu +(\S+) MB", report.decode()):
            cost = float(cpu), float(memory)
            costs[name] = min(cost, costs.get(name, cost))
    return costs


def report_growth(bench: Bench) -> None:
    small, large = (costs_of_passes(project_of(n, bench), bench) for n in (10_000, 100_000))
    print()
    print_row("100,000 lines over 10,000", "CPU ms", "time", "MB", "memory")
    growth = []
    for name, (cpu, memory) in large.items():
        growth += [cpu / small[name][0], memory / small[name][1]]
        print_row(name, cpu, growth[-2], memory, growth[-1])
    bench.goal("ten times the source, worst", max(growth), 12)
    # The project has no control arm, and `closures` opens every function but changes few.
    bench.goal("a pass that changes nothing", large["resumable"][0] / large["closures"][0], 0.25)
