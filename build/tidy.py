"""Runs clang-tidy on the C and C++ sources that have changed since they last passed."""

import hashlib
import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SETTINGS = Path(".clang-tidy")
MOST_JOINED = 12
ENTRY_POINT = re.compile(rb'^(int main|extern "C" int LLVMFuzzer)', re.M)


@dataclass(frozen=True)
class Tidy:
    generated: Path
    cuda: Path
    cache: Path

    def flags(self, source: str) -> list[str]:
        flags = ["-I.", f"-I{self.generated}"]
        flags += ["-std=c11"] if source.endswith(".c") else ["-std=c++20", "-fno-exceptions"]
        if is_for_wasm(source):
            flags.append("--target=wasm32-wasi")
        if source.startswith(("examples/", "packages/")):
            flags.append("-Iruntime-c")
        if source.startswith("tests/gpu/"):
            flags += [f"-isystem{folder}" for folder in self.cuda.glob("targets/*/include")]
        if source.startswith("runtime-c/threads/"):
            flags.append("-DDAWN_FORKS")
        if source == "runtime-c/os/backtrace.c":
            flags += ["-DDAWN_BACKTRACES", "-DDAWN_HAS_LIBBACKTRACE=1"]
        return flags

    def stamp(self, source: str) -> Path:
        """Exists once the same text has passed with the same headers."""
        compiler = "clang" if is_for_wasm(source) else "cc"
        command = [compiler, "-E", "-C", "-P", *self.flags(source), source]
        expanded = subprocess.run(command, capture_output=True, check=False).stdout
        inputs = SETTINGS.read_bytes() + Path(source).read_bytes() + expanded
        return self.cache / hashlib.sha256(inputs).hexdigest()

    def complaints(self, path: str, flags: Sequence[str]) -> str | None:
        command = ["clang-tidy", "--quiet", f"--config-file={SETTINGS}", path, "--", *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return None if done.returncode == 0 else done.stdout + done.stderr

    def failing(self, sources: Sequence[str]) -> list[str]:
        """Nearly all the time goes to library headers, so sources are first tried as one file."""
        flags = self.flags(sources[0])
        if len(sources) == 1:
            if (complaints := self.complaints(sources[0], flags)) is None:
                return []
            print(f"clang-tidy failed:\n{complaints}", flush=True)
            return list(sources)
        with tempfile.NamedTemporaryFile(suffix=".cc") as joined:
            Path(joined.name).write_bytes(b"\n".join(Path(name).read_bytes() for name in sources))
            if self.complaints(joined.name, flags) is None:
                return []
        # One is at fault, or two have a private name in common.
        middle = len(sources) // 2
        return self.failing(sources[:middle]) + self.failing(sources[middle:])

    def run(self, sources: Sequence[str]) -> list[bool]:
        """Whether each passes."""
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            stamps = dict(zip(sources, pool.map(self.stamp, sources)))
            groups = joinable([name for name in sources if not stamps[name].exists()])
            for group, failing in zip(groups, pool.map(self.failing, groups)):
                for name in set(group) - set(failing):
                    stamps[name].touch()
        return [stamps[name].exists() for name in sources]


def is_for_wasm(source: str) -> bool:
    return source.startswith("runtime-c/wasi/")


def joinable(sources: Sequence[str]) -> list[list[str]]:
    """Groups of C++ sources from one folder, each with at most one entry point."""
    groups: list[list[str]] = []
    latest: dict[Path, list[str]] = {}
    for name in sources:
        if name.endswith(".c"):
            groups.append([name])
            continue
        group = latest.get(Path(name).parent, [])
        entries = sum(bool(ENTRY_POINT.search(Path(one).read_bytes())) for one in [*group, name])
        if not 0 < len(group) < MOST_JOINED or entries > 1:
            group = latest[Path(name).parent] = []
            groups.append(group)
        group.append(name)
    return groups
