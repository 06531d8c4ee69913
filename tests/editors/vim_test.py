"""Editing with the plug-in for Vim and Neovim."""

import json
import re

from tests import harness
from tests.editors import setups
from tests.editors.setups import HERE
from tests.shapes_sample import MAIN, SHAPES


class Vim(setups.EditorTest):
    editor = setups.VIM

    def setUp(self):
        super().setUp()
        self.set_up_vims()

    def edited(self, text, keys):
        file = self.write("a.dawn", text)
        self.succeed(*self.editor, file, "-c", f'silent execute "normal {keys}"', "-c", "wq")
        return file.read_text()

    def test_it_indents_as_the_formatter_does(self):
        wanted = (HERE / "indented.txt").read_text()
        self.assert_prints(self.dawnc("fmt", "-", stdin=wanted.encode()), wanted)
        # The lines that start in a string have an odd indent or none.
        flat = re.sub(r"^(  )+(?=\S)", "", wanted, flags=re.M)
        self.assertEqual(self.edited(flat, "gg=G"), wanted)

    def test_typing(self):
        wanted = (
            "## One.\n## Two.\nfn f() = {\n  let a =\n    1\n  a\n    |> g(\n      2,\n    )\n}\n"
        )
        typed = r"i## One.\rTwo.\r\<C-u>fn f() = {\rlet a =\r1\ra\r|> g(\r2,\r)\r}"
        self.assertEqual(self.edited("", typed), wanted)


class OldNeovim(Vim):
    editor = setups.OLD_NEOVIM

    def test_a_session_with_the_server(self):
        self.write("my app/src/shapes.dawn", SHAPES)
        main = self.write("my app/src/main.dawn", MAIN.replace("label =", "label   ="))
        self.succeed(*self.editor, main, "-c", f"luafile {HERE}/neovim_session.lua")
        seen = json.loads((self.folder / "seen.json").read_text())
        self.assertEqual(seen["error"], [3, 16, "there is no module `str` in scope"])
        self.assertIn("Side times side.", seen["hover"])
        self.assertEqual(seen["definition"], ["shapes.dawn", 2, 7])
        self.assertEqual(seen["clients"], 1)
        wanted = MAIN.replace("shapes\n", "shapes\nuse std/str\n").replace("square", "area_of")
        self.assertEqual(main.read_text(), wanted)
        self.assert_prints(self.dawnc("run", "my app"), "😀 面积 😀 9\n")

    def test_a_missing_server_is_named(self):
        self.write(".config/nvim/init.lua", 'require("dawn").setup({ cmd = { "/no/dawnc" } })')
        result = self.succeed(*self.editor, "a.dawn", "-c", "sleep 1m", "-c", "quit")
        self.assertIn("Dawn: cannot run /no/dawnc. Install the Dawn toolchain", result.err)


class NewNeovim(OldNeovim):
    editor = setups.NEW_NEOVIM


if __name__ == "__main__":
    harness.main()
