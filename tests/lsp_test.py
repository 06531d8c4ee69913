"""`lsp`, through its protocol. A `‸` in a text is the cursor."""

import io
import json
import os
import random
import re

from corpora.bench.lsp_client import (
    Client,
    apply_edits,
    frame,
    path_of,
    position_of,
    read_frame,
    span_of,
)
from tests import harness
from tests.harness import DAWNC, PREFIX, ROOT

SHAPES = """## Plane figures.

## A place on the plane.
pub type Point = {
  ## How far right.
  x: Int,
  y: Int,
}

pub type Shape = Circle(radius: Int) | Square(side: Int) | Dot

pub effect Log {
  fn note(text: String) -> Unit
}

pub trait Sized[T] {
  fn size(x: T) -> Int
}

## Roughly.
pub fn area(shape: Shape, scale: Int = 1) -> Int !Log = {
  note("area")
  match shape {
    Circle(n) | Square(n) -> n * n * scale
    Dot -> 0
  }
}

fn hidden() -> Int = 1
"""
PARSE_ERROR = {"jsonrpc": "2.0", "id": None, "error": {"code": -32700, "message": "Parse error"}}
INITIALIZE = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}}


class Protocol(harness.FolderTest):
    def talk(self, data, drive=None):
        result = (drive or self.dawnc)("lsp", stdin=data)
        stream = io.BytesIO(result.stdout)
        return result.status, list(iter(lambda: read_frame(stream), None))

    def codes(self, *messages):
        _, replies = self.talk(b"".join(map(frame, messages)))
        return [reply.get("error", {}).get("code") for reply in replies]

    def test_a_bad_header_is_one_error_and_the_end(self):
        lengths = [b"", b"+2", b"-2", b"2.0", b"2e0", b"0_2", b"67108865", b"9" * 30, "２".encode()]
        headers = [b"Content-Length: " + length for length in lengths]
        headers += [b"Content-Length 2", b": 2", b"Content-Length : 2", b"X: 1", b""]
        headers += [b"Content-Length: 2\r\nContent-Length: 3", b"Content-Length: 2\r\n(x): 1"]
        for header in headers:
            with self.subTest(header):
                data = header + b"\r\n\r\n{}" + frame(INITIALIZE)
                self.assertEqual(self.talk(data), (1, [PARSE_ERROR]))
        for cut_short in [b"Content-Len", b"Content-Length: 5\r\n\r\n{}"]:
            self.assertEqual(self.talk(cut_short), (1, [PARSE_ERROR]))
        self.assertEqual(self.talk(b""), (0, []))

    def test_the_largest_header(self):
        start = b"content-LENGTH:\t02 \r\nContent-Length: 2\r\nX: "
        for size, code in [(8192, -32600), (8193, -32700)]:
            _, replies = self.talk(start.ljust(size - 4, b"x") + b"\r\n\r\n{}")
            self.assertEqual([reply["error"]["code"] for reply in replies], [code])

    def test_a_bad_body_is_an_error_and_the_next_is_read(self):
        for body in [b"", b"{", b'"\xff"', b'"\xed\xa0\x80"', b"{}\0", b"[" * 1000000]:
            self.assertEqual(self.codes(body, INITIALIZE), [-32700, None])

    def test_lifecycle(self):
        hover, shutdown = ({"id": 2, "method": name} for name in ["textDocument/hover", "shutdown"])
        self.assertEqual(
            self.codes(hover, INITIALIZE, INITIALIZE, shutdown, hover),
            [-32002, None, -32600, None, -32600],
        )
        for messages, status in [([INITIALIZE, shutdown], 0), ([INITIALIZE], 1)]:
            data = b"".join(map(frame, [*messages, {"method": "exit"}, hover]))
            code, replies = self.talk(data)
            self.assertEqual((code, len(replies)), (status, len(messages)))

    def test_bad_requests(self):
        position = {"textDocument": {"uri": "file:///a.dawn"}, "position": {"line": -1}}
        codes = self.codes(
            INITIALIZE,
            [],
            {"id": {}, "method": "shutdown"},
            {"id": 2, "method": 3},
            {"id": 2, "method": "no/such"},
            {"method": "$/cancelRequest"},
            {"method": "textDocument/didChange", "params": 7},
            {"id": 2, "method": "textDocument/hover", "params": "x"},
            {"id": 2, "method": "textDocument/hover", "params": position},
            {"id": 2, "method": "shutdown"},
        )
        self.assertEqual(codes, [None, -32600, -32600, -32600, -32601, -32602, -32602, None])

    def test_both_drivers_say_the_same(self):
        document = {"uri": "untitled:one", "text": "fn f() -> Int = true"}
        opening = {"method": "textDocument/didOpen", "params": {"textDocument": document}}
        data = frame(INITIALIZE) + frame(opening)
        _, replies = self.talk(data)
        self.assertEqual(replies[1]["params"]["diagnostics"][0]["code"], "E0301")
        self.assertEqual(self.talk(data, self.dawn), (0, replies))


