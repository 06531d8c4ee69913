"""Fuzzes what the toolchain and its packages parse: see docs/reference/robustness.md."""

import argparse
import hashlib
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from subprocess import DEVNULL

from seeds import HARNESSES, ROOT

FOUND = Path(__file__).absolute().parent / "found"
IN_DAWN = {
    name: path for name in HARNESSES if (path := ROOT / f"fuzz/packages/{name}.dawn").exists()
}
# What the toolchain's own executables run on.
STACK_BYTES = 1 << 30


def install(name: str, harnesses: Path, toolchain: Path, prefix: Path) -> Path:
    """A harness finds std as a driver does, from its own path."""
    (prefix / "bin").mkdir()
    (prefix / "share").symlink_to(toolchain / "share")
    return Path(shutil.copy(harnesses / name, prefix / "bin"))


def instrument(harness: Path, toolchain: Path, folder: Path) -> Path:
    """Builds a harness in Dawn for libFuzzer. fuzzer_entry.c explains the renamed functions."""
    program, source = folder / harness.stem, folder / f"{harness.stem}.c"
    subprocess.run([toolchain / "bin/dawnc", "emitc", harness, "-o", source], check=True)
    with source.open("a") as text:
        text.write("void run_harness(void) { dawn_entry(); }\n")
    flags = ["-O1", "-gline-tables-only", "-w", "-ffp-contract=off", "-DDAWN_CHECKED"]
    flags += ["-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]
    flags += ["-Dmain=unused_main", "-D_exit=end_harness", f"-I{toolchain}/share/dawn"]
    entry = ROOT / "fuzz/packages/fuzzer_entry.c"
    subprocess.run(["clang", *flags, source, entry, "-lm", "-o", program], check=True)
    return program


def fill_corpus(name: str, toolchain: Path, corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    make_seeds, most_bytes = HARNESSES[name]
    for seed in [*make_seeds(toolchain), *map(Path.read_bytes, FOUND.glob(f"{name}/*"))]:
        if len(seed) <= most_bytes:
            (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def fuzz(name: str, options: argparse.Namespace) -> bool:
    work = options.work / name
    fill_corpus(name, options.toolchain, work / "corpus")
    with tempfile.TemporaryDirectory() as scratch, (work / "log").open("wb") as log:
        if name in IN_DAWN:
            program = instrument(IN_DAWN[name], options.toolchain, Path(scratch))
        else:
            program = install(name, options.harnesses, options.toolchain, Path(scratch))
        command = [
            str(program),
            f"-max_total_time={options.seconds}",
            f"-timeout={options.hang_seconds}",
            f"-max_len={HARNESSES[name][1]}",
            f"-artifact_prefix={work}/",
            "-rss_limit_mb=4096",
            "-print_final_stats=1",
            str(work / "corpus"),
        ]
        environment = {
            "XDG_CACHE_HOME": scratch,
            "ASAN_SYMBOLIZER_PATH": shutil.which("llvm-symbolizer-14") or "/usr/bin/addr2line",
            "UBSAN_OPTIONS": "print_stacktrace=1",
        }
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        start = time.monotonic()
        status = subprocess.call(command, cwd=scratch, env=environment, stdout=DEVNULL, stderr=log)
    minutes = (time.monotonic() - start) / 60
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu_minutes = (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / 60
    report = (work / "log").read_text(errors="replace")
    count = re.search(r"number_of_executed_units: (\d+)", report)
    print(
        f"{name}: {'clean' if status == 0 else 'FAILED'} after {minutes:.1f} minutes",
        f"({cpu_minutes:.1f} of CPU) and {int(count[1]) if count else 0:,} inputs",
        flush=True,
    )
    if status != 0:
        print(
            *re.findall(r"^(?:SUMMARY|panic|broken promise|artifact_prefix).*", report, re.M),
            sep="\n",
        )
        print(f"See {work / 'log'}. Once it is fixed, keep the input in {FOUND / name}.")
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(HARNESSES)}; all by default")
    parser.add_argument("--seconds", type=int, default=600, help="for each harness")
    parser.add_argument("--hang-seconds", type=int, default=30, help="for one input")
    parser.add_argument("--toolchain", type=Path, required=True, help="an installed tree")
    parser.add_argument("--harnesses", type=Path, required=True, help="built with --config=fuzz")
    parser.add_argument("--work", type=Path, required=True, help="keeps inputs between runs")
    options = parser.parse_args()
    for name in options.names:
        if name not in HARNESSES:
            parser.error(f"there is no harness `{name}`")
    for folder in ["toolchain", "harnesses", "work"]:
        setattr(options, folder, getattr(options, folder).resolve())
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    stack = STACK_BYTES if most == resource.RLIM_INFINITY else min(STACK_BYTES, most)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, most))
    results = [fuzz(name, options) for name in options.names or HARNESSES]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
