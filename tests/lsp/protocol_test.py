"""The frames, the lifecycle, and buffers that stay in step."""

import io
import json

from corpora.bench.lsp_client import (
    apply_edits,
    frame,
    path_of,
    read_frame,
)
from tests import harness
from tests.lsp.editing import Editing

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


if __name__ == "__main__":
    harness.main()