class Editing(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve() / "my 项目 100%"
        manifest = 'schema = 1\nname = "app"\n[deps]\njson = { shipped = "json" }\n'
        self.write("dawn.toml", manifest)
        self.shapes = self.write("src/shapes.dawn", SHAPES)
        self.main = self.write("src/main.dawn", "")
        self.texts = {}
        environment = {"PATH": os.environ["PATH"], "XDG_CACHE_HOME": str(harness.new_folder())}
        environment["DAWN_MAVEN_MIRROR"] = str(harness.new_folder())
        self.client = Client([DAWNC, "lsp"], self.folder, environment)

    def tearDown(self):
        self.assertEqual(self.client.close(), 0)

    def text_of(self, path):
        return self.texts[path] if path in self.texts else path.read_text()

    def edit(self, text, path=None):
        """Gives the parameters of a request at the cursor."""
        path = path or self.main
        document = {"uri": path.as_uri(), "version": 1, "text": text.replace("‸", "")}
        if path in self.texts:
            self.client.notify(
                "textDocument/didChange", textDocument=document, contentChanges=[document]
            )
        else:
            self.client.notify("textDocument/didOpen", textDocument=document)
        self.texts[path] = document["text"]
        self.client.await_diagnostics(path)
        return {
            "textDocument": {"uri": path.as_uri()},
            "position": position_of(text, max(text.find("‸"), 0)),
        }

    def ask(self, method, text, path=None, **more):
        reply = self.client.request(f"textDocument/{method}", **self.edit(text, path), **more)
        return reply["result"] if "result" in reply else reply["error"]["message"]

    def marked(self, path, where):
        begin, end = span_of(self.text_of(path), where)
        return self.text_of(path)[begin:end]

    def errors(self, path=None):
        """The text under each of the file's errors."""
        path = path or self.main
        self.client.request("workspace/symbol", query="wait for all that was published")
        return [self.marked(path, one["range"]) for one in self.client.diagnostics.get(path, [])]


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


class Buffers(Editing):
    def change(self, start, end, text, raw=False):
        """With `raw`, the text goes as the bytes that Python's escapes stand for."""
        ends = [{"line": line, "character": character} for line, character in [start, end]]
        change = {"range": dict(zip(["start", "end"], ends, strict=True)), "text": text}
        params = {"textDocument": {"uri": self.main.as_uri()}, "contentChanges": [change]}
        message = {"method": "textDocument/didChange", "params": params}
        body = json.dumps(message, ensure_ascii=not raw).encode(errors="surrogateescape")
        self.client.input.write(frame(body))

    def formatted(self, path=None):
        document = {"uri": (path or self.main).as_uri()}
        reply = self.client.request("textDocument/formatting", textDocument=document)
        if "error" in reply:
            return reply["error"]["message"]
        return reply["result"] and reply["result"][0]["newText"]

    def test_text_that_is_not_unicode(self):
        cases = [("\udce9", True), ("\udcf0\udc9f", True), ("\ud83d", False), ("\ude00", False)]
        for bad, raw in cases:
            self.edit("fn f( ) = 1\n")
            self.change((0, 0), (0, 0), f'# "é\\😀{bad}x\n', raw)
            self.assertIsNone(self.formatted())
            (error,) = self.client.diagnostics[self.main]
            self.assertIn("is not UTF-8", error["message"])
            self.assertEqual(error["range"]["start"], {"line": 0, "character": 7})
            self.change((0, 7), (0, 7 + len(bad)), "e")
            self.assertEqual(self.formatted(), '# "é\\😀ex\nfn f() = 1\n')

    def test_half_of_a_pair_is_changed(self):
        self.edit("#  😀\nfn f( ) = 1")
        self.change((0, 4), (0, 5), "\ude01")
        self.assertEqual(self.formatted(), "#  😁\nfn f() = 1\n")

    def test_line_ends_and_places_past_the_end(self):
        self.edit("\ufeff# a\r# b\r\nfn f( ) = 1")
        self.change((0, 99), (0, 2**70), "!")
        self.change((1, 3), (1, 2), "c")
        self.change((9, 0), (9, 9), "\r# d")
        self.assertEqual(self.formatted(), "# a!\n# c\nfn f() = 1\n# d\n")

    def test_no_edit_follows_a_change_that_was_lost(self):
        cut_short = b'{"method": "textDocument/didChange", "params": {'
        for lose in [
            lambda: self.change((0, -1), (0, 0), "# a\n"),
            lambda: self.client.input.write(frame(cut_short)),
        ]:
            self.edit("fn f( ) = 1")
            self.assertEqual(self.formatted(), "fn f() = 1\n")
            lose()
            self.assertIn("open it again", self.formatted())

    def test_one_file_under_two_uris(self):
        link = self.folder.parent / "link"
        link.symlink_to(self.folder)
        linked = link / "src/main.dawn"
        saved = "use shapes\nfn f( ) = shapes.‸Dot\n"
        self.edit("fn unsaved() = oops\n" + saved, linked)
        self.edit(saved)
        self.assertEqual((self.errors(linked), self.errors()), (["oops"], []))
        self.assertIn("unsaved", self.formatted(linked))
        self.assertNotIn("unsaved", self.formatted())
        changes = self.ask("rename", saved, newName="Spot")["changes"]
        for path in [linked, self.main]:
            renamed = apply_edits(self.texts[path], changes[path.as_uri()])
            self.assertEqual(renamed, self.texts[path].replace("Dot", "Spot"))
        self.client.notify("textDocument/didClose", textDocument={"uri": self.main.as_uri()})
        self.assertIn("unsaved", self.formatted(linked))
        (place,) = self.ask("definition", saved, linked)
        self.assertEqual(path_of(place["uri"]), link / "src/shapes.dawn")


class Navigation(Editing):
    def hover(self, text):
        return self.ask("hover", "use shapes.{Point, Shape, Log, area}\n" + text)["contents"][
            "value"
        ]

    def test_hover(self):
        self.assertEqual(
            self.hover("fn f() -> Int !Log = ar‸ea(Dot)"),
            "```dawn\nfn area(shape: Shape, scale: Int = ...) -> Int !Log\n```\n\nRoughly.",
        )
        self.assertIn("x: Int\n```\n\nHow far right.", self.hover("fn f(p: Point) = p.x‸"))
        self.assertIn("{ x: Int, y: Int }\n```\n\nA place", self.hover("fn f(p: ‸Point) = 1"))
        self.assertIn("ys: List[T]", self.hover("fn f[T](x: T) = { let ys = [x]\n ‸ys }"))
        self.assertIn("n: String", self.hover('fn f() = map(["😀"], ‸n => n)'))
        self.assertIn("fn note(text: String) -> Unit", self.hover("fn f() -> Unit !‸Log = ()"))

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
            ("area(Circle(1), ‸)", "scale: Int = ..."),
            ("area(Circle(‸", "radius: Int"),
            ("Dot.area(‸", "scale: Int = ..."),
            ("Dot |> area(‸", "scale: Int = ..."),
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


class Fixes(Editing):
    def fixes(self, text):
        """By title, the text after each fix of the first error."""
        self.edit(text)
        where = self.client.diagnostics[self.main][0]["range"]
        return {
            action["title"]: apply_edits(text, action["edit"]["changes"][self.main.as_uri()])
            for action in self.ask("codeAction", text, range=where, context={"diagnostics": []})
        }

    def fixed(self, text, title):
        fixes = self.fixes(text)
        for fixed in fixes.values():
            self.edit(fixed)
            self.assertEqual(self.errors(), [], fixed)
        (fixed,) = (fixes[one] for one in fixes if title in one)
        return fixed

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


class Endurance(Editing):
    def test_every_name_of_some_programs_is_renamed(self):
        paths = sorted((ROOT / "corpora/language").glob("*/*.dawn"))
        for path in random.Random(7).sample(paths, int(os.environ.get("DAWN_PROGRAMS", 6))):
            text = path.read_text(encoding="utf-8-sig")
            where = self.edit(text)
            if self.errors():
                continue
            seen = set()
            for word in re.finditer(r"[^\W\d]\w*", text):
                where["position"] = position_of(text, word.start())
                if word.start() in seen or "error" in self.client.request(
                    "textDocument/prepareRename", **where
                ):
                    continue
                name = word[0] + "_fresh"
                reply = self.client.request("textDocument/rename", **where, newName=name)
                self.assertIn("result", reply, f"{path}: {word}")
                edits = reply["result"]["changes"][self.main.as_uri()]
                seen |= {span_of(text, edit["range"])[0] for edit in edits}
                self.assertIn(word.start(), seen)

    def test_any_request_anywhere_in_damaged_programs(self):
        rng = random.Random(7)
        paths = sorted((ROOT / "corpora/language").glob("*/*.dawn"))
        methods = "hover definition references completion signatureHelp documentSymbol rename"
        for _ in range(int(os.environ.get("DAWN_ROUNDS", 300))):
            text = rng.choice(paths).read_text(encoding="utf-8-sig")
            at = rng.randrange(len(text))
            text = text[:at] + "‸" + text[at + rng.choice([0, 1, 5, 40, len(text)]) :]
            where = self.edit(text)
            for method in methods.split():
                reply = self.client.request(f"textDocument/{method}", **where, newName="fresh")
                self.assertIn(reply.get("error", {}).get("code"), [None, -32803], text)


if __name__ == "__main__":
    harness.main()
