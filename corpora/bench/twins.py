"""Builds the benchmarks' twins in other languages. Those in C++ and Java are kept by content."""

import functools
import hashlib
import resource
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from timing import HERE, Bench, Command, check


@functools.cache
def version_of(compiler: str) -> bytes:
    return subprocess.check_output([compiler, "--version"])


def cached(
    command: Sequence[str], inputs: Sequence[Path], bench: Bench, build: Callable[[Path], None]
) -> Path:
    """A folder that `build` has filled, now or in an earlier run with the same inputs."""
    parts = [version_of(command[0]), *map(str.encode, command), *map(Path.read_bytes, inputs)]
    folder = bench.cache / hashlib.sha256(b"\0".join(parts)).hexdigest()[:32]
    if not folder.exists():
        bench.cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=bench.cache) as scratch:
            fresh = Path(scratch, "fresh")
            fresh.mkdir()
            build(fresh)
            try:
                fresh.rename(folder)
            except OSError:
                # Another run may have built it meanwhile.
                if not folder.exists():
                    raise
    return folder


def in_cpp(source: Path, bench: Bench) -> Command:
    command = ["g++", "-std=c++20", "-O0" if bench.is_tiny else "-O2"]
    command += ["-ffp-contract=off", "-pthread"]
    twin = source.with_suffix(".cc")
    inputs = [twin, *sorted(source.parent.glob("*.h"))]
    folder = cached(command, inputs, bench, lambda out: check(*command, twin, "-o", out / "twin"))
    return [folder / "twin"]


def in_java(source: Path, bench: Bench) -> Command:
    """All are compiled at once, as `javac` takes longer to start than to work."""
    command = ["javac", *(f"-J{flag}" for flag in bench.java_flags)]
    inputs = sorted((HERE / "wide").glob("*.java"))
    folder = cached(command, inputs, bench, lambda out: check(*command, "-d", out, *inputs))
    return ["java", *bench.java_flags, "-cp", folder, source.stem.capitalize()]


def in_ocaml(source: Path, bench: Bench) -> Command:
    """Also raises this process's limit on the stack, where OCaml recurses."""
    # ocamlopt writes its objects beside the source.
    program = bench.folder / f"{source.stem}-ocaml"
    check("ocamlopt", shutil.copy(source.with_suffix(".ml"), bench.folder), "-o", program)
    most = resource.getrlimit(resource.RLIMIT_STACK)[1]
    wanted = 512 << 20
    resource.setrlimit(resource.RLIMIT_STACK, (wanted if most < 0 else min(wanted, most), most))
    return [program]
