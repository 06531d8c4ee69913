"""dawnc's commands, arguments and exit codes (spec 12.1)."""

import contextlib
import os
import shutil
import subprocess

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, HELLO, PREFIX

COMMANDS = "new check run build test fmt doc explain lsp add cache version passes".split()
ECHO = 'pub fn main() -> Unit !io = println("${args()}")\n'
BROKEN = 'pub fn main() -> Unit !io = println(1 + "a")\n'
TESTS = """fn double(n: Int) -> Int = n * 2
test "doubles" { assert double(2) == 4 }
test "is wrong" { assert double(2) == 5 }
test "panics" { panic("boom") }
test "comes last" { assert true }
"""


class Usage(harness.FolderTest):
    def test_version_and_help(self):
        self.assertRegex(self.dawnc("version").out, r"^dawnc \d+\.\d+\.\d+ \(native\)\n$")
        for command in ["check", "run", "build", "emitc", "test"]:
            self.assertIn(f"  {command} ", self.dawnc("--help").out)
            self.assertIn("--edition", self.dawnc(command, "--help").out)

    def test_misuse_exits_2_and_writes_nothing(self):
        self.write("a.dawn", HELLO)
        for words, message in [
            ("", "usage: dawnc"),
            ("biuld a.dawn", "did you mean `build`?"),
            ("check", "start a project with `dawnc new NAME`"),
            ("build", "start a project with `dawnc new NAME`"),
            ("new", "usage: dawnc new"),
            ("build a.dawn a.dawn", "usage: dawnc build"),
            ("emitc a.dawn a.dawn", "usage: dawnc emitc"),
            ("test --stdlib a.dawn", "usage: dawnc test"),
            ("build -O3 a.dawn", "unknown optimization level"),
            ("build a.dawn -o", "`-o` needs a value"),
            ("build a.dawn -o a.dawn", "could replace a source file"),
            ("run -o x a.dawn", "only with `--stop-after`"),
            ("check --closure a.dawn", "unknown option `--closure`"),
            ("check --edition 1 a.dawn", "unknown edition `1`"),
            ("check a.dawn b.dawn", "there is no file or folder b.dawn"),
            ("check .", "it has no folder ./src"),
            ("check --std . a.dawn", "is not a standard library"),
            ("test --filter ( a.dawn", "not an RE2 pattern"),
        ]:
            with self.subTest(words):
                self.assert_fails(self.dawnc(*words.split()), 2, message)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.dawn"])

    def test_usage_names_the_driver_that_was_run(self):
        for driver in [DAWN, DAWNC]:
            for command in COMMANDS:
                with self.subTest(command):
                    result = self.run_here(driver, command, "--help")
                    self.assertRegex(result.out, f"^usage: {driver.name} {command}")
            result = self.run_here(driver, "test", "a", "b")
            self.assert_fails(result, 2, f"usage: {driver.name} test ")


class Check(harness.FolderTest):
    def test_reports_every_target(self):
        for name, text in [("good", HELLO), ("bad", BROKEN), ("worse", BROKEN)]:
            self.write(f"{name}.dawn", text)
        self.assert_prints(self.dawnc("check", "good.dawn", "good.dawn"), "ok\n")
        result = self.dawnc("check", "bad.dawn", "good.dawn", "worse.dawn")
        self.assert_fails(result, 1, "--> bad.dawn:1:")
        self.assertIn("--> worse.dawn:1:", result.err)

    def test_a_library_needs_no_main_until_it_runs(self):
        self.write("lib/src/shapes.dawn", "pub fn side() -> Int = 4\n")
        self.assert_prints(self.dawnc("check", "lib"), "ok\n")
        self.assert_fails(self.dawnc("run", "lib"), 1, "there is no `main`")

    def test_a_terminal_is_told_where_the_error_is_explained(self):
        self.write("bad.dawn", BROKEN)
        self.assertNotIn("explain", self.dawnc("check", "bad.dawn").err)
        for driver in [DAWN, DAWNC]:
            screen, terminal = os.openpty()
            subprocess.run(
                [driver, "check", "bad.dawn"],
                cwd=self.folder,
                env={"XDG_CACHE_HOME": str(self.folder)},
                stderr=terminal,
                check=False,
            )
            os.close(terminal)
            shown = b""
            # Linux ends a terminal's output with an error.
            with open(screen, "rb", buffering=0) as lines, contextlib.suppress(OSError):
                while piece := lines.read(4096):
                    shown += piece
            self.assertIn(f"`{driver.name} explain E0301`", shown.decode().splitlines()[-1])

    def test_comptime_fuel(self):
        self.write("a.dawn", "const N: Int = len(range(0, 1000))\n")
        self.assert_prints(self.dawnc("check", "a.dawn"), "ok\n")
        self.assert_fails(self.dawnc("check", "--comptime-fuel", "50", "a.dawn"), 1, "50 steps")


