"""Runs the blocks of a Markdown page. docs/internals/developing.md gives the conventions."""

import os
import re
import select
import shlex
import signal
import subprocess
import time
from dataclasses import dataclass

from tests import harness
from tests.harness import DAWN, DAWNC, PREFIX

# In seconds. It only keeps a command that never ends from holding up the tests.
PATIENCE = 300
BLOCK = re.compile(
    r"^(?:`(?P<path>[^`\s]+)`:\n\n)?```(?P<info>[^\n]*)\n(?P<text>.*?)^```\n"
    r"(?:```(?P<kind>output|error)\n(?P<result>.*?)^```\n)?",
    re.S | re.M,
)


@dataclass
class Block:
    line: int
    language: str
    options: dict
    text: str
    path: str | None
    kind: str | None
    result: str | None


def blocks_of(page):
    for found in BLOCK.finditer(page):
        language, *words = found["info"].split() or [""]
        options = {name: value for name, _, value in (word.partition("=") for word in words)}
        line = page.count("\n", 0, found.start("info")) + 1
        yield Block(line, language, options, *found.group("text", "path", "kind", "result"))


def commands_of(block):
    """Each command of a `console` block, and the lines below it."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.text, re.M)


def fits(output, shown):
    # A line of only `...` may also stand for no line.
    pattern = re.sub(r"^\.\.\.\n|\.\.\.", "\0", shown, flags=re.M)
    return re.fullmatch(".*".join(map(re.escape, pattern.split("\0"))), output, re.S) is not None


class Shell:
    """One bash for a whole page, which takes what it started along when it ends."""

    def __init__(self, folder):
        self.status = 0
        self.outputs = harness.new_folder()
        self.count = 0
        settings = {"PATH": f"{PREFIX}/bin:{os.environ['PATH']}", "HOME": self.outputs}
        self.bash = subprocess.Popen(
            ["bash"],
            cwd=folder,
            env=harness.environment(settings),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            start_new_session=True,
        )

    def run(self, command, shown):
        self.count += 1
        output = self.outputs / str(self.count)
        self.bash.stdin.write(
            f"(exit {self.status}); eval {shlex.quote(command)}"
            f" >>{shlex.quote(str(output))} 2>&1 </dev/null; echo $?\n"
        )
        self.bash.stdin.flush()
        if not select.select([self.bash.stdout], [], [], PATIENCE)[0]:
            raise TimeoutError(f"`{command}` does not end, and has printed: {output.read_text()}")
        self.status = int(self.bash.stdout.readline())
        deadline = time.monotonic() + (PATIENCE if command.endswith("&") else 0)
        while not fits(output.read_text(), shown) and time.monotonic() < deadline:
            time.sleep(0.05)
        return output.read_text()

    def close(self):
        os.killpg(self.bash.pid, signal.SIGKILL)
        self.bash.communicate()


class PageTest(harness.FolderTest):
    def check_page(self, page, drivers=(DAWNC,)):
        shell = Shell(self.folder)
        self.addCleanup(shell.close)
        for block in blocks_of(page):
            with self.subTest(line=block.line):
                self.assertNotIn(block.language, ["output", "error"], "it follows no program")
                if block.path:
                    self.write(block.path, block.text)
                if block.language == "console":
                    self.check_commands(block, shell)
                elif "from" in block.options:
                    self.check_excerpt(block)
                elif block.language == "dawn" and (block.kind or not block.path):
                    for driver in [DAWN] if "jvm" in block.options else drivers:
                        self.check_program(block, driver)

    def check_commands(self, block, shell):
        self.assertTrue(block.text.startswith("$ "))
        commands = commands_of(block)
        for (command, shown), (following, _) in zip(commands, [*commands[1:], ("", "")]):
            output = shell.run(command, shown)
            if not fits(output, shown):
                self.assertEqual(output, shown, command)
            if following != "echo $?":
                self.assertEqual(shell.status, 0, command)

    def check_excerpt(self, block):
        source = (PREFIX / "share/dawn" / block.options["from"]).read_text()
        self.assertIn(" ".join(block.text.split()), " ".join(source.split()))

    def check_program(self, block, driver):
        self.assertLessEqual(set(block.options), {"edition", "jvm", "exit"})
        path = block.path or "example.dawn"
        self.write(path, block.text)
        flags = ["--edition", block.options["edition"]] if "edition" in block.options else []

        def do(verb):
            return self.run_here(driver, verb, *flags, path)

        if block.kind == "error":
            refusal = do("check")
            self.assertEqual(refusal.status, 1, refusal.err)
            self.assertIn("error[E", block.result)
            printed = [line.strip() for line in refusal.err.splitlines()]
            for line in block.result.splitlines():
                self.assertIn(line.strip(), printed, refusal.err)
        elif "exit" in block.options:
            ended = do("run")
            self.assertEqual(ended.out + ended.err, block.result)
            self.assertEqual(ended.status, int(block.options["exit"]))
        elif block.kind == "output":
            self.assert_prints(do("run"), block.result)
        else:
            self.assert_prints(do("check"), "ok\n")
        if block.kind != "error" and re.search(r"^test ", block.text, re.M):
            tested = do("test")
            self.assertEqual(tested.status, 0, tested.out + tested.err)
        if not block.path:
            (self.folder / path).unlink()
