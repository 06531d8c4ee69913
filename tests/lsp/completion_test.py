"""Completion and signature help."""

from corpora.bench.lsp_client import apply_edits
from tests import harness
from tests.lsp.editing import Editing


class Completion(Editing):
    START = "use shapes.{Point, Shape, area}\nuse std/str\n"

    def labels(self, text):
        return [item["label"] for item in self.ask("completion", text)]

    def assert_offers(self, text, wanted, unwanted=""):
        labels = set(self.labels(self.START + text))
        self.assertEqual(
            (set(wanted.split()) - labels, set(unwanted.split()) & labels), (set(), set()), text
        )

    def test_names(self):
        text = "fn f(a: Int) = {\n  { let gone = 1 }\n  let b = 2\n  ‸\n  let later = 3\n}"
        self.assert_offers(text, "a b f area Circle println str match", "gone later hidden Int")
        self.assertEqual(self.labels(text)[:2], ["b", "a"])
        self.assert_offers('fn f(name: Int) = "😀 ${na‸', "name")

    def test_fields_and_methods_wherever_the_line_stops(self):
        for line in ["p.‸", "p.x‸", "area(Dot, p.‸", "if p.‸", "let n = [(1, p.‸", '"${p.‸}"']:
            for rest in ["\n  let z = 1\n  z\n}\n", "", "\nfn g() = 1\n"]:
                self.assert_offers(f"fn f(p: Point) = {{\n  {line}{rest}", "x y", "area p let")
        self.assert_offers("fn f() = map([Point { x: 1, y: 2 }], q => q.‸)", "x y")
        self.assert_offers("fn f(s: Shape) = s.‸", "area", "x radius filter")
        self.assertEqual(self.labels(self.START + "fn f() = Point { ‸ }"), ["x", "y"])

    def test_members_types_effects_and_patterns(self):
        self.assert_offers("fn f() = str.‸", "trim split", "println area")
        self.assert_offers("use shapes\nfn f() = shapes.‸", "area Dot", "hidden")
        self.assert_offers("fn f[T](a: ‸) = 1", "Int T Point List", "area Never Circle")
        self.assert_offers("fn f() -> ‸", "Int Never")
        self.assert_offers("effect Ask { fn ask() -> Int }\nfn f() -> Int !‸ = 1", "io Ask", "Int")
        self.assert_offers("fn f(s: Shape) = match s {\n  ‸\n}", "Circle Dot", "area")

    def test_imports(self):
        self.assert_offers("use ‸", "shapes std/list json/parser", "main std/internal/core")
        self.assert_offers("use std/‸", "list int/u8", "shapes")
        self.assert_offers("use std/list.{map, ‸", "fold", "map")
        self.assert_offers("use json/parser.{\n  ‸\n}", "parse")

    def test_nothing_in_text(self):
        for text in ["# so‸", 'fn f() = "a‸b"', 'fn f() = "a‸', "fn ‸"]:
            self.assertEqual(self.labels(text), [], text)

    def test_signature_help(self):
        for call, wanted in [
            ("area(‸", "shape: Shape"),
            ("area(Circle(1), ‸)", "scale: Int = 1"),
            ("area(Circle(‸", "radius: Int"),
            ("Dot.area(‸", "scale: Int = 1"),
            ("Dot |> area(‸", "scale: Int = 1"),
            ("area(scale: 1, shape: ‸", "shape: Shape"),
            ('str.split("a, b", ‸', "sep: String"),
            ("Point { y: ‸", "y: Int"),
            ("g(1, ‸", "Bool"),
        ]:
            text = f"{self.START}fn f(g: fn(Int, Bool) -> Int) = {{\n  {call}\n}}"
            found = self.ask("signatureHelp", text)
            parameters = found["signatures"][0]["parameters"]
            self.assertEqual(parameters[found["activeParameter"]]["label"], wanted, call)
        self.assertIsNone(self.ask("signatureHelp", "fn f() = len([1]) + ‸"))


