"""Hover, definitions, references, highlights, symbols and renaming."""

import re

from corpora.bench.lsp_client import apply_edits, path_of
from tests import harness
from tests.lsp.editing import SHAPES, Editing


class Navigation(Editing):
    def hover(self, text):
        return self.ask("hover", "use shapes.{Point, Shape, Log, area}\n" + text)["contents"][
            "value"
        ]

    def test_hover(self):
        self.assertEqual(
            self.hover("fn f() -> Int !Log = ar‸ea(Dot)"),
            "```dawn\nfn area(shape: Shape, scale: Int = 1) -> Int !Log\n```\n\nRoughly.",
        )
        self.assertIn("x: Int\n```\n\nHow far right.", self.hover("fn f(p: Point) = p.x‸"))
        self.assertIn("{ x: Int, y: Int }\n```\n\nA place", self.hover("fn f(p: ‸Point) = 1"))
        self.assertIn("ys: List[T]", self.hover("fn f[T](x: T) = { let ys = [x]\n ‸ys }"))
        self.assertIn("n: String", self.hover('fn f() = map(["😀"], ‸n => n)'))
        self.assertIn("fn note(text: String) -> Unit", self.hover("fn f() -> Unit !‸Log = ()"))

    def test_a_docs_links_are_shown_as_code(self):
        text = "## See [`area`], [`a`](b).\n## ```\n## [`raw`]\n## ```\nfn ‸f() = 1"
        self.assertIn("See `area`, [`a`](b).\n```\n[`raw`]\n", self.hover(text))

    def test_hover_in_half_written_code(self):
        self.assertIn("fn area(", self.hover("fn f() = {\n  let a = ar‸ea(Dot,\n}"))
        self.assertIn("p: Point", self.hover("fn f(p: Point) -> Int = {\n  if ‸p.x >"))
        self.assertIn("fn area(", self.hover("fn f() = {\n  let a = area(+\n  ar‸ea(Dot)\n}"))

    def definition(self, text):
        (place,) = self.ask("definition", text)
        path = path_of(place["uri"])
        line = self.text_of(path).split("\n")[place["range"]["start"]["line"]]
        return path.name, self.marked(path, place["range"]), line[:14]

    def test_definition(self):
        for text, wanted in [
            ("use shapes\nconst S = shapes.‸Dot", ("shapes.dawn", "Dot", "pub type Shape")),
            ("use ‸shapes", ("shapes.dawn", "", "## Plane figur")),
            ("fn f(x: Int) = {\n  let x = 1\n  ‸x\n}", ("main.dawn", "x", "  let x = 1")),
            ("fn f() = [1].‸filter(x => true)", ("list.dawn", "filter", "pub fn filter[")),
            ("use json/parser.{‸parse}", ("parser.dawn", "parse", "pub fn parse(i")),
        ]:
            self.assertEqual(self.definition(text), wanted)

    def test_references(self):
        text = "use shapes.{Shape}\nfn f() = ‸Circle(1)\n"
        for with_declaration, lines in [(True, [1, 9, 23]), (False, [1, 23])]:
            places = self.ask("references", text, context={"includeDeclaration": with_declaration})
            self.assertEqual([place["range"]["start"]["line"] for place in places], lines)

    def test_symbols(self):
        symbols = self.ask("documentSymbol", SHAPES + "fn broken( {\n", self.shapes)
        self.assertEqual(
            [(one["name"], [child["name"] for child in one["children"]]) for one in symbols][:3],
            [("Point", ["x", "y"]), ("Shape", ["Circle", "Square", "Dot"]), ("Log", ["note"])],
        )
        found = self.client.request("workspace/symbol", query="sqr")["result"]
        self.assertEqual(
            [(one["name"], one["containerName"]) for one in found], [("Square", "Shape")]
        )

    def test_formatting(self):
        text = 'fn f( )="😀"\r\n\r\n\r\nfn g( {'
        self.assertEqual(
            apply_edits(text, self.ask("formatting", text)), 'fn f() = "😀"\n\nfn g({\n'
        )
        self.assertIsNone(self.ask("formatting", 'fn f( )="open'))

    def highlights(self, text):
        """The text with `<` before each name that is written, and `>` before each that is read."""
        marks = [
            {
                "range": {**one["range"], "end": one["range"]["start"]},
                "newText": "..><"[one["kind"]],
            }
            for one in self.ask("documentHighlight", text)
        ]
        return apply_edits(text.replace("‸", ""), marks)

    def test_highlights(self):
        for wanted in [
            "fn f() = {\n  var <n = 0\n  <n = >n + 1\n  { let n = 2 }\n  >n\n}",
            "fn f(<n: Int) = >n\nfn g(n: Int) = f(>n: n)",
            "fn <n() = 1\nfn g() = >n() + >n()",
            "type P = { <n: Int }\nfn f(p: P) = p.>n",
            "type P = { n: Int }\nfn f(p: P) = match p { P { <n } -> >n }",
        ]:
            for mark in re.finditer(r"[<>](?=n)", wanted):
                text = wanted[: mark.end()] + "‸" + wanted[mark.end() :]
                self.assertEqual(self.highlights(re.sub(r"[<>](?=‸?n)", "", text)), wanted)
        self.assertEqual(self.ask("documentHighlight", "fn f() = ‸1"), [])


