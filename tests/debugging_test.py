"""Looking between the passes: `--stop-after`, `--dump-after`, `--time-passes` and dawn-ir."""

from tests import harness
from tests.harness import DAWN_IR, PASSES

PROGRAM = """effect Ask { fn ask() -> Int }
fn largest[T: Ord](a: T, b: T) -> T = if a < b { b } else { a }
fn count_down(n: Int) -> Int = if n == 0 { 0 } else { count_down(n - 1) }
const LIMIT: Int = 6 * 7
pub fn main() -> Unit !io = {
  with handle Ask { ask() => LIMIT }
  for word in args() { print(word) }
  let outcome = catch_panic(() => largest(ask(), count_down(len(args()))))
  println("${outcome}")
}
"""

# What each pass takes out of the program above, as `dawn-ir print` spells it.
REMOVED = {
    "desugar": " interpolate ",
    "traits": "[T: Ord]  #",
    "evidence": " perform ",
    "match": " let ",
    "fold": "int_multiply",
    "link": "interface a",
    "closures": "= lambda ",
    "layout": ": T0",
    "unwind": " try ",
    "represent": "= field ",
}


class Debugging(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("a.dawn", PROGRAM)

    def stop_after(self, name):
        self.assert_prints(self.dawnc("build", "--stop-after", name, "-o", "a.ir", "a.dawn"), "")
        return self.run_here(DAWN_IR, "print", "a.ir").out

    def test_every_stage_verifies_and_all_core_runs(self):
        for name in PASSES:
            with self.subTest(name):
                self.assertRegex(self.stop_after(name), f"^# \\w+ after .*{name}\n")
                self.assert_prints(self.run_here(DAWN_IR, "verify", "a.ir"), "ok\n")
                result = self.run_here(DAWN_IR, "run", "a.ir", "--", "x", "y")
                if PASSES.index("match") <= PASSES.index(name) <= PASSES.index("own"):
                    self.assert_prints(result, "xyOk(42)\n")
                elif name == "represent":
                    self.assert_fails(result, 2, "stop after `own` or an earlier pass")
                else:
                    self.assert_fails(result, 2, "only Core can run")

    def test_each_pass_removes_its_construct(self):
        for name, text in REMOVED.items():
            with self.subTest(name):
                self.assertIn(text, self.stop_after(PASSES[PASSES.index(name) - 1]))
                self.assertNotIn(text, self.stop_after(name))

    def test_dump_after_goes_on_to_the_end(self):
        expected = self.stop_after("parse") + self.stop_after("layout")
        result = self.dawnc("run", "--dump-after", "layout", "--dump-after", "parse", "a.dawn")
        self.assertEqual((result.status, result.out, result.err), (0, "Ok(42)\n", expected))

    def test_time_passes_lists_what_ran(self):
        for level, skipped in [("-O2", []), ("-O0", ["optimize", "flatten", "represent"])]:
            env = {"XDG_CACHE_HOME": harness.new_folder()}
            lines = self.dawnc("emitc", level, "--time-passes", "a.dawn", env=env).err.splitlines()
            self.assertEqual(
                [line.split()[0] for line in lines],
                [name for name in PASSES if name not in skipped],
            )

    def test_a_pass_that_does_not_run(self):
        listed = ", ".join(PASSES[: PASSES.index("link")])
        self.assert_fails(self.dawnc("check", "--stop-after", "link", "a.dawn"), 2, f": {listed}\n")
        self.assert_fails(self.dawnc("run", "--dump-after", "lex", "a.dawn"), 2, "load, parse")

    def test_parsing_needs_no_imports(self):
        self.write("b.dawn", "use not/here\n")
        self.assert_prints(self.dawnc("check", "--stop-after", "parse", "b.dawn"), "ok\n")
        self.assert_fails(self.dawnc("check", "b.dawn"), 1, "there is no module `not/here`")

    def test_a_file_that_is_no_ir(self):
        for command in ["print", "verify", "run"]:
            self.assert_fails(
                self.run_here(DAWN_IR, command, "a.dawn"), 2, "a.dawn: the input is not Dawn IR"
            )


if __name__ == "__main__":
    harness.main()
