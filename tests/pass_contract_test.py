"""What every pass promises: docs/internals/architecture.md, "The pass contract"."""

import importlib
import shutil
import sys

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, JVM_PASSES, PASSES, PREFIX, STD

MAGIC = b"DAWNIR\r\n"
PROGRAM = """use std/map
type Point = { x: Int, y: Float } derive Show
pub fn main() -> Unit !io = println("${map.from([("a", Point { x: 1, y: 0.5 })])}")
"""


def executable(name):
    return PREFIX / "libexec/dawn" / name


def messages(stream):
    """Splits a stream as stream.proto describes it."""
    at = len(MAGIC)
    while at < len(stream):
        size = shift = 0
        while shift == 0 or stream[at - 1] >= 0x80:
            size |= (stream[at] & 0x7F) << shift
            shift += 7
            at += 1
        yield stream[at : at + size]
        at += size


class PassContract(harness.FolderTest):
    passes = PASSES
    driver = DAWNC

    def run_pass(self, name, stdin):
        takes_std = name in PASSES[PASSES.index("check") : PASSES.index("link") + 1]
        arguments = ["a.dawn"] if name == "load" else ["--dep", STD] if takes_std else []
        return self.run_here(executable(name), *arguments, stdin=stdin)

    def chain(self, program):
        self.write("a.dawn", program)
        results = {}
        stream = b""
        for name in self.passes:
            results[name] = self.run_pass(name, stream)
            stream = results[name].stdout
        return results

    def test_help_says_what_it_requires_and_guarantees(self):
        for name in self.passes:
            text = self.run_here(executable(name), "--help").out
            self.assertIn("Guarantees: ", text)
            self.assertEqual("Requires: " in text, name != "load")

    def test_is_static(self):
        for name in self.passes:
            self.assertNotIn(" INTERP ", self.run_here("readelf", "-l", executable(name)).out)
        self.assertIn(" INTERP ", self.run_here("readelf", "-l", "/bin/sh").out)

    def test_output_depends_only_on_input(self):
        first = self.chain(PROGRAM)
        self.assertEqual({result.status for result in first.values()}, {0})
        self.folder = harness.new_folder()
        self.assertEqual(self.chain(PROGRAM), first)

    def test_the_driver_gives_the_same_bytes(self):
        last = self.passes[-2]
        by_hand = self.chain(PROGRAM)[last].stdout
        driven = self.run_here(self.driver, "build", "--stop-after", last, "-o", "-", "a.dawn")
        self.assertEqual(driven.stdout, by_hand)

    def test_errors_travel_to_the_end_as_data(self):
        results = self.chain("fn f() -> Int = true\n")
        self.assertEqual(
            [result.status for result in results.values()], [0, 0] + [1] * (len(self.passes) - 2)
        )
        self.assertEqual({result.err for result in results.values()}, {""})
        verdict = self.run_here(DAWN_IR, "verify", "-", stdin=results[self.passes[-1]].stdout)
        self.assert_fails(verdict, 1, "error[E0301]")

    def test_bad_input_exits_2(self):
        results = self.chain(PROGRAM)
        for before, name in zip(self.passes, self.passes[1:]):
            good = results[before].stdout
            for stream, message in [
                (b"", "empty"),
                (b"fn main", "not Dawn IR"),
                (good[: len(good) // 2], "cut short"),
                (good[:-3], "cut short"),
                (results["parse" if name == "parse" else "load"].stdout, "it needs the output of"),
            ]:
                with self.subTest(name=name, message=message):
                    result = self.run_pass(name, stream)
                    self.assertEqual(result.status, 2)
                    self.assertRegex(result.err, f"^{name}: .*{message}")

    def installed_schema(self, name):
        share = PREFIX / "share/dawn"
        protos = sorted(path.relative_to(share) for path in share.glob("ir-schema/*.proto"))
        # A copy of protoc has no include folder, like one without libprotobuf-dev.
        protoc = shutil.copy(shutil.which("protoc"), self.folder)
        self.assert_prints(
            harness.run(protoc, f"--python_out={self.folder}", *protos, cwd=share), ""
        )
        sys.path.append(str(self.folder))
        return importlib.import_module(f"ir_schema.{name}_pb2")

    def test_the_installed_protos_state_the_grammar(self):
        options = self.installed_schema("options")

        def rule(enum, name):
            return enum.DESCRIPTOR.values_by_name[name].GetOptions().Extensions[options.rule]

        attempt = rule(self.installed_schema("core").Op, "OP_TRY")
        self.assertEqual(
            (attempt.subject, attempt.is_terminator, attempt.removed_by),
            (options.SUBJECT_FUNCTION, True, "unwind"),
        )
        use = rule(self.installed_schema("syntax").SyntaxKind, "SYNTAX_KIND_USE")
        self.assertEqual([child.maybe[0] for child in use.children], ["name", "use_items"])

    def test_the_installed_protos_read_every_stream(self):
        record = self.installed_schema("stream").Record
        for name, result in self.chain(PROGRAM).items():
            records = [record.FromString(message) for message in messages(result.stdout)]
            self.assertEqual(
                records[0].header.guarantees, self.passes[: self.passes.index(name) + 1]
            )
            self.assertEqual(records[-1].WhichOneof("content"), "end")
        self.assertRegex(records[1].file.name, r"\.(c|class)$")


class JvmPassContract(PassContract):
    passes = JVM_PASSES
    driver = DAWN


if __name__ == "__main__":
    harness.main()