class Renaming(Editing):
    def rename(self, text, name):
        changes = self.ask("rename", text, newName=name)
        if isinstance(changes, str):
            return changes
        for uri, edits in changes["changes"].items():
            self.edit(apply_edits(self.text_of(path_of(uri)), edits), path_of(uri))
        return self.texts[self.main]

    def test_every_kind_of_name(self):
        text = """use shapes.{Point, Shape, Log, Sized, area as measure}
type Box = { p: Point }
impl Sized[Box] { fn size(b: Box) -> Int = b.p.x }
fn first[T](items: List[T]) -> T = match items { [one] | [one, ..] -> one
  _ -> todo() }
fn f(x: Int) -> Int = {
  with handle Log { note(_) => () }
  let Point { y, .. } = Point { x, y: first([2]) }
  var total = measure(Circle(radius: y), scale: 2)
  total = total + size(Box { p: Point { x: 1, y } })
  total
}
test f { assert f(1) > 0 }
"""
        places = """‸Point ‸Shape ‸Log ‸Sized ‸measure ‸size first[‸T [‸one f(‸x {_‸y,
            ‸note ‸radius ‸scale ‸total"""
        for place in (word.replace("_", " ") for word in places.split()):
            with self.subTest(place):
                name = place.split("‸")[1].rstrip(",")
                text = self.rename(text.replace(place.replace("‸", ""), place, 1), name + "2")
                self.assertIn(name + "2", text)
                self.assertEqual(self.errors() + self.errors(self.shapes), [])
        self.assertIn("area as measure2}", text)
        self.assertIn("let Point2 { y: y2, .. } = Point2 { x: x2, y: first([2]) }", text)
        text = self.rename(text.replace("p.x", "p.‸x"), "across")
        self.assertIn("test g {", self.rename(text.replace("fn f(", "fn ‸f("), "g"))
        self.assertIn("  across: Int,", self.texts[self.shapes])

    def assert_renames(self, text):
        """From each `‸`, all the names at a `‸` change, and no other."""
        parts = text.split("‸")
        old = re.match(r"\w+", parts[1])[0]
        wanted = text.replace("‸" + old, old + "2")
        for i in range(1, len(parts)):
            at_one = "".join(parts[:i]) + "‸" + "".join(parts[i:])
            self.assertEqual(self.rename(at_one, old + "2"), wanted)
            self.assertEqual(self.errors(), [])

    def test_projections_and_effect_variables(self):
        text = """trait Source[{S}S] {{
  type {Item}Item
  effect {Pull}Pull = !()
  fn next(s: {S}S) -> {S}S.{Item}Item !{S}S.{Pull}Pull
}}
trait Other[O] {{ type Item }}
impl Source[Int] {{
  type {Item}Item = Int
  effect {Pull}Pull = !io
  fn next(s: Int) -> Int !io = s
}}
fn pull[{T}T: Source + Add, U: Other](s: {T}T, u: U, i: U.Item) -> {T}T . {Item}Item
  !({T}T.{Pull}Pull | {T}T.Add) = next(s + s)
fn call[!{e}e](f: fn() -> Int !{e}e) -> Int !{e}e = f()
fn again(f: fn() -> Int !e) -> Int !e = call(f)
""".replace("Item\n  !(", "Item !(")
        names = ["S", "Item", "Pull", "T", "e"]
        for name in names:
            self.assert_renames(text.format(**{one: "‸" * (one == name) for one in names}))

    def test_doc_links(self):
        self.assert_renames(
            "## [`‸f`] and [`main.‸f`], but not `f`, [`f`](url) or\n## ```\n## [`f`]\n## ```\n\n"
            '# [`f`]\nfn ‸f() = """\n  ## [`f`]\n  """\ntype T = {\n  ## 😀 [`‸f`]\n  f: Int,\n}\n'
        )
        self.assert_renames("## [`‸T.A`] [`‸T`]\ntype ‸T = A(n: Int) | B\n")
        self.assert_renames("## [`T.‸A`] [`‸A`] [`T.‸A.n`]\ntype T = ‸A(n: Int) | B\n")
        self.assert_renames("use shapes as ‸s\n## [`‸s`] [`‸s.area`]\nfn f() = ‸s.Dot\n")
        self.assert_renames("use shapes.{Dot as ‸D}\n## [`‸D`]\nfn f() = ‸D\n")
        text = "use shapes\n## [`shapes.Point.‸x`]\nfn f() = shapes.Dot\n"
        self.assertIn("[`shapes.Point.across`]", self.rename(text, "across"))
        self.assertIn("  across: Int,", self.texts[self.shapes])

    def test_a_file_that_cannot_be_read_may_have_the_name(self):
        (self.folder / "src/old.dawn").write_bytes(b"use main\n# \xe9\nfn h() = main.once()\n")
        self.assertIn("`once` in src/old.dawn", self.rename("pub fn ‸once() = 1", "twice"))

    def test_a_field_that_is_written_short(self):
        text = "type P = { ‸x: Int }\nfn f(x: Int) = P { x }"
        self.assertEqual(self.rename(text, "n"), "type P = { n: Int }\nfn f(x: Int) = P { n: x }")

    def test_in_half_written_code(self):
        text = "fn ‸f() = 1\nfn g() = {\n  let a = f( +\n}"
        self.assertEqual(self.rename(text, "h"), text.replace("‸", "").replace("f(", "h("))

    def test_refusals(self):
        for text, name, reason in [
            ("fn ‸f() = 1", "match", "is a keyword"),
            ("fn ‸f() = 1", "Big", "a lower-case letter"),
            ("fn ‸f() = 1", "a b", "must be one name"),
            ("fn ‸f() = 1\nfn g() = 2", "g", "`g` is already a function"),
            ("fn f(a: Int) = { let ‸b = 1\n a + b }", "a", "would hide another name"),
            ("fn f(a: Int, b: Int) = { let ‸c = a\n let d = b\n c + b }", "b", "would hide"),
            ("## [`len`]\nfn ‸f() = 1", "len", "would hide another name"),
            ("type P = { ‸x: Int }\nfn f(p: P) = {\n  p.x + )\n}", "y", "`x` in src/main.dawn:3"),
            ("type P = { ‸x: Int }\nfn f(p: Nope) = p.x", "y", "an error hides"),
            ("fn f() = ‸len([1])", "size", "outside this project"),
        ]:
            self.assertIn(reason, self.rename(text, name))


if __name__ == "__main__":
    harness.main()
