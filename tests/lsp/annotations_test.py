"""Semantic tokens and inlay hints."""

import re

from corpora.bench.lsp_client import apply_edits
from tests import harness
from tests.lsp.editing import Editing, whole


class Tokens(Editing):
    def assert_has(self, text, wanted):
        """Each line of `wanted` is a token, and they come in that order."""
        tokens = iter(" ".join(token) for token in self.tokens(text))
        for line in wanted.strip().split("\n"):
            self.assertIn(line.strip(), tokens)

    def test_names(self):
        text = """use std/str
use shapes.{Point, Shape, Log}
const MOST: Int = 3
fn f[T, !e](p: Point, g: fn(T) -> Shape !e) -> Unit !Log !io = {
  var n = p.x + MOST
  let s = Circle(radius: n)
  n = 0x1F
  note(str.trim(""))
}
"""
        wanted = """
            std/str namespace
            Point struct
            Shape enum
            Log interface
            MOST variable declaration readonly static
            Int type defaultLibrary
            f function declaration
            T typeParameter
            e typeParameter
            p parameter declaration
            e typeParameter
            io interface defaultLibrary
            n variable declaration
            p parameter
            x property
            + operator
            s variable declaration readonly
            Circle enumMember
            radius property
            n variable modification
            0x1F number
            note method
            str namespace
            trim function defaultLibrary
        """
        self.assert_has(text, wanted)

    def test_words_that_are_keywords_only_in_their_place(self):
        text = """use shapes as s
pub(pkg) opaque type Id = Int
type T = A derive Show
ctl effect E { fn op() -> Int }
fn labs(n: Int) -> Int !io = extern c "labs"
test "t" {
  with handle E { op() resume k => k(1) }
  for c in [s.Dot] { assert true }
}
"""
        wanted = """use as pub pkg opaque type type derive ctl effect fn fn extern c test with handle
            resume for in assert true"""
        keywords = [token[0] for token in self.tokens(text) if token[1] == "keyword"]
        self.assertEqual(keywords, wanted.split())
        names = "test with handle as c pkg derive resume assert".split()
        text = f"fn f({': Int, '.join(names)}: Int) = [{', '.join(names)}]"
        kinds = [token[1] for token in self.tokens(text) if token[0] in names]
        self.assertEqual(kinds, ["parameter"] * 2 * len(names))

    def test_strings_and_comments(self):
        text = (
            '## 😀 "\nfn f(n: Int) = ["😀#${n + len("é")}\\u{e9}z", `\\#\n`, """\n\n  a\n  """] # b'
        )
        wanted = [
            *[('"😀#', "string"), ("${", "operator"), ("n", "parameter"), ("+", "operator")],
            *[("len", "method", "defaultLibrary"), ('"é"', "string"), ("}", "operator")],
            *[(piece, "string") for piece in ['z"', "`\\#", "`", '"""', "  a", '  """']],
            ("# b", "comment"),
        ]
        for saved in [text, "\ufeff" + text.replace("\n", "\r\n")]:
            tokens = self.tokens(saved)
            self.assertEqual(tokens[0], ('## 😀 "', "comment", "documentation"))
            self.assertEqual(tokens[6:], wanted)

    def test_text_with_errors(self):
        wanted = """
            p parameter declaration
            if keyword
            p parameter
            oops function
            1.5 number
            "open string
            g function declaration
        """
        self.assert_has('fn f(p: Int) = {\n  if p > oops(1.5, "open\nfn g() = 1', wanted)

    def test_a_range(self):
        where = {"start": {"line": 1, "character": 3}, "end": {"line": 2, "character": 0}}
        tokens = self.tokens("fn f() = 1\nfn g() = 2\nfn h() = 3", where)
        self.assertEqual([token[0] for token in tokens], ["g", "=", "2"])


class Hints(Editing):
    def assert_hints(self, marked, where=None):
        """Just those between `«` and `»`."""
        text = re.sub("«.*?»", "", marked)
        edits = [
            {
                "range": dict.fromkeys(["start", "end"], hint["position"]),
                "newText": f"«{hint['label']}»",
            }
            for hint in self.ask("inlayHint", text, range=where or whole(text))
        ]
        self.assertEqual(apply_edits(text, edits), marked)

    def test_types(self):
        self.assert_hints("""use shapes.{Point, Shape}
fn f[T](t: T, p: Point) -> Unit = {
  let ts«: List[T]» = [t]
  var 名«: Int» = len("😀")
  let (a«: Float», _b) = (1.5, t)
  for one«: T» in ts {}
  let _ = map(ts, item«: T» => item)
  let shape«: Shape» = Dot
  let stated: Int = 1
  let text = "quiet"
  let Point { x, y: down«: Int» } = p
  let other = Point { x, y: 2 }
  let twice = (n: Int) => n * 2
  let broken = oops
  let long«: (List[T], List[T], List[T], List[T], List[T], …» = (ts, ts, ts, ts, ts, ts)
}
""")

    def test_results_and_effects(self):
        self.assert_hints("""use shapes.{Log}
fn a()«-> List[Int]» = [1]
fn b()«-> Unit !io» = println("")
fn c()«-> Unit» !Log = note("")
fn d() -> Int = 1
""")

    def test_parameter_names(self):
        self.assert_hints("""use shapes.{Shape}
type Size = Box(width: Int, height: Int)
fn pad(text: String, width: Int, left: Bool) -> String = text
fn f(s: String, n: Int, max_width: Int) -> Unit = {
  let _ = pad(s, «width:»8, «left:»true)
  let _ = s.pad(«width:»8, left: false)
  let _ = "a" |> pad(n, «left:»true)
  let _ = Box(max_width, «height:»n)
  let _ = Circle(1)
}
""")

    def test_a_range(self):
        where = {"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}}
        self.assert_hints("fn f() = 1\nfn g()«-> Int» = 2\nfn h() = 3", where)


if __name__ == "__main__":
    harness.main()