class Run(harness.FolderTest):
    def test_words_after_the_separator_reach_the_program(self):
        self.write("a.dawn", ECHO)
        self.assert_prints(self.dawnc("run", "a.dawn"), "[]\n")
        self.assert_prints(self.dawnc("run", "a.dawn", "--"), "[]\n")
        result = self.dawnc("run", "a.dawn", "--", "", "--", "-o", "--help", "a b")
        self.assert_prints(result, '["", "--", "-o", "--help", "a b"]\n')

    def test_a_word_without_the_separator(self):
        result = self.dawnc("run", "a.dawn", "-O0")
        usage = "error: usage: dawnc run [compiler-options] [<target>] [-- <program-args>...]\n"
        self.assertEqual((result.status, result.out, result.err), (2, "", usage))

    def test_closure_leaves_out_what_the_entry_does_not_import(self):
        self.write("app/src/main.dawn", HELLO)
        self.write("app/src/draft.dawn", "fn f() -> Int = true\n")
        self.assert_fails(self.dawnc("run", "app"), 1, "app/src/draft.dawn:1:")
        self.assert_prints(self.dawnc("run", "--closure", "app"), "hello\n")

    def test_another_std(self):
        shutil.copytree(PREFIX / "share/dawn/std", self.folder / "mine")
        self.write("mine/extra.dawn", "pub fn answer() -> Int = 42\n")
        self.write(
            "a.dawn", 'use std/extra\npub fn main() -> Unit !io = print("${extra.answer()}")'
        )
        self.assert_fails(self.dawnc("run", "a.dawn"), 1, "no public module `std/extra`")
        self.assert_prints(self.dawnc("run", "--std", "mine", "a.dawn"), "42")
        self.assertEqual(self.dawnc("check", "--std", "mine", "a.dawn").status, 0)
        self.assert_prints(self.dawnc("run", "a.dawn", env={"DAWN_STD": "mine"}), "42")

    def test_a_dependency_by_absolute_path(self):
        self.write("far away/src/names.dawn", 'pub fn first() -> String = "one"\n')
        self.write(
            "app/dawn.toml", f'schema = 1\nname = "app"\n[deps]\nfar = "{self.folder}/far away"'
        )
        self.write(
            "app/src/main.dawn", "use far/names\npub fn main() -> Unit !io = print(names.first())"
        )
        self.assert_prints(self.dawnc("run", "app"), "one")

    def test_stack_overflow_is_a_message(self):
        self.write("a.dawn", harness.ENDLESS_RECURSION)
        result = self.dawnc("run", "a.dawn")
        self.assertEqual(
            (result.status, result.out, result.err), (1, "before\n", "fatal: stack overflow\n")
        )


