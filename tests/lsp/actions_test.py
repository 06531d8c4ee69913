"""Quick fixes, and the action that organizes imports."""

from tests import harness
from tests.lsp.editing import ERROR, Editing, whole


class Fixing(Editing):
    def fixes(self, text):
        """By title, the text after each fix of the first error."""
        self.edit(text)
        return self.actions(text, self.published(ERROR)[0]["range"], only=["quickfix"])

    def fixed(self, text, title):
        fixes = self.fixes(text)
        for fixed in fixes.values():
            self.edit(fixed)
            self.assertEqual(self.errors(), [], fixed)
        (fixed,) = (fixes[one] for one in fixes if title in one)
        return fixed


class Fixes(Fixing):
    def test_a_missing_import(self):
        body = 'fn f() = str.trim("")\n'
        self.assertEqual(
            self.fixed("## Doc.\n\n" + body, "std/str"), "## Doc.\n\nuse std/str\n\n" + body
        )
        self.assertEqual(
            self.fixed("## Doc.\n" + body, "std/str"), "use std/str\n\n## Doc.\n" + body
        )
        text = "use shapes.{Point}\nfn f(p: Point, s: Shape) = 1"
        self.assertIn("use shapes.{Point, Shape}\n", self.fixed(text, "shapes.{Shape}"))

    def test_only_an_import_that_mends_is_offered(self):
        text = 'use std/str as s\nfn f() = s.trim(str.trim(""))'
        self.assertEqual(self.fixed(text, ""), text.replace("str.trim", "s.trim"))
        text = 'use std/str\nfn f() = trim("")'
        self.assertEqual(self.fixed(text, ""), text.replace("trim", "str.trim"))
        self.assertIn("std/list", self.fixed("fn f() -> List[Int] = take([1], 1)", ""))
        self.assertEqual(self.fixes('fn f(str: Int) = 1\nfn g() = str.trim("")'), {})
        self.assertIn(
            "Add `use std/str`", self.fixes('fn f() = str.trim("")\nfn g() = str.trim(1)')
        )

    def test_an_import_leaves_comments_where_they_belong(self):
        body = 'fn f() = str.trim("")\n'
        for before, after in [
            ("## Module.\n# Plain.\n", "## Module.\n\nuse std/str\n\n# Plain.\n"),
            ("\ufeff## Of f.\r\n", "\ufeffuse std/str\r\n\r\n## Of f.\r\n"),
            ("\ufeff## Module.\r\r", "\ufeff## Module.\r\ruse std/str\r\r"),
        ]:
            line = body.replace("\n", before[-1])
            self.assertEqual(self.fixed(before + line, "std/str"), after + line)
        body = "fn f() = drop(reverse([1]), 1)\n"
        for before, after in [
            ("{drop, reverse, # b, c\n  take}", "{drop, reverse, # b, c\n}"),
            ("{take, # a\n  drop, reverse}", "{# a\n  drop, reverse}"),
            ("{\n  drop,\n  take,\n  # c\n  reverse,\n}", "{\n  drop,\n  # c\n  reverse,\n}"),
            ("{drop, take as t, reverse}", "{drop, reverse}"),
        ]:
            fixed = self.fixed(f"use std/list.{before}\n{body}", "Remove")
            self.assertEqual(fixed, f"use std/list.{after}\n{body}")
        for before, after in [
            ("## Module.\nuse std/str\n", "## Module.\n\n"),
            ("use std/str\n\n## A note.\n\n", "\n## A note.\n\n"),
            ("\ufeffuse std/str # why\n", "\ufeff# why\n"),
            ("use std/str ## why\n", "\n## why\n\n"),
        ]:
            self.assertEqual(self.fixed(before + "fn f() = 1", "Remove"), after + "fn f() = 1")

    def test_an_unused_import(self):
        body = "fn f(p: Point) = 1\n"
        for imports in [
            "use std/str\nuse shapes.{Point}",
            "use shapes.{Log, Point}",
            "use shapes.{Point, area as a}",
        ]:
            self.assertEqual(
                self.fixed(f"{imports}\n{body}", "Remove"), "use shapes.{Point}\n" + body
            )

    def test_missing_arms(self):
        head = "type T = A | B(n: Int) | C | D | E | F | G\nfn f(t: T) -> Int =\n  match t {"
        arms = [f"{pattern} -> todo()" for pattern in ["B(_)", *"CDEFG"]]
        self.assertEqual(
            self.fixed(head + "\n    A -> 1 # one\n  }", "arms"),
            head + "\n    A -> 1 # one\n    " + "\n    ".join(arms) + "\n  }",
        )
        self.assertEqual(
            self.fixed(head + " A -> 1 }", "arms"), f"{head} A -> 1, {', '.join(arms)} }}"
        )

    def test_added_arms_are_spelled_as_the_module_can(self):
        self.write("src/maker.dawn", "use shapes\npub fn make() -> shapes.Shape = shapes.Dot\n")
        for head, value, arm, wanted in [
            ("use shapes", "shapes.Dot", "shapes.Dot", "shapes.Square(_)"),
            ("use shapes as s", "Some(s.Dot)", "Some(s.Dot)", "Some(s.Circle(_))"),
            ("use shapes.{Dot, Square as Box}", "Box(1)", "Dot", "shapes.Circle(_) -> todo(), Box"),
            ("use maker", "(maker.make(), true)", "(_, true)", "(_, false)"),
            ("use shapes\ntype T = Dot", "shapes.Dot", "shapes.Circle(_)", "shapes.Dot ->"),
            ("use shapes.{Dot}\nfn shapes() = 1", "Dot", "Dot", "1, _ ->"),
        ]:
            text = f"{head}\nfn f() = match {value} {{ {arm} -> 1 }}"
            self.assertIn(wanted, self.fixed(text, "arms"))

    def test_added_arms_cover_everything(self):
        many = "type Many = " + " | ".join(f"C{i}" for i in range(300))
        for subject, arm in [
            ("Int", "0"),
            ("Option[Bool]", "Some(true)"),
            ("(Int, Bool, String)", '(0, true, "")'),
            ("(Option[Int], Result[Bool, Char])", "(Some(1), Ok(true))"),
            ("List[Option[Int]]", "[None, .., Some(1)]"),
            ("Many", "C7"),
        ]:
            self.fixed(f"{many}\nfn f(x: {subject}) = match x {{\n  {arm} -> 1\n}}", "arms")


