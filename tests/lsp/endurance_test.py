"""Requests on the programs of the corpus, whole and damaged."""

import os
import random
import re

from corpora.bench.lsp_client import position_of, span_of
from tests import harness
from tests.harness import ROOT
from tests.lsp.editing import Editing, whole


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
        methods += " documentHighlight inlayHint codeAction"
        for _ in range(int(os.environ.get("DAWN_ROUNDS", 300))):
            text = rng.choice(paths).read_text(encoding="utf-8-sig")
            at = rng.randrange(len(text))
            text = text[:at] + "‸" + text[at + rng.choice([0, 1, 5, 40, len(text)]) :]
            where = self.edit(text)
            text = text.replace("‸", "")
            where["range"] = whole(text)
            self.tokens(text)
            for method in methods.split():
                reply = self.client.request(f"textDocument/{method}", **where, newName="fresh")
                self.assertIn(reply.get("error", {}).get("code"), [None, -32803], text)


if __name__ == "__main__":
    harness.main()