class Build(harness.FolderTest):
    def test_names_the_output_after_the_file(self):
        self.write("tools/greet.dawn", HELLO)
        self.assert_prints(self.dawnc("build", "tools/greet.dawn"), "")
        self.assert_prints(self.run_here("./greet"), "hello\n")

    def test_writes_inside_a_folder_and_says_so(self):
        self.write("app/src/main.dawn", HELLO)
        for options in [[], ["-o", "app"]]:
            self.assert_fails(self.dawnc("build", "app", *options), 0, "the executable is app/app")
            self.assert_prints(self.run_here("app/app"), "hello\n")
            (self.folder / "app/app").unlink()

    def test_a_failure_leaves_the_earlier_output(self):
        self.write("good.dawn", HELLO)
        self.write("bad.dawn", BROKEN)
        output = self.write("out", "earlier")
        for command in ["build", "emitc"]:
            self.assert_fails(self.dawnc(command, "bad.dawn", "-o", "out"), 1, "error[E0301]")
        for compiler, message in [("false", "`false` failed"), ("no-such-cc", "name one in CC")]:
            self.assert_fails(
                self.dawnc("build", "good.dawn", "-o", "out", env={"CC": compiler}), 1, message
            )
        self.assertEqual(output.read_text(), "earlier")
        self.assertEqual(len(list(self.folder.iterdir())), 3)

    def test_cc_gets_the_last_level_and_is_not_run_twice(self):
        self.write("a.dawn", HELLO)
        compiler = self.write_tool("my cc", 'echo "$@" >>log\nexec cc "$@"')
        logs = []
        for _ in range(2):
            self.assert_prints(
                self.dawnc("run", "-O0", "-O1", "a.dawn", env={"CC": compiler}), "hello\n"
            )
            logs.append((self.folder / "log").read_text())
        self.assertRegex(logs[0], r"-O1 -ffp-contract=off .*unit0\.c")
        self.assertEqual(logs[0], logs[1])

    def test_a_cache_that_cannot_be_made(self):
        source = self.write("a.dawn", HELLO)
        self.assert_prints(self.dawnc("run", "a.dawn", env={"XDG_CACHE_HOME": source}), "hello\n")

    def test_emitc_needs_only_a_c_compiler(self):
        self.write("a.dawn", HELLO)
        self.assert_prints(self.dawnc("emitc", "a.dawn", "-o", "a.c"), "")
        self.assertEqual(self.dawnc("emitc", "a.dawn").out, (self.folder / "a.c").read_text())
        self.assert_prints(self.run_here("cc", "-std=c11", "a.c", "-lm", "-pthread"), "")
        self.assert_prints(self.run_here("./a.out"), "hello\n")


