"""What errors and panics tell a person, and a tool."""

import json
import os
import pty
import re
import subprocess

from tests import harness
from tests.harness import DAWNC

DEEP_PANIC = """use picks.{pick}

fn 合计(xs: List[Int]) -> Int =
  fold(range(0, 4), 0, (sum, i) => sum + pick(xs, i))

pub fn main() -> Unit !io = {
  let _ = catch_panic(() => pick([], 0))
  let total = bracket(0, _ => println("released"), _ => 合计([1, 2, len(args())]))
  println("${total}")
}
"""
PICKS = "pub fn pick(xs: List[Int], i: Int) -> Int = {\n  let next = i + 1\n  xs[next] + 1\n}\n"
CALLS = """  at pick (src/picks.dawn:3)
  at 合计 (src/main.dawn:4)
  at 合计 (src/main.dawn:4)
  at main (src/main.dawn:8)
  at main (src/main.dawn:8)
"""


class Errors(harness.FolderTest):
    def check(self, body):
        return self.dawnc(
            "check", self.write("a.dawn", f"fn f(p: (Int, Int), b: Bool) = {body}\n").name
        )

    def test_hints_for_newcomers(self):
        for body, hint in [
            ("match b { _ => 0 }", "an arm takes `->`"),
            ("p.0", "`let (a, b) = ...`"),
            ("{\n  var n = 0\n  n += 1\n}", "`n = n + 1`"),
            ("!b", "`not`"),
            ("1 // comment", "use `#`"),
            ('"$b"', "`${b}`"),
        ]:
            result = self.check(body)
            self.assertEqual(result.err.count("error["), 1, result.err)
            self.assertIn(hint, result.err.partition("= hint: ")[2])

    def test_an_unclosed_bracket_is_shown_at_its_opener(self):
        for body, place in [
            ("{\n  let a = max(1, min(2, 3)\n  a\n}", "2:14"),
            ("{\n  let a = max(1,\n  let c = 2\n}", "2:14"),
            ("{\n  let a = [1, 2\n}", "2:11"),
            ("{\n  max([1, 2)\n}", "2:7"),
            ("{\n  if b {\n    ()\n  ()\n}\nfn g() = 1", "2:8"),
            ("{\n  ()\n\nfn g() = 1", "1:32"),
            ("match b {\n  _ -> 1\n", "1:40"),
        ]:
            result = self.check(body)
            self.assertEqual(result.err.count("error["), 1, result.err)
            self.assertIn(f"is never closed\n --> a.dawn:{place}\n", result.err)

    def test_carets_after_tabs_and_wide_characters(self):
        self.assertIn(
            '2 |     len("世界") + oops\n  |                   ^^^^\n',
            self.check('\n\tlen("世界") + oops').err,
        )

    def test_errors_stop_at_a_hundred_but_not_in_json(self):
        self.write("a.dawn", "".join(f"fn f{i}() = oops\n" for i in range(130)))
        errors = self.dawnc("check", "a.dawn").err
        self.assertEqual(errors.count("error["), 100)
        self.assertTrue(errors.endswith("note: only the first 100 of 130 errors are shown\n"))
        result = self.dawnc("check", "--format", "json", "a.dawn")
        self.assertEqual(len(json.loads(result.out)["diagnostics"]), 130)

    def test_json(self):
        self.write('my "app"/src/main.dawn', 'fn f() -> Float = len("世")\n')
        self.write("good.dawn", "")
        result = self.dawn("check", "--format=json", "good.dawn", 'my "app"')
        wanted = {
            "code": "E0301",
            "message": "expected `Float` as the result of `f`, but this is `Int`",
            "hint": "convert it with `to_float`",
            "path": 'my "app"/src/main.dawn',
            "line": 1,
            "column": 19,
            "length": 8,
        }
        self.assertEqual(
            (result.status, json.loads(result.out), result.err), (1, {"diagnostics": [wanted]}, "")
        )
        self.assert_prints(
            self.dawnc("check", "--format=json", "good.dawn"), '{\n  "diagnostics": []\n}\n'
        )
        self.assert_fails(self.dawnc("check", "--format=xml", "good.dawn"), 2, "`text` or `json`")

    def test_colour_only_on_a_terminal(self):
        self.assertNotIn("\x1b", self.check("oops").err)
        for env, has_colour in [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]:
            screen, terminal = pty.openpty()
            command = [DAWNC, "check", "a.dawn"]
            subprocess.run(command, cwd=self.folder, env=env, stderr=terminal, check=False)
            self.assertEqual(b"\x1b[" in os.read(screen, 4096), has_colour)
            os.close(screen)
            os.close(terminal)