class Effects(Fixing):
    def test_every_form_of_a_row(self):
        body = ' = println("")\neffect A { fn a() -> Int }\neffect B { fn b() -> Int }'
        for before, after in [
            ("-> Unit", "-> Unit !io"),
            ("-> Unit !()", "-> Unit !io"),
            ("-> Unit !A", "-> Unit !A !io"),
            ("-> Unit !(A | B)", "-> Unit !(A | B | io)"),
            ("!A", "!A !io"),
            ("-> (Unit) # a = b\n ", "-> (Unit) !io # a = b\n "),
        ]:
            self.assertEqual(self.fixed(f"fn f() {before}{body}", "Add"), f"fn f() {after}{body}")
        for result in ["fn() -> Int", "(fn() -> Int)"]:
            text = f'fn f() -> {result} = {{\n  println("")\n  () => 1\n}}'
            self.assertIn("f() -> (fn() -> Int) !io = {", self.fixed(text, "Add"))

    def test_every_kind_of_effect_and_function(self):
        for text, wanted in [
            ("fn f(g: fn() -> Int !e) -> Int = g()", "-> Int !e = g()"),
            ("fn f[T: Add](a: T) -> T = a + a", "-> T !T.Add ="),
            ('fn f() -> Unit !io = {\n  fn g() -> Unit = print("")\n  g()\n}', "g() -> Unit !io"),
            ('use std/io\nfn f() = map([""], io.read_file)', "io.{Fs}\nfn f() !Fs ="),
            ('use std/io\nfn f() = print(show(io.exists("")))', "f() !Fs !io ="),
            ("use shapes.{Dot, area}\nfn f() -> Int = area(Dot)", "area, Log}\nfn f() -> Int !Log"),
            ("use shapes\nfn note() -> Int = shapes.area(shapes.Dot)", "-> Int !shapes.Log ="),
            ('use shapes.{Log as L}\nfn f() -> Unit = note("")', "-> Unit !L ="),
            (
                'use std/io\neffect Fs { fn own() -> Int }\nfn f() -> Bool = io.exists("")',
                "-> Bool !io.Fs =",
            ),
        ]:
            self.assertIn(wanted, self.fixed(text, "Add"))

    def test_another_error_at_the_same_place(self):
        text = 'use std/io\nfn f() -> String = io.read_file("").unwrap_or("")'
        self.assertEqual(list(self.fixes(text)), ["Add `!Fs` to the signature of `f`"])

    def test_the_callers_come_next(self):
        self.write("src/user.dawn", "use main\nfn g() -> Unit = main.f()\n")
        self.fixed('pub fn f() -> Unit = println("")', "Add `!io` to the signature of `f`")
        self.assertEqual(self.errors(self.folder / "src/user.dawn"), ["main.f()"])

    def test_a_handler_where_no_row_can_take_it(self):
        main, read = "use std/io\npub fn main() -> Unit !io =", 'print("${io.exists("a")}")'
        for before, after in [
            (f"{main} {read}", f"{main} io.with_fs_real(() => {read})"),
            (
                f"{main} {{\n  # c\n  var n = 1\n  {read}\n  n = 2\n}}",
                f"{main} {{\n  with <- io.with_fs_real\n  # c\n  var n = 1\n  {read}\n  n = 2\n}}",
            ),
            (
                'use std/io\ntest "t" { assert io.exists("a") }',
                'use std/io\ntest "t" {\n  with <- io.with_fs_real\n  assert io.exists("a")\n}',
            ),
        ]:
            self.assertEqual(self.fixed(before, ""), after)
        text = "use std/io.{exists}\npub fn main() -> Unit !io = {\n  if exists(``) { return }\n}"
        self.assertIn("io.with_fs_real", self.fixed(text, ""))
        text = "use std/mem\nfn f() -> Int = mem.at(mem.new(1), 0)"
        self.assertIn("= mem.with_mem(() => mem.at(", self.fixed(text, "Handle"))

    def test_a_handler_that_needs_another(self):
        start = "use std/net\nuse std/task\npub fn main() -> Unit !io = {\n"
        tasks, rest = "  with <- task.with_tasks_real\n", '  let _ = net.listen("::1", 0)\n}'
        wanted = f"{start}{tasks}  with <- net.with_net_real\n{rest}"
        self.assertEqual(self.fixed(start + tasks + rest, ""), wanted)
        self.assertEqual(self.fixed(start.replace("use std/task\n", "") + rest, ""), wanted)

    def test_what_is_offered(self):
        text = 'use std/io\nfn f() -> Bool !io = io.exists("")'
        titles = ["Add `!Fs` to the signature of `f`", "Handle `!Fs` with `with_fs_real`"]
        self.assertEqual(list(self.fixes(text)), titles)
        self.assertEqual(list(self.fixes(text.replace(" !io", ""))), titles[:1])
        self.assertEqual(self.fixes('const C: Unit = println("")'), {})
        self.assertEqual(self.fixes('use shapes\ntest "t" { shapes.note("") }'), {})


