"""Runs the linters and the type checker on the whole tree. `./dev lint` installs them."""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from tidy import Tidy

ROOT = Path(__file__).resolve().parent.parent
# Bazel 4 has no file to load these from.
BUILT_IN_RULES = "-warnings=-native-sh-test,-native-cc-common,-native-cc-info"
DAWN_COLUMNS = 120


def is_ours(folder: str) -> bool:
    return folder == ".ci" or not (folder.startswith(".") or folder in ["dist", "node_modules"])


def walk() -> Iterator[Path]:
    for folder, subfolders, names in os.walk("."):
        subfolders[:] = [name for name in subfolders if is_ours(name)]
        yield from (Path(folder, name) for name in names)


def files(*patterns: str) -> list[str]:
    return sorted(str(path) for path in walk() if any(map(path.match, patterns)))


def dawn_sources() -> dict[str, list[str]]:
    """By edition. A refused program need not lex, and its errors quote it."""
    groups: dict[str, list[str]] = {}
    for name in files("*.dawn"):
        stated = re.search(rb"^# edition: (\S+)", Path(name).read_bytes(), re.M)
        if not name.startswith("corpora/refused/"):
            groups.setdefault(stated[1].decode() if stated else "0.98", []).append(name)
    return groups


def dawn_lines_fit() -> bool:
    """`dawn fmt` keeps the author's line breaks, so it never sees to this."""
    too_long = [
        f"{name}:{number}: {len(line)} columns, and the limit is {DAWN_COLUMNS}"
        for names in dawn_sources().values()
        for name in names
        for number, line in enumerate(Path(name).read_text(encoding="utf-8").split("\n"), 1)
        if len(line) > DAWN_COLUMNS
    ]
    for complaint in too_long:
        print(complaint, flush=True)
    return not too_long


def type_checks(scripts: Sequence[str], modules: Path) -> list[list[str]]:
    """A run of tsc for each host, as their globals differ. `modules` has VS Code's types."""
    tsc = ["tsc", "--allowJs", "--checkJs", "--strict", "--noEmit", "--target", "es2020"]
    tsc += ["--moduleResolution", "node", "--allowSyntheticDefaultImports"]
    sources = [*files("*.d.ts"), *scripts]
    vscode, helix = (
        [name for name in sources if name.startswith(f"editors/{editor}/")]
        for editor in ["vscode", "helix"]
    )
    others = [name for name in sources if not name.startswith(("tests/", "editors/"))]
    npm_types = ["--baseUrl", str(modules), "--typeRoots", f"{modules}/@types", "--skipLibCheck"]
    return [
        [*tsc, "--module", "es2020", "--typeRoots", "runtime-wasm", *others],
        [*tsc, *helix],
        ["editors/vscode/install_modules.sh", str(modules.parent)],
        [*tsc, *npm_types, *vscode],
    ]


def passes(command: Sequence[str]) -> bool:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(f"{command[0]} failed:\n{done.stdout}{done.stderr}", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generated", type=Path, required=True, help="Bazel's output folder")
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--cuda", type=Path, required=True, help="a toolkit, for cuda.h")
    parser.add_argument("--fix", action="store_true", help="format the files first")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    os.chdir(ROOT)

    c_family = files("*.c", "*.cc", "*.h", "*.cu", "*.java")
    starlark = files("BUILD", "WORKSPACE", "*.bzl")
    python = files("*.py")
    formatters = [
        [f"{options.generated}/toolchain/bin/dawn", "fmt", "--edition", edition, *names]
        for edition, names in dawn_sources().items()
    ]
    if options.fix:
        for formatter in formatters:
            passes(formatter)
        passes(["clang-format", "-i", *c_family])
        passes(["buildifier", *starlark])
        passes(["ruff", "format", "--no-cache", *python])
    checks = [
        ["clang-format", "--dry-run", "--Werror", *c_family],
        ["buildifier", "-mode=check", "-lint=warn", BUILT_IN_RULES, *starlark],
        ["shellcheck", "dev", ".ci/run", *files("*.sh")],
        ["ruff", "format", "--no-cache", "--check", *python],
        ["javac", "-Xlint", "-Werror", "-proc:none", "-d", f"{options.cache}/classes"]
        + [
            "-cp",
            f"{options.generated}/drivers/maven-resolver/maven-resolver.jar",
            *files("*.java"),
        ],
        ["ruff", "check", "--no-cache", *python],
        ["mypy", "--strict", f"--cache-dir={options.cache}/mypy"]
        + [name for name in python if not name.startswith("tests/")],
    ]
    checks += [[*formatter, "--check"] for formatter in formatters]
    scripts = files("*.mjs", "*.js")
    checks.append(["env", "NODE_PATH=/usr/share/nodejs", "eslint", "--format=unix", *scripts])
    checks += type_checks(scripts, options.cache / "vscode/node_modules")
    results = [passes(check) for check in checks] + [dawn_lines_fit()]
    results += Tidy(options.generated, options.cuda, options.cache).run(files("*.c", "*.cc"))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