class Backtraces(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write('a "b"/src/main.dawn', DEEP_PANIC)
        self.write('a "b"/src/picks.dawn', PICKS)

    def test_the_same_calls_everywhere(self):
        plain = self.dawnc("run", "-g", 'a "b"')
        self.assertRegex(plain.err, "^panic: [^\n]*\n$")
        wanted = harness.Result(1, b"released\n", (plain.err + CALLS).encode())
        env = {"DAWN_BACKTRACE": 1}
        for level in ["-O0", "-O2"]:
            self.assertEqual(self.dawnc("run", "-g", level, 'a "b"', env=env), wanted)
            self.assertEqual(self.dawn("run", level, 'a "b"', env=env), wanted)
        self.assertEqual(self.dawnc("run", "-g", 'a "b"', env=env | {"CC": "clang"}), wanted)
        self.assertEqual(self.dawnc("run", 'a "b"', env=env), wanted)
        self.assertEqual(self.dawnc("run", "-O2", 'a "b"', env=env), plain)
        self.assertEqual(self.dawn("run", 'a "b"'), plain)

    def test_a_panic_on_the_way_back_from_a_recursion(self):
        lines = [
            "fn back(n: Int) -> Int !io = {",
            "  if n == 0 { return len(args()) }",
            "  let below = back(n - 1)",
            "  if below > 0 { n } else { n / below }",
            "}",
            'pub fn main() -> Unit !io = println("${back(3)}")',
        ]
        self.write("a.dawn", "\n".join(lines))
        calls = ["back (a.dawn:4)", "back (a.dawn:3)", "back (a.dawn:3)", "main (a.dawn:6)"]
        for drive in [self.dawnc, self.dawn]:
            result = drive("run", "-g", "a.dawn", env={"DAWN_BACKTRACE": 1})
            self.assertEqual(result.err.splitlines()[1:], [f"  at {call}" for call in calls])

    def test_a_failed_test_shows_its_calls(self):
        lines = [
            "fn pick(xs: List[Int]) -> Int = xs[2]",
            'test "fails" { assert pick([1]) == 0 }',
            'test "passes" { assert catch_panic(() => pick([])) != Ok(0) }',
        ]
        self.write("a.dawn", "\n".join(lines))
        merged = ["sh", "-c", 'exec "$@" 2>&1', "sh"]
        for driver in [harness.DAWNC, harness.DAWN]:
            command = [*merged, driver, "test", "-g", "-O0", "a.dawn"]
            self.assertNotIn("  at ", self.run_here(*command).out)
            self.assertRegex(
                self.run_here(*command, env={"DAWN_BACKTRACE": 1}).out,
                r"^FAIL .*\n.*\n  at pick \(a.dawn:1\)\n  at .* \(a.dawn:2\)\nPASS .*\n1 passed.*\n$",
            )

    def test_a_test_that_java_fails_shows_its_own_calls(self):
        lines = [
            'use java "java.lang.Long"',
            'fn parse() -> Int !io = Long.parseLong("x")',
            'test "panics" { assert 1 == 2 }',
            'test "throws" { assert parse() == 0 }',
        ]
        self.write("a.dawn", "\n".join(lines))
        result = self.dawn("test", "a.dawn", env={"DAWN_BACKTRACE": 1})
        self.assertEqual(re.findall(r"a.dawn:(\d)", result.err), ["3", "2", "4"])

    def test_a_deep_stack_is_cut(self):
        source = (
            "fn down(n: Int) -> Int !io = if n == 0 { 1 / len(args()) } else { down(n - 1) + 1 }\n"
        )
        self.write("a.dawn", source + 'pub fn main() -> Unit !io = println("${down(5000)}")\n')

        for drive in [self.dawnc, self.dawn]:
            result = drive("run", "-g", "-O0", "a.dawn", env={"DAWN_BACKTRACE": 1})
            self.assertEqual(result.err.splitlines()[1:], ["  at down (a.dawn:1)"] * 64 + ["  ..."])


if __name__ == "__main__":
    harness.main()