class Organizing(Editing):
    BODY = "\nfn f(s: String) = drop(reverse([str.trim(s)]), 1)\n"

    def organized(self, text):
        """Also checks that a second time changes nothing."""
        only = ["source.organizeImports"]
        text = self.actions(text, whole(text), only=only).get("Organize imports", text)
        self.assertEqual(self.actions(text, whole(text), only=only), {}, text)
        return text

    def test_it_removes_merges_sorts_and_adds(self):
        wanted = "use std/list.{drop, reverse}\nuse std/str\n" + self.BODY
        for imports in [
            "use std/str\nuse std/map\nuse std/list.{reverse, take as t, drop}\nuse shapes.{Log}\n",
            "use std/list.{reverse}\nuse std/str\nuse std/str\nuse std/list.{drop, reverse}\n",
            "use std/set\n\nuse std/str\nuse std/list.{drop}\n\nuse std/list.{reverse}\n",
        ]:
            self.assertEqual(self.organized(imports + self.BODY), wanted)
        self.assertEqual(self.organized("use std/list.{reverse, drop}\n" + self.BODY), wanted)
        # Both modules have a `drop`, and only the first import tells which is meant.
        text = "fn f(s: String) = drop([str.trim(s)], 1)"
        self.assertEqual(self.organized(text), "use std/list.{drop}\nuse std/str\n\n" + text)
        crlf = "\ufeff" + wanted.replace("\n", "\r\n")
        self.assertEqual(self.organized(crlf.replace("use", "use std/set\r\nuse", 1)), crlf)

    def test_comments_stay(self):
        for before, after in [
            (
                "## Module.\nuse std/str # a\n# b\nuse std/list.{reverse, drop} # c\n",
                "## Module.\n# b\nuse std/list.{drop, reverse} # c\nuse std/str # a\n",
            ),
            (
                "use std/list.{\n  reverse, # a\n  # b\n  take, # c\n  drop,\n  # d\n}\nuse std/str\n",
                "use std/list.{\n  drop,\n  reverse, # a\n  # b\n  # c\n  # d\n}\nuse std/str\n",
            ),
            (
                "use std/list.{drop} # a\nuse std/list.{reverse} # b\nuse std/set # c\nuse std/str\n",
                "# b\nuse std/list.{drop, reverse} # a\n# c\nuse std/str\n",
            ),
            (
                "use std/str\n## a\nuse std/list.{drop, reverse}\n",
                "\n## a\nuse std/list.{drop, reverse}\nuse std/str\n",
            ),
        ]:
            self.assertEqual(self.organized(before + self.BODY), after + self.BODY)
        self.assertEqual(self.organized("## M.\nuse std/str\nfn f() = 1"), "## M.\n\nfn f() = 1")

    def test_what_it_leaves(self):
        self.write("src/one.dawn", "pub fn twin() -> Int = 1\n")
        self.write("src/two.dawn", "pub fn twin() -> Int = 2\n")
        for text in [
            "use shapes.{Shape}\nfn f() = Dot\nfn g() = oops",
            "use std/str\nfn f() = {\n  str.trim( +\n}",
            "use std/str\n\nuse shapes\nfn f() = (str.trim(``), shapes.Dot)",
            "use std/list.{\n  drop,\n  take,\n}\nfn f() = drop(take([1], 1), 1)",
            "fn f() = twin()",
        ]:
            self.assertEqual(self.organized(text), text)

    def test_with_errors_and_in_an_edition_that_allows_unused_imports(self):
        self.assertEqual(self.organized("use std/str\n\nfn f() = oops"), "fn f() = oops")
        self.write("dawn.toml", 'schema = 1\nname = "app"\nedition = "0.67"\n')
        self.assertEqual(self.organized("use std/str\n\nfn f() = 1"), "fn f() = 1")

    def test_the_kinds_that_are_asked_for(self):
        text = "use std/str\nfn f() = 1"
        fix, organize = "Remove the unused import", "Organize imports"
        for context, wanted in [
            ({}, [fix, organize]),
            ({"triggerKind": 2}, [fix]),
            ({"only": ["quickfix"]}, [fix]),
            ({"only": ["source"], "triggerKind": 2}, [organize]),
            ({"only": ["source.fixAll", "refactor", "quick"]}, []),
        ]:
            self.assertEqual(list(self.actions(text, whole(text), **context)), wanted)


if __name__ == "__main__":
    harness.main()
