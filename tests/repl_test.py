"""`dawnc repl`, from a pipe and at a terminal."""

import os
import pty
import select
import subprocess
import termios
import time

from tests import harness
from tests.harness import DAWNC


class Repl(harness.FolderTest):
    def enter(self, *lines, options=()):
        result = self.dawnc("repl", *options, stdin="".join(f"{it}\n" for it in lines).encode())
        self.assertEqual(result.status, 0, result)
        return result

    def assert_answers(self, lines, answers, options=()):
        self.assert_prints(
            self.enter(*lines, options=options), "".join(f"{it}\n" for it in answers)
        )

    def test_values_come_with_their_types(self):
        self.assert_answers(
            ["1 + 2", "it * 2", '"a\\n"', "'c'", 'let (n, xs) = (1.5, ["x"])', "()", "# nothing"],
            ["it: Int = 3", "it: Int = 6", 'it: String = "a\\n"', "it: Char = 'c'"]
            + ["n: Float = 1.5", 'xs: List[String] = ["x"]'],
        )

    def test_declarations_and_imports(self):
        self.assert_answers(
            [
                "use std/list.{take}",
                "use std/list.{reverse}",
                "use std/int/u8.{U8}",
                "let scale = 10",
                "fn scaled(n: Int) = n * scale",
                "let scale = 0",
                "reverse(take(map([1, 2, 3], scaled), 2))",
                "let level: U8 = 250",
                "level + 10",
            ],
            ["scale: Int = 10", "fn scaled(n: Int) -> Int", "scale: Int = 0"]
            + ["it: List[Int] = [20, 10]", "level: U8 = 250", "it: U8 = 4"],
        )

    def test_entries_of_several_lines(self):
        result = self.enter(
            "type Step =\n  | Walk(metres: Int)\n  | Rest",
            "fn length(step: Step) -> Int =\n  match step {\n    Walk(m) -> m\n\n    Rest -> 0\n  }",
            "[Walk(3),\n Rest]\n  |> map(length)",
            'let text = """\n  two\n  lines\n  """',
        )
        self.assertEqual(result.err, "")
        self.assertIn('it: List[Int] = [3, 0]\ntext: String = "two\\nlines', result.out)

    def test_a_type_is_shown_without_deriving_and_may_gain_an_impl(self):
        result = self.enter(
            "type Point = { x: Int }",
            "let p = Point { x: 1 }",
            'impl Show[Point] { fn show(p: Point) -> String = "<${p.x}>" }',
            "[p]",
            "(n: Int) => n",
        )
        self.assertEqual(result.err, "")
        self.assertEqual(
            result.out.splitlines()[-3:],
            ["p: Point = Point { x: 1 }", "it: List[Point] = [<1>]"]
            + ["it: fn(Int) -> Int = <function>"],
        )

    def test_a_failure_loses_nothing_and_no_io_runs_again(self):
        result = self.enter(
            'var count = {\n  println("once")\n  1\n}',
            "count = count + 1",
            "count + missing",
            "let count = (",
            ")) oops",
            '{\n  count = 99\n  panic("stop")\n}',
            "fn deep(n: Int) -> Int = deep(n + 1) * 3 + n",
            "deep(0)",
            "return",
            "count",
        )
        self.assertEqual(
            result.out, "once\ncount: Int = 1\nfn deep(n: Int) -> Int\nit: Int = 2\n", result.err
        )
        self.assertIn(" --> repl:6:9\n  |\n6 | count + missing\n", result.err)
        self.assertRegex(result.err, r"(?s)panic: stop at repl:11:3\n.*stack overflow.*no function")

    def test_closures_outlive_their_entries(self):
        result = self.enter(
            "ctl effect Offer { fn offer(n: Int) -> Int }",
            "fn ask(n: Int) -> Int !Offer = offer(n) + 1",
            "let asker = () => ask(4)",
            "let risky = (n: Int) => [1, 2][n]",
            "{\n  with handle Offer { offer(n) resume k => k(n * 10) }\n  asker()\n}",
            "match catch_panic(() => risky(5)) {\n  Ok(n) -> n\n  Err(_) -> -1\n}",
            "asker()",
        )
        self.assertEqual(result.out.splitlines()[-2:], ["it: Int = 41", "it: Int = -1"], result.err)
        self.assertIn("Offer", result.err)

    def test_a_type_cannot_change_under_a_value(self):
        result = self.enter(
            "type Inner = { n: Int }",
            "type Outer = { inner: Inner }",
            "let held = Outer { inner: Inner { n: 7 } }",
            "type Inner = { n: String }",
            "held.inner.n",
            ":forget held",
            "type Inner = { n: String }",
            'Inner { n: "new" }.n',
        )
        self.assertIn(":forget held", result.err)
        self.assertEqual(result.err.count("error"), 1, result.err)
        self.assertRegex(result.out, r'(?s)it: Int = 7\n.*it: String = "new"\n')

    def test_a_shadowed_value_is_freed(self):
        # Each holds 100 MB, and has no `Show`. The stack takes a gigabyte of the limit.
        entries = "let held = (range(len(args()), 12500000), (n: Int) => n)\n" * 30
        limited = ["prlimit", f"--data={2500 << 20}", DAWNC, "repl"]
        result = self.run_here(*limited, stdin=entries.encode())
        self.assertEqual(result.out.count("held: "), 30, result.err)

    def test_a_project_with_files_and_stubs(self):
        self.write("dawn.toml", 'schema = 1\nname = "app"\n[native]\nsources = ["src/stub.c"]\n')
        self.write(
            "src/stub.c",
            '#include "dawn_ffi.h"\n'
            "int64_t DAWN_EXTERN(next)(void) { static int64_t n; return ++n; }\n",
        )
        self.write(
            "src/ids.dawn",
            "pub type Id = { n: Int } derive Show\n"
            'fn next() -> Int !io = extern c "next"\npub fn fresh() -> Id !io = Id { n: next() }\n',
        )
        self.write("note.txt", "kept")
        self.assert_answers(
            ["use ids.{fresh}", "let first = fresh()", "[first, fresh()]", "use std/io"]
            + ['io.read_file("note.txt") == Ok("kept")', ':type io.read_file("x") == Ok("")'],
            ["first: Id = Id { n: 1 }", "it: List[Id] = [Id { n: 1 }, Id { n: 2 }]"]
            + ["it: Bool = true", "Bool !Fs"],
        )
        self.assertEqual(sorted(os.listdir(self.folder / "src")), ["ids.dawn", "stub.c"])

    def test_input_as_windows_saves_it(self):
        result = self.dawnc("repl", stdin=b"\xef\xbb\xbflet a = [1,\r\n 2]\r\nlen(a)")
        self.assert_prints(result, "a: List[Int] = [1, 2]\nit: Int = 2\n")

    def test_every_edition(self):
        for edition in ["0.67", "0.98", "0.102"]:
            self.assert_answers(
                ["let a = Some(2)", "a.unwrap_or(0)"],
                ["a: Option[Int] = Some(2)", "it: Int = 2"],
                ["--edition", edition],
            )


