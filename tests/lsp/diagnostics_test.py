"""Errors, and the locals that are faded."""

from corpora.bench.lsp_client import apply_edits, path_of
from tests import harness
from tests.harness import PREFIX
from tests.lsp.editing import ERROR, HINT, SHAPES, Editing


class Diagnostics(Editing):
    def test_an_unsaved_change_reaches_other_modules(self):
        self.write("src/user.dawn", "use shapes.{Dot}\nconst D: shapes.Shape = Dot\nuse shapes\n")
        user = self.folder / "src/user.dawn"
        self.edit(SHAPES.replace("Dot", "Spot"), self.shapes)
        self.assertEqual(self.errors(user), ["Dot"])
        self.client.notify("textDocument/didClose", textDocument={"uri": self.shapes.as_uri()})
        self.assertEqual(self.errors(user), [])

    def test_positions_after_wide_characters_and_edits_there(self):
        for start, end in [("", "\n"), ("\ufeff", "\r\n")]:
            text = f'{start}fn f() -> Int = len("世界😀") + oops{end}fn g() -> Int = nope{end}'
            self.edit(text)
            self.assertEqual(self.errors(), ["oops", "nope"])
        changes = [
            {"range": error["range"], "text": "1"} for error in self.client.diagnostics[self.main]
        ]
        self.client.notify(
            "textDocument/didChange",
            textDocument={"uri": self.main.as_uri()},
            contentChanges=changes,
        )
        self.assertEqual(self.client.await_diagnostics(self.main), [])

    def test_constants_follow_the_bodies_that_they_run(self):
        self.edit("use std/int/u8.{U8}\nfn f() -> U8 = 300\n")
        self.assertEqual(self.errors(), ["300"])
        other = self.folder / "src/never_saved.dawn"
        self.edit("pub fn n() -> Int = 1\n", other)
        self.edit("use never_saved.{n}\nconst C: Int = 1 / n()\n")
        self.assertEqual(self.errors(), [])
        self.edit("pub fn n() -> Int = 0\n", other)
        self.assertEqual(self.errors(), ["C"])

    def test_changes_on_disk(self):
        self.edit("use later\nfn f() -> Int = later.g()\n")
        self.assertEqual(self.errors(), ["later"])
        self.write("src/later.dawn", "pub fn g() -> Int = 1\n")
        self.client.notify("workspace/didChangeWatchedFiles", changes=[])
        self.assertEqual(self.errors(), [])
        manifest = self.write("dawn.toml", "schema = 1\nname = 3\n")
        self.client.notify("workspace/didChangeWatchedFiles", changes=[])
        self.assertEqual(len(self.errors(manifest)), 1)

    def test_a_file_of_std_and_a_program_with_java(self):
        # A jar that is not in the cache is neither fetched nor in the JDK's way.
        self.write("dawn.toml", 'schema = 1\nname = "app"\n[java-deps]\nx = "no.such:x:1.0"\n')
        path = (PREFIX / "share/dawn/std/list.dawn").resolve()
        self.edit(path.read_text(), path)
        self.assertEqual(self.errors(path), [])
        java = 'use java "java.util.ArrayList"\nfn f() -> Int !io = ArrayList.new().si‸ze()\n'
        self.assertIn("size", [item["label"] for item in self.ask("completion", java)])
        self.assertEqual(self.errors(), [])

    def test_an_error_links_to_its_page(self):
        self.edit('fn f() -> Unit = println("")')
        (error,) = self.published(ERROR)
        self.assertIn("E0501", path_of(error["codeDescription"]["href"]).read_text())


class UnusedLocals(Editing):
    def assert_fades(self, marked):
        """Just the names after a `~`."""
        self.edit(marked.replace("~", ""))
        hints = self.published(HINT)
        self.assertEqual([hint["tags"] for hint in hints], [[1]] * len(hints))
        marks = [
            {"range": hint["range"], "newText": "~" + self.marked(self.main, hint["range"])}
            for hint in hints
        ]
        self.assertEqual(apply_edits(self.texts[self.main], marks), marked)

    def test_every_kind_of_local(self):
        self.assert_fades("""use shapes.{Point, Shape, Log}
## Takes [`f`].
fn f(p: Point, s: Shape, ~extra: Int, _spare: Int) -> Int = {
  let (~a, b) = (1, 2)
  let Point { ~x, y } = p
  var ~count = 0
  count = 1
  for ~i in 0..3 {}
  fn ~helper(~n: Int) -> Int = 1
  with handle Log { note(~text) => () }
  let rest = match [1] { [~one, ..~more] -> 1, _ -> 2 }
  let shadow = 1
  let sizes = map([b], ~item => { let ~shadow = 2 })
  match s { Circle(~r) | Square(~r) -> "${shadow}".len(), Dot -> y + rest + len(sizes) }
}
fn g(x: Int, y: Int) = f(Point { x, y }, Dot, extra: 1, _spare: 2)
trait Named[T] { fn name(value: T) -> String }
fn abs(n: Int) -> Int !io = extern c "labs"
""")
        self.assertEqual(self.errors(), [])
        self.assertIn("`count` is assigned, but never read", str(self.published(HINT)))

    def test_an_error_fades_no_name_that_it_may_hide(self):
        self.assert_fades("fn f(a: Int) = {\n  let b = 1\n  g(a, b +\n}\nfn g(~c: Int) = 1")
        self.assert_fades("fn f(a: Int, ~b: Int, g: fn(Int) -> Int) = nope(a).g()")


if __name__ == "__main__":
    harness.main()
