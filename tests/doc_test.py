"""`doc`: its JSON, its site and `--show`."""

import json

from tests import harness
from tests.harness import PREFIX

SOURCE = """## Figures.

## A figure, as for [`area`].
pub type Shape[T] =
  ## Round.
  | Circle(radius: T)
  | Dot
derive Show

pub type Point = { x: Int }

pub const LIMIT: Int = 3

pub trait Sized[T] {
  type Measure
  fn size(x: T) -> Int = 0
}

## Notes.
pub effect Log {
  ## One line.
  fn note(text: String) -> Unit
}

pub fn area(shape: Shape[Int], scale: Int = 1) -> Option[Int] !Log = None

pub(pkg) fn shared() -> Int = 1
fn hidden() -> Int = 1
"""


class Doc(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("p/src/geo/shapes.dawn", SOURCE)

    def json_of(self, *arguments):
        result = self.dawnc("doc", *arguments)
        self.assertEqual((result.status, result.err), (0, ""))
        self.assertEqual(self.dawn("doc", *arguments), result)
        return json.loads(result.out)

    def test_json(self):
        (module,) = self.json_of("p")["modules"]
        (area,) = module.pop("fns")
        self.assertEqual(
            area["sig"], "fn area(shape: Shape[Int], scale: Int = ...) -> Option[Int] !Log"
        )
        circle = {"name": "Circle", "fields": [{"name": "radius", "type": "T"}], "doc": "Round."}
        shape = {"name": "Shape", "record": False, "typeParams": ["T"]}
        shape |= {
            "ctors": [circle, {"name": "Dot", "fields": []}],
            "doc": "A figure, as for [`area`].",
        }
        shape |= {"links": [{"module": "geo/shapes", "name": "area", "kind": "fn"}]}
        point = {"name": "Point", "record": True, "typeParams": [], "doc": None}
        point |= {"ctors": [{"name": "Point", "fields": [{"name": "x", "type": "Int"}]}]}
        size = {"name": "size", "sig": "fn size[T: Sized](x: T) -> Int", "hasDefault": True}
        note = {"name": "note", "sig": "fn note(text: String) -> Unit !Log", "doc": "One line."}
        self.assertEqual(
            module,
            {
                "path": "geo/shapes",
                "doc": "Figures.",
                "types": [shape, point],
                "consts": [{"name": "LIMIT", "type": "Int", "doc": None}],
                "traits": [
                    {
                        "name": "Sized",
                        "typeParam": "T",
                        "assoc": ["Measure"],
                        "methods": [size],
                        "doc": None,
                    }
                ],
                "effects": [{"name": "Log", "ops": [note], "doc": "Notes."}],
                "impls": ["Show[Shape[T]]"],
            },
        )

    def test_which_comments_are_docs(self):
        for text, wanted in [
            ("## a\npub fn f() -> Int = 1", (None, "a")),
            ("## a\n\n##  b\n##\n### c\npub fn f() -> Int = 1", ("a", " b\n\n# c")),
            ("## a\n# b\npub fn f() -> Int = 1", ("a", None)),
            ("# a\n## b\n\nfn g() = 1 ## c\npub fn f() -> Int = 1", (None, None)),
        ]:
            (module,) = self.json_of(self.write("a.dawn", text))["modules"]
            self.assertEqual((module["doc"], module["fns"][0]["doc"]), wanted)

    def test_examples(self):
        path = self.write(
            "a.dawn", 'pub fn f() -> Int = 1\ntest f { assert f() == 1 }\ntest "f" {}'
        )
        (function,) = self.json_of(path)["modules"][0]["fns"]
        self.assertEqual(function["examples"], ["test f { assert f() == 1 }"])

    def test_std_in_each_edition(self):
        for edition, has_radix in [("0.98", False), ("0.67", True)]:
            std = self.json_of("--stdlib", "--edition", edition)
            self.assertEqual(list(std), ["modules", "groups", "traits"])
            self.assertIn("std/list", [module["path"] for module in std["modules"]])
            names = [fn["name"] for group in std["groups"] for fn in group["fns"]]
            self.assertEqual((names.count("panic"), "parse_int_radix" in names), (1, has_radix))
        builtins = self.json_of("--builtins")
        functions = [fn for group in builtins["groups"] for fn in group["fns"]]
        self.assertEqual(
            sorted(fn["name"] for fn in functions if fn["comptime"] == "refused"),
            ["args", "catch_panic", "discard", "print", "println"],
        )
        types = builtins["types"]
        self.assertIn({"name": "Map", "params": ["K", "V"]}, types)
        self.assertIn({"name": "Never", "params": [], "use": "return"}, types)

    def test_every_public_name_that_ships_has_a_doc(self):
        std = self.json_of("--stdlib")
        modules = std["modules"] + std["groups"] + [{"traits": std["traits"], "name": "prelude"}]
        for package in (PREFIX / "share/dawn/packages").iterdir():
            modules += self.json_of(package)["modules"]
        bare = []
        for module in modules:
            items = [
                one
                for kind in ["fns", "types", "consts", "traits", "effects"]
                for one in module.get(kind, [])
            ]
            members = [
                one for item in items for one in item.get("ops", []) + item.get("methods", [])
            ]
            bare += [
                f"{module.get('path') or module['name']}.{one['name']}"
                for one in items + members
                if not one.get("doc")
            ]
        self.assertEqual(bare, [])

    def test_errors(self):
        for arguments in [[], ["p", "p"], ["p", "--stdlib"], ["--stdlib", "--builtins"]]:
            self.assert_fails(self.dawnc("doc", *arguments), 2, "usage: dawnc doc")
        self.assert_fails(self.dawnc("doc", "--html", "p"), 2, "go together")
        self.assert_fails(self.dawnc("doc", self.write("a.dawn", "fn f() = g()")), 1, "a.dawn:1:10")
        path = self.write("b.dawn", "## [`Int`] [`f`](x) [`list.map`]\npub fn f() -> Int = 1")
        self.assert_fails(self.dawnc("doc", path), 1, "b.dawn:1:21")

    def test_show(self):
        result = self.dawnc("doc", "--show", "list.fold")
        self.assertRegex(result.out, r"^std/list\n\nfn fold\[.*\n    \S")
        self.assertEqual(self.dawnc("doc", "--show", "std/list.fold"), result)
        folds = [self.dawnc("doc", "--show", f"{name}.fold").out for name in ["list", "map", "set"]]
        self.assert_prints(self.dawnc("doc", "--show", "fold"), "\n".join(folds))
        self.assert_prints(
            self.dawnc("doc", "--show", "Shape.Circle", "p"),
            "geo/shapes\n\nCircle(radius: T)\n    Round.\n",
        )
        self.assertIn("\nfn trim(", self.dawnc("doc", "--show", "str").out)
        self.assert_fails(self.dawnc("doc", "--show", "list.flod"), 1, "did you mean `list.fold`?")

    def test_show_with_a_broken_target(self):
        fold = self.dawnc("doc", "--show", "list.fold").out
        own = "## One.\npub fn one() -> Int = 1\n"
        for rest in [
            "pub fn f() -> Int = true",
            "pub fn f(x: Nope = ) = (\nimpl Show[Nope] {}",
            "use nowhere",
            "## [`nothing`]\npub fn f() = 1",
        ]:
            path = self.write("q/src/main.dawn", own + rest)
            for target in [path, "q"]:
                self.assert_prints(self.dawnc("doc", "--show", "list.fold", target), fold)
                self.assertIn("One.", self.dawnc("doc", "--show", "one", target).out)
        path.write_bytes(b"# \xff\n" + own.encode())
        self.assert_prints(self.dawnc("doc", "--show", "list.fold", "q"), fold)
        self.assert_fails(self.dawnc("doc", "--show", "one", "q"), 1, "is not UTF-8")
        for manifest in ["name = [", 'schema = 1\nname = "q"\n[deps]\nx = { path = "../gone" }']:
            self.write("q/dawn.toml", manifest)
            self.assert_prints(self.dawnc("doc", "--show", "list.fold", "q"), fold)

    def test_show_says_how_to_use_an_entry(self):
        shown = self.dawnc("doc", "--show", "read_file").out
        self.assertIn("\n    Import: `use std/io`, then `io.read_file`\n", shown)
        self.assertIn("\n    Handler for `Fs`: `io.with_fs_real`, `memfs.with_fs`", shown)
        self.assertIn("no `use` is needed", self.dawnc("doc", "--show", "sort").out)
        self.assertIn("`use std/io.{Fs}`\n", self.dawnc("doc", "--show", "Fs").out)
        self.assertRegex(shown, r"\n\n        \S.*io.read_file")
        self.assertNotIn("```", shown)
        for name, module in [("String", "std/str"), ("List", "std/list")]:
            self.assertIn(f"Functions: `{module}`", self.dawnc("doc", "--show", name).out)
        own = "Handler for `Log`: your own `with handle Log`\n"
        self.assertIn(own, self.dawnc("doc", "--show", "area", "p").out)
        self.write(
            "p/src/logs.dawn",
            "use geo/shapes.{Log}\n"
            "pub fn twice[T](body: fn() -> T !Log) -> T !Log = body()\n"
            "pub fn quietly[T](body: fn() -> T !Log) -> T = {\n"
            "  with handle Log { note(text) => () }\n  body()\n}\n",
        )
        self.assertIn("`Log`: `logs.quietly`\n", self.dawnc("doc", "--show", "area", "p").out)

    def test_show_knows_the_shipped_packages(self):
        for name, start in [
            ("json.parse", "json/parser\n\nfn parse("),
            ("json/parser.parse", "json/parser\n\nfn parse("),
            ("json/decode", "json/decode\n    "),
            ("json", "json/decode\n    "),
            ("tea-dom", "tea_dom/"),
            ("with_http_real", "http/http\n\nfn with_http_real"),
        ]:
            for target in [[], ["p"]]:
                shown = self.dawnc("doc", "--show", name, *target).out
                self.assertEqual(shown[: len(start)], start)
        self.assertIn("`http.with_http_real`", self.dawnc("doc", "--show", "http.get").out)
        self.assert_fails(self.dawnc("doc", "--show", "json.prase"), 1, "mean `json.parse`?")
        self.write("p/dawn.toml", 'schema = 1\nname = "p"\n[deps]\nj = { shipped = "json" }\n')
        self.assertIn("`use j/parser`", self.dawnc("doc", "--show", "json.parse", "p").out)

    def test_the_project_around_the_working_folder(self):
        self.write("p/dawn.toml", 'schema = 1\nname = "p"\n')
        for arguments in [[], ["--show", "area"]]:
            inside = harness.run(harness.DAWNC, "doc", *arguments, cwd=self.folder / "p/src/geo")
            self.assert_prints(inside, self.dawnc("doc", *arguments, "p").out)

    def test_defaults_are_as_written(self):
        parameters = (
            'a: String = "x, ${1 + 2} ...)", b: (Int, Int) = (1, 2 * (3 + 4)), c: Int, '
            "d: List[Int] = [@1, 2], e: fn(Int) -> Int = n => -n, g: Char = ','"
        )
        written = parameters.replace("@1,", "1, # one\n  ")
        path = self.write("a.dawn", f"pub fn f({written}\n) -> Int = 1")
        shown = self.dawnc("doc", "--show", "a.f", path).out
        self.assertIn(f"\nfn f({parameters.replace('@', '')}) -> Int\n", shown)


if __name__ == "__main__":
    harness.main()
