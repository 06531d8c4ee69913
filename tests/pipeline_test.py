"""The open pipeline: its script, other people's passes, Core as text, and kept IR."""

import os
import re
import shutil

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, PASSES, PREFIX, ROOT

PROGRAM = """fn double(n: Int) -> Int = n * 2
pub fn main() -> Unit !io = {
  let total = double(len(args()) + 20)
  println("total ${total}")
}
"""
AFTER_LINK = PASSES[PASSES.index("link") + 1]
AWKWARD = '-it\'s $HOME `a` "b" *\\ 茶'


class Pipeline(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("a.dawn", PROGRAM)

    def ir(self, *arguments, **options):
        return self.run_here(DAWN_IR, *arguments, **options)

    def editing_pass(self, name, expression):
        self.write_tool(name, f"'{DAWN_IR}' print - | sed '{expression}' | '{DAWN_IR}' parse -")

    def stop_after(self, name, target="a.dawn", *flags):
        self.assert_prints(
            self.dawnc("build", *flags, "--stop-after", name, "-o", "a.ir", target), ""
        )


class Scripts(Pipeline):
    def assert_same_bytes(self, driver, target, output, *flags, env=None):
        command = [
            driver,
            "build",
            *flags,
            f"./{AWKWARD}/{target}",
            "-o",
            f"{AWKWARD}/new/{output}",
        ]
        printed = self.run_here(*command, "--print-pipeline", env=env)
        path = self.folder / AWKWARD / "new" / output
        self.assertEqual((printed.status, printed.err, path.exists()), (0, "", False))
        self.assert_prints(self.run_here("dash", "-c", printed.out), "")
        scripted = path.read_bytes()
        path.unlink()
        self.assert_prints(self.run_here(*command, env=env), "")
        self.assertTrue(scripted == path.read_bytes(), command)

    def test_each_emitter(self):
        self.write(f"{AWKWARD}/a.dawn", PROGRAM)
        self.assert_same_bytes(DAWNC, "a.dawn", "native")
        self.assert_same_bytes(DAWNC, "a.dawn", "debug", "-g", "-O0")
        self.assert_same_bytes(DAWNC, "a.dawn", "other", "-O1", env={"CC": "cc -DUNUSED"})
        self.assert_same_bytes(DAWNC, "a.dawn", "a.wasm", "--target", "wasm")
        self.assert_same_bytes(DAWNC, "a.dawn", "a.ir", "--stop-after", "link")
        self.assert_same_bytes(DAWN, "a.dawn", "a.jar")
        kernel = re.search(r"```dawn\n(.*?)```", (ROOT / "docs/guide/gpu.md").read_text(), re.S)[1]
        self.write(f"{AWKWARD}/k.dawn", kernel)
        self.assert_same_bytes(
            DAWNC, "k.dawn", "k.tilebc", "--target", "tile", "--kernel", "k.kernel"
        )

    def test_java_stubs_and_many_units(self):
        source = 'use java "java.lang.Math"\npub fn main() -> Unit !io = println("${Math.abs(-1)}")'
        self.write(f"{AWKWARD}/j.dawn", source)
        self.assert_same_bytes(DAWN, "j.dawn", "j.jar")
        page = (ROOT / "docs/guide/c.md").read_text()
        for name, text in re.findall(r"`(\S+)`:\n\n```\w+\n(.*?)```", page, re.S):
            self.write(f"{AWKWARD}/c/{name}", text)
        self.assert_same_bytes(DAWNC, "c", "stubs")
        shutil.copytree(ROOT / "examples/projects/gpu_kernels", self.folder / AWKWARD / "large")
        self.assert_same_bytes(DAWNC, "large", "large", "-O0")

    def test_the_script_reports_errors_and_keeps_the_old_output(self):
        self.write("b.dawn", "pub fn main() -> Unit !io = oops")
        old = self.write("b", "old")
        script = self.dawnc("build", "--print-pipeline", "b.dawn").out
        self.assert_fails(self.run_here("sh", "-c", script), 1, "--> b.dawn:1:29")
        self.assertEqual(old.read_text(), "old")


class UsersPasses(Pipeline):
    def test_the_python_example(self):
        env = {"PATH": f"/usr/bin:{os.environ['PATH']}", "DAWN_PREFIX": PREFIX}
        flag = f"--insert-after=link={ROOT}/examples/passes/trace_calls.py"
        for drive in [self.dawnc, self.dawn]:
            result = drive("run", flag, "a.dawn", env=env)
            self.assertEqual(result, harness.Result(0, b"total 40\n", b"a.main\na.double\n"))
        self.write("a.dawn", "pub fn main() -> Unit !io = oops")
        self.assert_fails(self.dawnc("run", flag, "a.dawn", env=env), 1, "a.dawn:1:29")

    def test_a_pass_need_not_keep_the_summary_true(self):
        """It makes a function raise under a `try`, in a program of several units."""
        steps = "".join(
            f"fn step{i}(n: Int) -> Int = step{i + 1}(n{' * 3 % 7 + 1' * 40})\n" for i in range(150)
        )
        self.write(
            "a.dawn",
            steps + "fn step150(n: Int) -> Int = n\n"
            'fn spare(n: Int) -> Int = if n > 0 { panic("spared") } else { 0 }\n'
            "pub fn main() -> Unit !io = match catch_panic(() => step0(1)) {\n"
            '  Ok(_) -> println("${spare(0)}")\n  Err(_) -> println("caught")\n}\n',
        )
        script = f"""
import sys
sys.path.insert(0, {str(ROOT / "examples/passes")!r})
from trace_calls import *
stream, core = load_schema()
sys.stdout.buffer.write(MAGIC)
units = 0
for message in read_messages(sys.stdin.buffer):
    record = stream.Record.FromString(message)
    units += record.HasField("core")
    if any(function.name == "a.step149" for function in record.core.functions):
        caller = next(f for f in record.core.functions if f.name == "a.step149")
        caller.subjects[list(caller.ops).index(core.OP_CALL, len(caller.ops) - 2)] = len(record.core.strings)
        record.core.strings.append("a.spare")
    write_message(record.SerializeToString(), sys.stdout.buffer)
assert units > 1
"""
        self.write_tool(
            "redirect", f"exec /usr/bin/python3 -B '{self.write('redirect.py', script)}'"
        )
        for stage in ["link", "layout", "resumable"]:
            flag = f"--insert-after={stage}=redirect"
            result = self.dawnc("run", "-O0", flag, "a.dawn", env={"DAWN_PREFIX": PREFIX})
            self.assert_prints(result, "caught\n")

    def test_passes_run_in_the_order_given(self):
        self.editing_pass("one", 's/"total "/"sum "/')
        self.editing_pass("two", 's/"sum "/"all "/')
        flags = ["--insert-after", "fold=one", "--insert-after", "fold=two"]
        self.assert_prints(self.dawnc("run", *flags, "a.dawn"), "all 40\n")

    def test_a_failing_pass_is_named(self):
        for body, message in [
            ("echo boom >&2; exit 1", "the pass ./bad exited with 1\nboom"),
            ("exit 1", "the pass ./bad exited with 1"),
            ("kill -KILL $$", "the pass ./bad was stopped"),
            (
                "cat >/dev/null; echo text",
                f"refused after ./bad\n{AFTER_LINK}: the input is not Dawn IR",
            ),
        ]:
            self.write_tool("bad", body)
            self.assert_fails(self.dawnc("run", "--insert-after", "link=bad", "a.dawn"), 1, message)
        self.assert_fails(
            self.dawnc("run", "--insert-after", "link=none", "a.dawn"), 2, "no executable"
        )
        self.assert_fails(
            self.dawnc("run", "--insert-after", "lnk=bad", "a.dawn"), 2, "names no pass"
        )
        self.assert_fails(self.dawnc("run", "--insert-after", "bad", "a.dawn"), 2, "PASS=PATH")

    def test_a_pass_that_forwards_errors_may_also_talk(self):
        self.write("a.dawn", "pub fn main() -> Unit !io = oops")
        self.write_tool("loud", "cat; echo passing through >&2; exit 1")
        result = self.dawnc("run", "--insert-after", "link=loud", "a.dawn")
        self.assert_fails(result, 1, "passing through\nerror[")
        self.assertNotIn("exited with", result.err)

    def test_bad_ir_is_traced_to_a_users_pass_past_a_dump(self):
        self.write_tool("skips", f"exec '{PREFIX}/libexec/dawn/{AFTER_LINK}'")
        flags = ["--insert-after=link=skips", "--dump-after=link"]
        self.assert_fails(self.dawnc("run", *flags, "a.dawn"), 1, "refused after ./skips")

    def test_another_emitter_gets_shapes(self):
        plan = ["build", "--print-pipeline", "a.dawn", "-o", "b"]
        self.assertIn("/represent", self.dawnc(*plan).out)
        self.assertNotIn("/represent", self.dawnc(*plan, "--emitter", "cat").out)

    def test_another_emitter(self):
        passes = PREFIX / "libexec/dawn"
        self.write_tool("same", f"echo emitting >&2; exec '{passes}/emit-c' \"$@\"")
        result = self.dawnc("run", "--emitter", "same", "a.dawn")
        self.assertEqual(result, harness.Result(0, b"total 40\n", b"emitting\n"))
        self.write_tool("classes", f"exec '{passes}/emit-jvm'")
        self.assert_prints(self.dawn("build", "--emitter", "classes", "a.dawn", "-o", "out"), "")
        self.assertTrue((self.folder / "out/dawn/Main.class").exists())
        self.write_tool(
            "wasm", f"exec '{passes}/emit-wasm' --runtime '{PREFIX}/share/dawn/runtime-c'"
        )
        script = self.dawnc(
            "build", "--emitter", "wasm", "--print-pipeline", "a.dawn", "-o", "b"
        ).out
        self.assert_prints(self.run_here("sh", "-c", script), "")
        self.assert_prints(self.dawnc("build", "--emitter", "wasm", "a.dawn"), "")
        self.assertEqual({(self.folder / name).read_bytes()[:4] for name in "ab"}, {b"\0asm"})
        self.assert_fails(self.dawnc("build", "--emitter", "cat", "a.dawn"), 2, "an emitter writes")

    def test_the_list_of_passes(self):
        listed = self.dawnc("passes").out
        self.assertIn("\nown\n  requires    Core after `unwind`\n  guarantees  Core: every", listed)
        self.assertLessEqual(set(PASSES), set(re.findall(r"^[a-z-]+", listed, re.M)))


class Bisect(Pipeline):
    def blame(self, after, *flags):
        result = self.ir("bisect", *flags, f"--insert-after={after}=bad", "a.dawn", "--", "x")
        self.assertEqual(result.status, 1, result.err)
        self.assertIn(f"the first wrong pass is `./bad`, after `{after}`: ", result.out)
        return result.out

    def test_sound_passes(self):
        for flags in [[], ["--jvm"]]:
            result = self.ir("bisect", *flags, "--insert-after=link=cat", "a.dawn")
            self.assertEqual((result.status, result.out[:3], result.err), (0, "ok:", ""))

    def test_the_evaluator_alone_says_that_it_is_stuck(self):
        self.write("a.dawn", 'pub fn main() -> Unit !io = panic("fatal: only words")')
        result = self.ir("bisect", "a.dawn")
        self.assertEqual((result.status, result.out[:3], result.err), (0, "ok:", ""))
        self.write("a.dawn", harness.ENDLESS_RECURSION)
        self.assert_fails(self.ir("bisect", "a.dawn"), 1, "cannot run this program: stack overflow")

    def test_a_pass_that_changes_the_output(self):
        self.editing_pass("bad", "s/int_multiply/int_add/")
        self.assertIn('before: "total 42\\n"\n  after:  "total 23\\n"', self.blame("loops"))
        self.write_tool("bad", "sed s/'total '/'TOTAL '/")
        for after in ["parse", "traits", "emit-c"]:
            self.assertIn('"TOTAL 42', self.blame(after))

    def test_a_pass_that_breaks_the_verifier_or_never_ends(self):
        self.write_tool("bad", "sed s/int_multiply/int_multipla/")
        self.assertIn("damaged", self.blame("layout"))
        self.editing_pass(
            "bad", "/fn a.double/a\\  jump -> again\\nagain:\\n  jump -> again\\nrest:"
        )
        self.assertIn("does not end", self.blame("link"))


class BuildSystems(Pipeline):
    def test_packages_are_compiled_apart_and_then_emitted(self):
        self.write("one.txt", 'pub fn one() -> Int = 1\ntest "is one" { assert one() == 1 }')
        self.write("m.txt", 'use lib/x\npub fn main() -> Unit !io = println("${x.one()}")')
        self.assert_prints(self.ir("compile", "--package=lib", "x=one.txt", "-o", "lib.ir"), "")
        program = ["compile", "--entry=m", "m=m.txt", "--dep=lib.ir", "-o", "m.ir"]
        self.assert_fails(self.ir(*program), 1, "there is no module `lib/x`")
        self.assert_prints(self.ir(*program, "--import=lib.ir"), "")
        for arguments, wanted in [
            (["--dep=lib.ir", "m.ir"], "1\n"),
            (["--tests", "-O0", "lib.ir"], "PASS  one.txt: is one\n1 passed, 0 failed\n"),
        ]:
            self.assert_prints(self.ir("emit", "--target=jvm", *arguments, "-o", "a.jar"), "")
            self.assert_prints(self.run_here(*harness.JAVA, "-jar", "a.jar"), wanted)
        for words, message in [
            ("emit lib.ir -o a.c", "`--target` takes"),
            ("emit --target=c lib.ir", "it needs `-o FILE`"),
            ("emit --target=c lib.ir -o lib.ir", "would replace the input"),
            ("emit --target=c m.txt -o a.c", "not Dawn IR"),
            ("emit --target=tile lib.ir -o a.c", "go together"),
            ("compile m=m.txt -o m.txt", "would replace the input"),
            ("compile m.txt -o m.ir", "PATH=FILE"),
        ]:
            self.assert_fails(self.ir(*words.split()), 2, message)


class Text(Pipeline):
    def test_names_and_positions_at_every_stage(self):
        for name, wanted in [
            ("parse", 'binding_pattern "total"  @3:7'),
            ("check", "let : Unit  @3"),
            ("match", 'fn a.double(%n.0: int) -> int  @"a.dawn":1:4'),
            ("own", "%total."),
        ]:
            self.stop_after(name, "a.dawn", "-O0")
            self.assertIn(wanted, self.ir("print", "a.ir").out)

    def test_every_corpus_program_runs_after_a_trip_through_text(self):
        stages = PASSES[PASSES.index("match") : -1]
        cases = harness.Case.all_under(ROOT / "corpora/language")
        for number, case in enumerate(
            one for one in cases if not one.directives.keys() - {"edition"}
        ):
            with self.subTest(case.name):
                self.stop_after(stages[number % len(stages)], case.copy(), *case.flags())
                parsed = self.ir("parse", "-", stdin=self.ir("print", "a.ir").stdout)
                self.assertEqual(parsed.err, "")
                self.write("b.ir", parsed.stdout)
                self.assertEqual(self.ir("run", "b.ir"), self.ir("run", "a.ir"))
                again = self.ir("parse", "-", stdin=self.ir("print", "b.ir").stdout)
                self.assertEqual(
                    self.ir("print", "-", stdin=again.stdout), self.ir("print", "b.ir")
                )

    def test_the_text_in_the_docs(self):
        text = re.search(
            r"```text\n(# Core.*?)```", (ROOT / "docs/guide/passes.md").read_text(), re.S
        )[1]
        self.write("a.txt", "\ufeff" + text.replace("\n", "\r\n"))
        self.assert_prints(self.ir("parse", "a.txt", "-o", "a.ir"), "")
        self.assert_prints(self.ir("run", "a.ir"), "tick\ntick\ntick\n")

    def test_bad_text(self):
        start = "main fn f() -> int\n"
        for text, message in [
            ("# Typed after load parse check", "a.txt:1: only Core's text"),
            (start + "  return (%x)", "a.txt:2: `%x` is not defined"),
            (start + "  jump -> far", "a.txt:2: `far` is not defined"),
            (start + "  %x: long = constant 1", "a.txt:2: `long` is no layout"),
            (
                start + "  %x: ref = constant Some(1)",
                "a.txt:2: no line above defines the shape `Some`",
            ),
            (start + "  %x: int = primitive add", "a.txt:2: `add` is no primitive"),
            (start + "  %x: float = constant 1\n  return (%x)", "a.txt: invalid Core in f"),
            (start, "a.txt:1: a block of this function is empty"),
        ]:
            self.assert_fails(self.ir("parse", self.write("a.txt", text).name), 2, message)

    def test_graphs(self):
        self.stop_after("link", self.write(AWKWARD[1:] + ".dawn", PROGRAM))
        for arguments, wanted in [
            ([], ".double"),
            (["--all"], "std:"),
            (["double"], "int_multiply"),
        ]:
            drawn = self.run_here("dot", "-Tsvg", stdin=self.ir("graph", "a.ir", *arguments).stdout)
            self.assertEqual((drawn.status, drawn.err), (0, ""))
            self.assertIn(wanted, drawn.out)
        self.assert_fails(self.ir("graph", "a.ir", "doubel"), 2, "did you mean `double`?")

    def test_split_numbers_a_linked_program_by_its_units(self):
        self.stop_after("optimize")
        names = "0000-header.pb\n0000-summary.pb\n0001-core.pb\n"
        self.assert_prints(self.ir("split", "a.ir", "-o", "parts"), names)

    def test_split(self):
        self.stop_after("match")
        names = ["0000-header.pb", "0001-interface.pb", "0002-core.pb"]
        self.assert_prints(self.ir("split", "a.ir", "-o", "parts"), "\n".join(names) + "\n")
        protoc = ["protoc", "--decode=dawn.proto.Record", "ir-schema/stream.proto"]
        for name, wanted in zip(names, ['language: "Core"', '"a.double"', "ops: OP_RETURN"]):
            message = (self.folder / "parts" / name).read_bytes()
            self.assertIn(
                wanted, harness.run(*protoc, cwd=PREFIX / "share/dawn", stdin=message).out
            )


class KeptFiles(Pipeline):
    """The samples are never written again: a new format version adds a folder."""

    def test_each_sample_opens_whole(self):
        samples = sorted((ROOT / "tests/kept_ir").glob("*/*.ir"))
        self.assertGreaterEqual(len(samples), 6)
        for path in samples:
            self.assert_prints(self.ir("verify", path), "ok\n")
            self.assertIn("kept for later", self.ir("print", path).out)

    def test_a_sample_that_holds_all_it_needs_goes_on(self):
        for folder in (ROOT / "tests/kept_ir").iterdir():
            self.assert_prints(self.ir("run", folder / "link.ir"), "kept for later: 12\n")
            for name in ["load", "parse"]:
                data = (folder / f"{name}.ir").read_bytes()
                for step in PASSES[PASSES.index(name) + 1 : PASSES.index("link")]:
                    flags = ["--dep", harness.STD] * (step != "parse")
                    data = self.run_here(PREFIX / "libexec/dawn" / step, *flags, stdin=data).stdout
                self.assert_prints(self.ir("run", "-", stdin=data), "kept for later: 12\n")

    def test_format_1_gains_the_facts_that_its_names_spelt(self):
        text = self.ir("print", ROOT / "tests/kept_ir/v1/control_own.ir").out
        self.assertRegex(text, r"fn control.size\(borrowed .*\n  from control size\n")
        self.assertIn("  from std:internal/control install std lambda adapter clone\n", text)
        self.assertIn("  from control walk twin\n", text)
        self.assertIn("= undefined", text)
        self.assertNotIn("filler", text)

    def test_a_sample_from_late_in_the_line_goes_on(self):
        for path in sorted((ROOT / "tests/kept_ir").glob("*/control_*.ir")):
            stage = path.stem.removeprefix("control_")
            line = harness.line_to("emit-jvm" if stage == "split" else "emit-c")
            data = path.read_bytes()
            for step in line[line.index(stage) + 1 :]:
                # The evaluator cannot run what `represent` writes.
                if step != "emit-c":
                    self.assert_prints(self.ir("run", "-", stdin=data), "kept for later: 12\n")
                result = self.run_here(PREFIX / "libexec/dawn" / step, stdin=data)
                self.assertEqual((result.status, result.err), (0, ""))
                data = result.stdout
            self.assertIn("-summary.pb\n", self.ir("split", path, "-o", path.stem).out)
            self.assertIn("control.walk", self.ir("graph", path).out)

    def test_a_sample_that_calls_a_stub_goes_on(self):
        """It prints `last("kept for later", 9) ++ "."`."""
        stub = """#include "dawn_ffi.h"
dawn_str* DAWN_EXTERN(last)(dawn_str* text, int64_t count) {
  return dawn_ffi_str_copy(dawn_ffi_str_data(text) + dawn_ffi_str_len(text) - count, count);
}"""
        runtime = PREFIX / "share/dawn/runtime-c"
        data = (ROOT / "tests/kept_ir/v1/stub_link.ir").read_bytes()
        for step in PASSES[PASSES.index("link") + 1 :]:
            data = self.run_here(PREFIX / "libexec/dawn" / step, stdin=data).stdout
        self.ir("extract", "-", "--into", "units", stdin=data)
        sources = [
            *self.folder.glob("units/*.c"),
            runtime / "runtime.c",
            self.write("stub.c", stub),
        ]
        self.assert_prints(
            self.run_here("cc", "-w", "-I", runtime, *sources, "-lm", "-pthread"), ""
        )
        self.assert_prints(self.run_here("./a.out"), "for later.\n")

    def test_a_newer_or_damaged_file(self):
        data = (ROOT / "tests/kept_ir/v1/link.ir").read_bytes()
        newer = data.replace(b"\x08\x01\x12\x04Core", b"\x08\x63\x12\x04Core")
        self.assert_fails(self.ir("print", "-", stdin=newer), 2, "format version 99")
        self.assert_fails(self.ir("print", "-", stdin=data[:-40]), 2, "cut short")


if __name__ == "__main__":
    harness.main()
