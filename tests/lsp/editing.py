"""An editor that has a small project open. A `‸` in a text is the cursor."""

import os
import re

from corpora.bench.lsp_client import Client, apply_edits, position_of, span_of
from tests import harness
from tests.harness import DAWNC

ERROR, HINT = 1, 4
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


def whole(text):
    return {"start": position_of(text, 0), "end": position_of(text, len(text))}


class Editing(harness.FolderTest):
    CAPABILITIES = {}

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
        self.client = Client([DAWNC, "lsp"], self.folder, environment, self.CAPABILITIES)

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

    def published(self, severity, path=None):
        self.client.request("workspace/symbol", query="wait for all that was published")
        found = self.client.diagnostics.get(path or self.main, [])
        return [one for one in found if one["severity"] == severity]

    def errors(self, path=None):
        """The text under each of the file's errors."""
        return [self.marked(path or self.main, one["range"]) for one in self.published(ERROR, path)]

    def actions(self, text, where, **context):
        """By title, the text after each code action."""
        context["diagnostics"] = []
        return {
            action["title"]: apply_edits(text, action["edit"]["changes"][self.main.as_uri()])
            for action in self.ask("codeAction", text, range=where, context=context)
        }

    def tokens(self, text, where=None):
        """Each as its text, its type and its modifiers. None may overlap or leave its line."""
        legend = self.client.capabilities["semanticTokensProvider"]["legend"]
        method = "semanticTokens/range" if where else "semanticTokens/full"
        data = self.ask(method, text, range=where)["data"]
        lines = [line.encode("utf-16-le") for line in re.split(r"\r\n?|\n", text)]
        tokens, line, start, end = [], 0, 0, 0
        for at in range(0, len(data), 5):
            down, across, length, kind, bits = data[at : at + 5]
            line, start = line + down, across + (0 if down else start)
            self.assertTrue(down >= 0 and start >= (0 if down else end), text)
            end = start + length
            self.assertTrue(2 * start < 2 * end <= len(lines[line]), text)
            modifiers = [name for i, name in enumerate(legend["tokenModifiers"]) if bits >> i & 1]
            word = lines[line][2 * start : 2 * end].decode("utf-16-le")
            tokens.append((word, legend["tokenTypes"][kind], *modifiers))
        return tokens