class Terminal(harness.FolderTest):
    def start(self):
        self.screen, other = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "--wait", DAWNC, "repl"],
            stdin=other,
            stdout=other,
            stderr=other,
            cwd=self.folder,
            env={"HOME": str(self.folder), "TERM": "dumb", "PATH": os.environ["PATH"]},
        )
        self.addCleanup(self.process.kill)
        os.close(other)
        self.seen = b""
        self.expect("dawn> ")

    def expect(self, text):
        while text.encode() not in self.seen:
            self.assertTrue(select.select([self.screen], [], [], 120)[0], self.seen)
            self.seen += os.read(self.screen, 4096)
        self.seen = self.seen.partition(text.encode())[2]
        # libedit shows its prompt just before it takes the terminal over.
        while text in ("dawn> ", "... ") and termios.tcgetattr(self.screen)[3] & termios.ICANON:
            self.assertIsNone(self.process.poll())
            time.sleep(0.01)

    def type(self, keys, *answers):
        os.write(self.screen, keys.encode())
        for answer in answers:
            self.expect(answer)

    def test_editing_history_and_interruption(self):
        self.start()
        self.type('et word = "日本x\x7f"\x01l\n', 'word: String = "日本"', "dawn> ")
        self.type("use std/io\n", "dawn> ")
        self.type('{ println("go" ++ "ing")\n', "... ")
        self.type("io.flush_stdout()\n", "... ")
        self.type("while true {} }\n", "going")
        self.type("\x03", "dawn> ")
        self.type('word ++ "!"\n', '"日本!"', "dawn> ")
        self.type("40 + 2\n", "Int = 42", "dawn> ")
        self.type("\x04")
        self.assertEqual(self.process.wait(120), 0)
        self.start()
        self.type("\x10\n", "Int = 42")


if __name__ == "__main__":
    harness.main()
