"""Runs one pass on a few files, after the passes that it needs, and checks what is claimed of it."""

import functools
import runpy
import shlex

from tests import harness
from tests.harness import DAWN_IR, PREFIX, ROOT, STD
from tests.snapshots.artifacts import (
    QUICK_JVM,
    artifact_text,
    java_index_text,
    output_of,
    partition_text,
)
from tests.snapshots.case_file import BadCase
from tests.snapshots.excerpt import excerpt, without_numbering

PASS_FOLDER = PREFIX / "libexec/dawn"
PIPELINE = runpy.run_path(str(ROOT / "ir-schema/pipeline.bzl"))["PIPELINE"]


@functools.cache
def _takes_std(name):
    usage = harness.run(PASS_FOLDER / name, "--help", cwd=PREFIX).out
    return name != "load" and "--dep FILE" in usage


@functools.cache
def _run_pass(name, flags, stream, folder):
    arguments = [flag.replace("PREFIX", str(PREFIX)) for flag in flags]
    arguments += ["--dep", STD] if _takes_std(name) else []
    return harness.run(PASS_FOLDER / name, *arguments, cwd=folder, stdin=stream)


@functools.cache
def _folder_with(files):
    folder = harness.new_folder()
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    if java := [name for name, _ in files if name.endswith(".java")]:
        output_of("javac", *QUICK_JVM, "--release", "17", "-d", "classes", *java, cwd=folder)
    return folder


class Trial:
    def __init__(self, name, files, settings):
        self.name = name
        self.files = files
        self._settings = settings
        self._folder = _folder_with(tuple(files.items()))
        self._flags = {words[0]: words[1:] for words in map(shlex.split, settings.all("with"))}
        self._flags[name] = shlex.split(" ".join(settings.all("flags")))
        self._input = b""
        self._result = self._run()

    def before(self):
        return self._text_of(self._input) if self._input else ""

    def after(self, must_change):
        """The claims hold against the pass's input, so no refresh can bless their failure."""
        if self._result.status != 0:
            raise BadCase(f"only a `fail_` case may fail:\n{self._errors(self._result)}")
        before, after = self.before(), self._text_of(self._result.stdout)
        is_changed = without_numbering(before) != without_numbering(after)
        claims = {
            "`show:` names something": after != "",
            "the pass changes it": is_changed or not must_change,
            "the pass leaves it as it is": not is_changed or must_change,
        }
        for text in self._settings.all("adds"):
            claims[f"adds: {text}"] = after.count(text) > before.count(text)
        for text in self._settings.all("removes"):
            claims[f"removes: {text}"] = text in before and text not in after
        for text in self._settings.all("keeps"):
            claims[f"keeps: {text}"] = text in before and text in after
        if false := [claim for claim, holds in claims.items() if not holds]:
            raise BadCase(
                f"of `{self.name}`, not true: {false}\n--- before\n{before}--- after\n{after}"
            )
        return after

    def refusal(self):
        if self._result.status not in (1, 2):
            raise BadCase(f"it must be refused, but the exit status is {self._result.status}")
        errors, wanted = self._errors(self._result), self._settings.all("says")
        if not wanted or not all(text in errors for text in wanted):
            raise BadCase(f"it needs a `says:`, and each of {wanted} must be in\n{errors}")
        return errors

    def prints(self):
        ran = self._tool("run", "-", stream=self._result.stdout)
        return ran.out + ran.err

    def _tool(self, *arguments, stream):
        return harness.run(DAWN_IR, *arguments, cwd=self._folder, stdin=stream)

    def _errors(self, result):
        """Diagnostics are records in the stream. Any other failure is on stderr."""
        return result.err or self._tool("verify", "-", stream=result.stdout).err

    def _text_of(self, stream):
        if self.name == "java-index":
            return java_index_text(stream)
        if self.name == "partition" and stream is not self._input:
            return partition_text(stream)
        printed = output_of(DAWN_IR, "print", "-", cwd=self._folder, stdin=stream)
        if not printed.startswith("# Artifact"):
            return excerpt(printed, self._settings)
        folder = harness.new_folder()
        names = output_of(DAWN_IR, "extract", "-", "--into", ".", cwd=folder, stdin=stream)
        return artifact_text([folder / name for name in names.splitlines()], self._settings)

    def _wanted(self, passes):
        return [name for name in passes if name in self._flags or not PIPELINE[name]["optional"]]

    def _run(self):
        place = "link" if self.name == "partition" else self.name
        passes = harness.line_to(place)[:-1] if place in PIPELINE else []
        if strays := self._flags.keys() - {*passes, self.name}:
            raise BadCase(f"`with:` takes a pass before `{self.name}`, and not {sorted(strays)}")
        if "input.core" in self.files:
            text = self.files["input.core"]
            if not text.startswith("# Core after "):
                text = f"# Core after {' '.join(self._wanted(passes))}\n{text}"
            last = text.partition("\n")[0].split()[-1]
            parsed = self._tool("parse", "-", stream=text.encode())
            self._input = parsed.stdout
            if last == self.name:
                # The text poses as this pass's output, so only the verifier has a say.
                return parsed
            if parsed.status != 0:
                raise BadCase(f"input.core is refused:\n{parsed.err}")
            passes = passes[passes.index(last) + 1 :]
        for earlier in self._wanted(passes):
            result = self._step(earlier)
            if result.status != 0:
                raise BadCase(f"`{earlier}` fails first:\n{self._errors(result)}")
            self._input = result.stdout
        return self._step(self.name)

    def _step(self, name):
        flags = self._flags.get(name, [])
        if name == "load":
            target = "main.dawn" if "main.dawn" in self.files else "."
            flags = ["--shipped", "PREFIX/share/dawn/packages", *flags, target]
        return _run_pass(name, tuple(flags), self._input, self._folder)