class Outputs(harness.FolderTest):
    def assert_spared(self, name, *command):
        before = (self.folder / name).read_bytes()
        self.assert_fails(self.run_here(*command), 2, "would replace the input")
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_no_input_is_replaced_under_any_name(self):
        self.write("app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\nlib = "../lib"\n')
        self.write("lib/dawn.toml", 'schema = 1\nname = "lib"\n[native]\nsources = ["src/s.c"]\n')
        self.write("lib/src/s.c", '#include "../../far away/n.inc"\n')
        self.write("far away/n.inc", "int n;\n")
        self.write("real.txt", HELLO)
        (self.folder / "app/src").mkdir()
        (self.folder / "app/src/main.dawn").symlink_to("../../real.txt")
        (self.folder / "soft").symlink_to("app/dawn.toml")
        (self.folder / "hard").hardlink_to(self.folder / "lib/dawn.toml")
        for name in ["lib/src/s.c", "far away/n.inc", "real.txt", "soft", "hard"]:
            with self.subTest(name):
                self.assert_spared(name, DAWNC, "build", "-O0", "app", "-o", name)
        for command in [
            [DAWN, "build"],
            [DAWNC, "emitc"],
            [DAWNC, "build", "--print-pipeline"],
            [DAWNC, "check", "--stop-after", "parse"],
        ]:
            with self.subTest(command):
                self.assert_spared("real.txt", *command, "app", "-o", "real.txt")

    def test_a_jar_a_pass_and_ir_are_inputs(self):
        self.write("a.dawn", HELLO)
        self.assert_prints(self.dawn("build", "a.dawn"), "")
        self.assert_spared("a.jar", DAWN, "build", "--cp", "a.jar", "a.dawn")
        self.write_tool("a", "exec cat")
        self.assert_spared("a", DAWNC, "build", "--insert-after=link=a", "a.dawn")
        self.dawnc("build", "--stop-after", "emit-c", "a.dawn", "-o", "a.ir")
        self.assert_spared("a.ir", DAWN_IR, "extract", "a.ir", "-o", "./a.ir")

    def test_a_log_is_added_to(self):
        self.write("a.dawn", HELLO)
        code = self.dawnc("emitc", "-O0", "a.dawn").out
        for output, redirection in [
            ("/dev/stdout", ">>log"),
            ("/dev/stdout", ">log"),
            ("/proc/self/fd/1", ">log"),
            ("/proc/$$/fd/3", "3>>log >&3"),
            ("log", ">>log"),
        ]:
            with self.subTest(f"{output} {redirection}"):
                log = self.write("log", "")
                script = f'{{ echo before; "$0" emitc -O0 a.dawn -o {output}; echo after; }}'
                self.assert_prints(self.run_here("sh", "-c", f"{script} {redirection}", DAWNC), "")
                self.assertEqual(log.read_text(), f"before\n{code}after\n")

    def test_a_printed_pipeline_keeps_a_log_and_a_link(self):
        self.write("a.dawn", HELLO)
        real = self.write("real", "earlier\n")
        (self.folder / "link").symlink_to("real")
        build = [DAWNC, "build", "--stop-after", "parse", "a.dawn", "-o"]
        stream = self.run_here(*build, "-").stdout
        for redirection, content in [(">>real", b"earlier\n" + stream), ("", stream)]:
            script = self.run_here(*build, "link", "--print-pipeline").out
            self.assert_prints(self.run_here("sh", "-c", f"({script}){redirection}"), "")
            self.assertEqual(real.read_bytes(), content)


class Test(harness.FolderTest):
    def test_reports_each_and_survives_a_panic(self):
        self.write("a.dawn", TESTS)
        report = """PASS  a.dawn: doubles
FAIL  a.dawn: is wrong
      assertion failed: double(2) == 5 (left: 4, right: 5) at a.dawn:3:19
FAIL  a.dawn: panics
      boom at a.dawn:4:17
PASS  a.dawn: comes last
2 passed, 2 failed
"""
        self.assert_prints(self.dawnc("test", "-O0", "a.dawn"), report, status=1)
        result = self.dawnc("test", "a.dawn")
        calls = "  at test (a.dawn:3)\n  at test (a.dawn:4)\n"
        self.assertEqual((result.status, result.out, result.err), (1, report, calls))

    def test_filter(self):
        self.write("a.dawn", TESTS)
        report = "PASS  a.dawn: doubles\nPASS  a.dawn: comes last\n2 passed, 0 failed\n"
        self.assert_prints(self.dawnc("test", "--filter", "dou|last$", "a.dawn"), report)

    def test_a_filter_that_matches_nothing_fails(self):
        self.write("a.dawn", TESTS)
        for command in [
            [DAWNC, "test"],
            [DAWNC, "test", "--part-size=1"],
            [DAWNC, "test", "-O0"],
            [DAWNC, "test", "--target=wasm"],
            [DAWN, "test"],
        ]:
            with self.subTest(command):
                result = self.run_here(*command, "--filter", "triples", "a.dawn")
                self.assert_fails(result, 1, "no test matches the filter `triples`")
                self.assertIn("such as `a.dawn: doubles`", result.err)

    def test_only_a_filter_makes_it_wrong_to_have_no_tests(self):
        self.write("a.dawn", HELLO)
        self.assert_prints(self.dawnc("test", "a.dawn"), "0 passed, 0 failed\n")
        self.assert_fails(self.dawnc("test", "--filter=", "a.dawn"), 1, "has no `test` blocks")

    def test_covers_every_module_but_no_dependency(self):
        self.write("lib/src/thing.dawn", 'pub fn one() -> Int = 1\ntest "theirs" { assert false }')
        self.write("app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\nlib = "../lib"\n')
        self.write(
            "app/src/deep/part.dawn", 'use lib/thing\ntest "ours" { assert thing.one() == 1 }'
        )
        self.assert_prints(
            self.dawnc("test", "app"), "PASS  src/deep/part.dawn: ours\n1 passed, 0 failed\n"
        )


if __name__ == "__main__":
    harness.main()
