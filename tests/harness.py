"""Runs the toolchain from outside, as a user would, and reports to Bazel."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

# Not resolved: under Bazel this is the tree of runfiles.
ROOT = Path(__file__).absolute().parent.parent
PREFIX = Path(os.environ.get("DAWN_PREFIX", ROOT / "toolchain"))
DAWN = PREFIX / "bin/dawn"
DAWNC = PREFIX / "bin/dawnc"
DAWN_IR = PREFIX / "bin/dawn-ir"
STD = PREFIX / "share/dawn/std.ir"

line_to = runpy.run_path(str(ROOT / "ir-schema/pipeline.bzl"))["line_to"]
PASSES = line_to("emit-c")
JVM_PASSES = line_to("emit-jvm")
HELLO = 'pub fn main() -> Unit !io = println("hello")\n'
ENDLESS_RECURSION = (
    "fn deep(n: Int) -> List[Int] = deep(n + 1) ++ [n]\n"
    'pub fn main() -> Unit !io = {\n  println("before")\n  println("${deep(0)}")\n}\n'
)
SANITIZING_CC = "cc -fsanitize=address,undefined -fno-sanitize-recover=all"
# JVMs in two sandboxes can have one process id, and then clash over their file of counters.
NO_JVM_COUNTERS = "-XX:-UsePerfData"
JAVA = ["java", NO_JVM_COUNTERS]
TO_A_FULL_DISK = ["sh", "-c", 'exec "$@" >/dev/full', "sh"]

# Bazel adds the working folder, where a wrapper named after its tool would find itself.
os.environ["PATH"] = os.environ["PATH"].removeprefix(".:")

_scratch = tempfile.TemporaryDirectory(dir=os.environ.get("TEST_TMPDIR"))


@dataclass
class Result:
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def out(self):
        return self.stdout.decode()

    @property
    def err(self):
        return self.stderr.decode()


def environment(settings):
    """A cache of the tests' own, and none of the user's settings."""
    return {
        "PATH": os.environ["PATH"],
        "TMPDIR": _scratch.name,
        "XDG_CACHE_HOME": f"{_scratch.name}/cache",
        **{name: str(value) for name, value in settings.items()},
    }


def run(*command, cwd, stdin=b"", env=None):
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        input=stdin,
        env=environment(env or {}),
        capture_output=True,
        timeout=840,
        check=False,
    )
    return Result(done.returncode, done.stdout, done.stderr)


def new_folder():
    return Path(tempfile.mkdtemp(dir=_scratch.name))


def joined(separator, template, count):
    """The template for each number below `count`, which `@` stands for."""
    return separator.join(template.replace("@", str(i)) for i in range(count))


class Case:
    """A file or a project of a corpus. corpora/README.md gives the conventions."""

    def __init__(self, path):
        self.path = path
        self.name = "_".join(path.with_suffix("").parts[-2:])
        entry = path / "src/main.dawn" if path.is_dir() else path
        self.directives = dict(
            re.findall(
                r"^# (edition|exit|args|only): (.*)$", entry.read_text(errors="replace"), re.M
            )
        )

    @staticmethod
    def all_under(folder):
        if (folder / "src").is_dir():
            return [Case(folder)]
        cases = []
        for path in sorted(folder.iterdir()):
            if path.is_dir():
                cases += Case.all_under(path)
            elif path.suffix == ".dawn":
                cases.append(Case(path))
        return cases

    def companion(self, kind):
        if self.path.is_dir():
            return self.path / f"{kind}.txt"
        return self.path.with_suffix(f".{kind}")

    def read(self, kind):
        path = self.companion(kind)
        return path.read_bytes() if path.exists() else b""

    def flags(self):
        edition = self.directives.get("edition")
        return ["--edition", edition] if edition else []

    def copy(self):
        """The case in a new folder, where no `src` above it can become its root."""
        target = new_folder() / self.path.name
        (shutil.copytree if self.path.is_dir() else shutil.copy)(self.path, target)
        return target


class FolderTest(unittest.TestCase):
    """Each test works in a new folder."""

    maxDiff = None

    def setUp(self):
        self.folder = new_folder()

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def write_tool(self, name, script):
        path = self.write(name, f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    def run_here(self, *command, **options):
        return run(*command, cwd=self.folder, **options)

    def dawn(self, *arguments, **options):
        return self.run_here(DAWN, *arguments, **options)

    def dawnc(self, *arguments, **options):
        return self.run_here(DAWNC, *arguments, **options)

    def watch(self, *arguments, cwd=None, stderr=subprocess.STDOUT):
        """Starts `dawnc` until the test ends, and gives its output."""
        watcher = subprocess.Popen(
            [DAWNC, *arguments],
            cwd=cwd or self.folder,
            env={"XDG_CACHE_HOME": str(self.folder / "cache")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )
        self.enterContext(watcher)
        self.addCleanup(watcher.terminate)
        return watcher.stdout

    def assert_prints(self, result, out, status=0):
        self.assertEqual((result.status, result.out, result.err), (status, out, ""))

    def assert_fails(self, result, status, message):
        self.assertEqual((result.status, result.out), (status, ""), result.err)
        self.assertIn(message, result.err)


def add_test(test_class, name, check, *arguments):
    """Adds a test method that calls `check(self, *arguments)`."""
    setattr(test_class, f"test_{name}", lambda self: check(self, *arguments))


class _ReportingResult(unittest.TextTestResult):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.started = []

    def startTest(self, test):
        super().startTest(test)
        self.started.append(test.id())


def main():
    """Runs the tests, and writes the report in which `./dev test` counts them."""
    runner = unittest.TextTestRunner(resultclass=_ReportingResult)
    result = unittest.main(testRunner=runner, exit=False).result
    suite = ElementTree.Element("testsuite")
    cases = {name: ElementTree.SubElement(suite, "testcase", name=name) for name in result.started}
    for test, trace in result.failures + result.errors:
        name = getattr(test, "test_case", test).id()
        ElementTree.SubElement(cases.get(name, suite), "failure").text = ascii(trace)
    for test, _ in result.skipped:
        ElementTree.SubElement(cases.get(test.id(), suite), "skipped")
    if report := os.environ.get("XML_OUTPUT_FILE"):
        ElementTree.ElementTree(suite).write(report)
    sys.exit(0 if result.wasSuccessful() and result.testsRun > 0 else 1)
