"""The work that the early passes leave undone, and that nobody misses it."""

import re

from tests import harness
from tests.harness import DAWN_IR, DAWNC, PASSES, PREFIX, STD

SHAPES = """pub type Inner = { n: Int } derive Show
pub type Outer = { inner: Inner } derive Show
pub type Idle = { text: String } derive Show
pub type Meters = { n: Int }
pub type Box = { n: Int }
pub type Part = { n: Int } derive Show

pub trait Source[T] {
  type Item
  fn first(source: T) -> T.Item
}

impl Source[Box] {
  type Item = Part
  fn first(source: Box) -> Part = Part { n: helper(source.n) }
}

impl FromInt[Meters] {
  fn from_int(n: Int) -> Meters = Meters { n: 100 / n }
}

fn helper(n: Int) -> Int = n + 1
pub fn outer(n: Int) -> Outer = Outer { inner: Inner { n: n } }
pub fn idle() -> String = "${Idle { text: "idle" }}"
"""


class FrontEnd(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("src/shapes.dawn", SHAPES)

    def through(self, last, *check_flags, stream=None, first="load"):
        for name in PASSES[PASSES.index(first) : PASSES.index(last) + 1]:
            flags = {"load": ["."], "parse": [], "check": ["--dep", STD, *check_flags]}
            result = self.run_here(
                PREFIX / "libexec/dawn" / name,
                *flags.get(name, ["--dep", STD]),
                stdin=stream or b"",
            )
            stream = result.stdout
        return result


class ForConstants(FrontEnd):
    def kept(self, program):
        """The functions that `check` passes on, and the impls."""
        self.write("src/main.dawn", "use shapes\n" + program)
        stream = self.through("check", "--for-constants").stdout
        self.assertEqual(self.through("fold", stream=stream, first="desugar").status, 0)
        text = self.run_here(DAWN_IR, "print", "-", stdin=stream).out
        return (
            set(re.findall(r"^fn (\S+)", text, re.MULTILINE)),
            set(re.findall(r"^  impl \w+\[(\w+)\]", text, re.MULTILINE)),
        )

    def test_a_number_needs_no_function_and_no_impl(self):
        kept = self.kept("const A: Int = 1\nfn f() -> String = shapes.idle()\n")
        self.assertEqual(kept, ({"main.A"}, set()))

    def test_a_derived_method_needs_those_of_the_fields(self):
        kept = self.kept('const A: String = "${shapes.outer(1)}"\n')
        self.assertEqual(kept, ({"main.A", "shapes.outer"}, {"Outer", "Inner"}))

    def test_a_written_method_brings_what_it_calls(self):
        functions, impls = self.kept(
            "use shapes.{Source}\n"
            "fn drop[T: Source](source: T) -> Int = {\n  let _ = first(source)\n  1\n}\n"
            "const A: Int = drop(shapes.Box { n: 1 })\n"
        )
        self.assertIn("shapes.helper", functions)
        self.assertEqual(impls, {"Box", "Part"})

    def test_a_literal_fails_at_its_place_though_nothing_calls_its_function(self):
        self.write("src/main.dawn", "use shapes\n\nfn f() -> shapes.Meters = 0 # the last line\n")
        result = self.run_here(DAWNC, "check", ".")
        self.assertEqual(result.status, 1)
        self.assertIn("main.dawn:3:27", result.err)
        self.assertIn("# the last line", result.err)


class Interfaces(FrontEnd):
    def damaged(self, program):
        """Runs `desugar` with an edition that is none in the interface of `shapes`."""
        self.write("src/main.dawn", "use shapes\n" + program)
        stream = self.through("check").stdout
        stream, count = re.subn(rb"(\x0a\x06shapes\x1a.)0", rb"\g<1>x", stream, flags=re.DOTALL)
        self.assertEqual(count, 1)
        return self.through("desugar", stream=stream, first="desugar")

    def test_one_that_is_not_asked_for_is_not_decoded(self):
        self.write("src/shapes.dawn", "pub type Id = { n: Int }\n")
        self.assertEqual(self.damaged("fn f(id: shapes.Id) -> Int = 1\n").status, 0)

    def test_damage_is_bad_ir_whenever_it_is_found(self):
        self.write("src/shapes.dawn", "pub type Id = { n: Int } derive Show\n")
        result = self.damaged('fn f(id: shapes.Id) -> String = "${id}"\n')
        self.assertEqual(result.status, 2)
        self.assertEqual(result.err, "desugar: the IR is damaged: a module has no known edition\n")


if __name__ == "__main__":
    harness.main()
