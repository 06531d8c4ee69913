"""Runs one pass on a few files, after the passes that it needs."""

import functools
import re
import shlex

from tests import harness
from tests.harness import DAWN_IR, PREFIX, STD
from tests.snapshots.case_file import BadCase

PASS_FOLDER = PREFIX / "libexec/dawn"


@functools.cache
def _help_of(name):
    return harness.run(PASS_FOLDER / name, "--help", cwd=PREFIX).out


def _needed_by(name):
    """The passes that must run before `name`. Each pass's `--help` names the last of them."""
    required = re.search(r"^Requires: +\w+ after `([\w-]+)`", _help_of(name), re.M)
    return [*_needed_by(required[1]), required[1]] if required else []


@functools.cache
def _run_pass(name, flags, stream, folder):
    takes_std = name != "load" and "--dep FILE" in _help_of(name)
    arguments = [flag.replace("PREFIX", str(PREFIX)) for flag in flags]
    arguments += ["--dep", STD] if takes_std else []
    return harness.run(PASS_FOLDER / name, *arguments, cwd=folder, stdin=stream)


@functools.cache
def _folder_with(files):
    folder = harness.new_folder()
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


class Trial:
    """`before` is the stream that the pass read, if any, and `result` is how the pass ended."""

    def __init__(self, name, files, settings):
        self.name = name
        self.folder = _folder_with(tuple(files.items()))
        self._files = files
        self._flags = {words[0]: words[1:] for words in map(shlex.split, settings.all("with"))}
        self._flags[name] = shlex.split(" ".join(settings.all("flags")))
        self.before = None
        self.result = self._run()

    def tool(self, *arguments, stream=b""):
        return harness.run(DAWN_IR, *arguments, cwd=self.folder, stdin=stream)

    def errors(self):
        """Diagnostics are records in the stream. Any other failure is on stderr."""
        return self.result.err or self.tool("verify", "-", stream=self.result.stdout).err

    def _earlier_passes(self):
        passes = _needed_by(self.name)
        for optional in self._flags.keys() - {*passes, self.name}:
            passes.insert(len(_needed_by(optional)), optional)
        return passes

    def _run(self):
        passes = self._earlier_passes()
        if "input.core" in self._files:
            text = self._files["input.core"]
            if not text.startswith("# Core after "):
                text = f"# Core after {' '.join(passes)}\n{text}"
            last = text.partition("\n")[0].split()[-1]
            parsed = self.tool("parse", "-", stream=text.encode())
            if last == self.name:
                # The text poses as this pass's output, so only the verifier has a say.
                self.before = parsed.stdout or None
                return parsed
            if parsed.status != 0:
                raise BadCase(f"input.core is refused:\n{parsed.err}")
            self.before = parsed.stdout
            passes = passes[passes.index(last) + 1 :]
        for earlier in passes:
            self.result = self._step(earlier)
            if self.result.status != 0:
                raise BadCase(f"`{earlier}` fails first:\n{self.errors()}")
            self.before = self.result.stdout
        return self._step(self.name)

    def _step(self, name):
        flags = self._flags.get(name, [])
        if name == "load" and not flags:
            flags = ["main.dawn" if "main.dawn" in self._files else "."]
        return _run_pass(name, tuple(flags), self.before or b"", self.folder)