class AfterADot(Editing):
    def items(self, text):
        return {item["label"]: item for item in self.ask("completion", text)}

    def accepted(self, text, label):
        item = self.items(text)[label]
        edits = [item["textEdit"], *item.get("additionalTextEdits", [])]
        return apply_edits(text.replace("‸", ""), edits)

    def assert_gives(self, text, label, wanted):
        self.assertEqual(self.accepted(text, label), wanted)
        self.edit(wanted)
        self.assertEqual(self.errors(), [], wanted)

    def test_what_each_type_is_offered(self):
        for subject, wanted, unwanted in [
            ("String", "trim split len parse_int", "iter_done panic filter read_file"),
            ("Map[String, Int]", "get insert keys", "sort trim"),
            ("Set[Int]", "insert", "keys"),
            ("List[Int]", "map reverse sort", "join"),
            ("List[String]", "join", "trim"),
            ("List[fn() -> Int]", "reverse", "sort to_string"),
            ("Option[Int]", "map unwrap_or", "sort"),
            ("Result[Int, String]", "map map_err", "sort"),
            ("Bytes", "slice", "trim"),
            ("T", "cmp", "len hash"),
        ]:
            labels = set(self.items(f"fn f[T: Ord](x: {subject}) = x.‸"))
            self.assertEqual(set(wanted.split()) - labels, set(), subject)
            self.assertEqual(set(unwanted.split()) & labels, set(), subject)

    def test_the_order(self):
        text = (
            "use shapes.{Point}\nfn any[T](t: T) = t\nfn norm(p: Point) = 1\nfn f(p: Point) = p.‸"
        )
        labels = list(self.items(text))
        self.assertEqual((labels[:4], labels[-2:]), (["x", "y", "f", "norm"], ["any", "bracket"]))
        labels = list(self.items('use std/io\nuse std/io.{Fs}\nfn f() = "".‸'))
        places = [labels.index(label) for label in ["trim", "read_file", "fs_exists", "to_string"]]
        self.assertEqual(places, sorted(places))

    def test_the_import_is_added(self):
        body = "fn f(s: String) = s.tr‸()\n"
        other = "fn g() = str.lines(``)\n"
        for before, after in [
            ("", "use std/str.{trim}\n\n"),
            ("## Module.\n# Plain.\n", "## Module.\n\nuse std/str.{trim}\n\n# Plain.\n"),
            ("\ufeff## Of f.\r\n", "\ufeffuse std/str.{trim}\r\n\r\n## Of f.\r\n"),
            ("use std/str.{trim}\n", "use std/str.{trim}\n"),
            ("use std/str\n", "use std/str.{trim}\n"),
            (f"use std/str\n{other}", f"use std/str\nuse std/str.{{trim}}\n{other}"),
        ]:
            self.assert_gives(before + body, "trim", after + body.replace("tr‸", "trim"))
        self.assert_gives('fn f() = str.‸("")', "trim", 'use std/str\n\nfn f() = str.trim("")')

    def test_the_module_of_a_projects_type_and_of_a_packages(self):
        self.write("src/maker.dawn", "use shapes\npub fn make() -> shapes.Shape = shapes.Dot\n")
        text = "use maker\nfn f() = maker.make().‸"
        self.assertIn("use maker\nuse shapes.{area}\n", self.accepted(text, "area"))
        self.write("dawn.toml", 'schema = 1\nname = "app"\n[deps]\nmine = "lib"\n')
        self.write("lib/dawn.toml", 'schema = 1\nname = "lib"\n')
        self.write("lib/src/box.dawn", "pub type Box = Full\npub fn open(b: Box) -> Int = 1\n")
        self.write("lib/src/shop.dawn", "use box\npub fn buy() -> box.Box = box.Full\n")
        wanted = "use mine/shop\nuse mine/box.{open}\nfn f() = shop.buy().open()"
        self.assert_gives("use mine/shop\nfn f() = shop.buy().‸()", "open", wanted)

    def test_a_name_that_is_taken_gives_a_qualified_call(self):
        head = "fn f(m: Map[Int, Int], o: Option[Int], s: String) = "
        for body, label, line, wanted in [
            ("1 + m.‸(1)!", "get", "std/map", "1 + map.get(m, 1)!"),
            ("o.ma‸(n => n)", "map", "std/option", "option.map(o, n => n)"),
            ("[m][0] # c\n  .‸(1)", "get", "std/map", "map.get([m][0], # c\n  1)"),
            ("s.‸\nfn trim(n: Int) = n", "trim", "std/str", "str.trim(s)\nfn trim(n: Int) = n"),
            (
                "map => m.‸(map)",
                "get",
                "std/map as std_map",
                "map => std_map.get(m, map)",
            ),
            (
                "(trim: fn() -> Int) => s.‸()",
                "trim",
                "std/str",
                "(trim: fn() -> Int) => str.trim(s)",
            ),
        ]:
            self.assert_gives(head + body, label, f"use {line}\n\n{head}{wanted}")
        start = "use std/map as maps\n" + head
        self.assertEqual(self.accepted(start + "m.‸", "get"), start + "maps.get(m, ")

    def test_every_function_offered_is_the_one_that_is_called(self):
        for subject in ["String", "Map[Int, Int]", "List[Int]", "Option[Int]", "Char"]:
            text = f"fn f(x: {subject}) = x.‸()"
            for label, item in self.items(text).items():
                edits = [item["textEdit"], *item.get("additionalTextEdits", [])]
                call = apply_edits(text.replace("‸", ""), edits)
                at = call.rindex(label + "(")
                shown = self.ask("hover", call[:at] + "‸" + call[at:])["contents"]["value"]
                self.assertIn(item["detail"], shown, call)


class Snippets(Editing):
    CAPABILITIES = {"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}}

    def test_the_cursor_stays_in_the_call(self):
        text = 'use std/map\nfn f(n: Int) = map.from([("${n}", 1)]).‸'
        (item,) = (item for item in self.ask("completion", text) if item["label"] == "get")
        self.assertEqual(item["insertTextFormat"], 2)
        self.assertEqual(item["textEdit"]["newText"], r'map.get(map.from([("\${n\}", 1)]), $0)')


if __name__ == "__main__":
    harness.main()
