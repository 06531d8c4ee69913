"""The toolchain with a real editor and a real debugger."""

import json
import os
import re

from tests import harness
from tests.harness import PREFIX, ROOT

SHAPES = "## Side times side.\npub fn square(side: Int) -> Int = {\n  let area = side * side\n  area\n}\n"
MAIN = """use shapes

pub fn main() -> Unit !io = {
  let label = str.trim(" 面积 😀 ")
  println("😀 ${label} ${shapes.square(len(args()) + 3)}")
}
"""


class OutsideTools(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("my app/src/shapes.dawn", SHAPES)

    def test_neovim_with_the_set_up_of_the_docs(self):
        page = (ROOT / "docs/guide/editors.md").read_text()
        setup = self.write("init.lua", re.search(r"```lua\n(.*?)```", page, re.S)[1])
        main = self.write("my app/src/main.dawn", MAIN.replace("label =", "label   ="))
        script = f"luafile {ROOT}/tests/neovim_session.lua"
        result = self.run_here(
            *["nvim", "--headless", "-n", "-u", setup, main, "-c", script],
            env={"PATH": f"{PREFIX}/bin:{os.environ['PATH']}", "HOME": self.folder},
        )
        self.assertEqual(result.status, 0, result.err)
        seen = json.loads((self.folder / "seen.json").read_text())
        self.assertEqual(seen["error"], [3, 16, "there is no module `str` in scope"])
        self.assertIn("Side times side.", seen["hover"])
        self.assertEqual(seen["definition"], ["shapes.dawn", 2, 7])
        wanted = MAIN.replace("shapes\n", "shapes\nuse std/str\n").replace("square", "area_of")
        self.assertEqual(main.read_text(), wanted)
        self.assert_prints(self.dawnc("run", "my app"), "😀 面积 😀 9\n")

    def test_gdb(self):
        self.write("my app/src/main.dawn", "use std/str\n" + MAIN)
        for compiler in ["gcc", "clang"]:
            built = self.dawnc("build", "-g", "-O0", "my app", "-o", "app", env={"CC": compiler})
            self.assert_prints(built, "")
            steps = ["break shapes.square", "break shapes.dawn:3", "run", "backtrace", "list"]
            words = [word for step in steps for word in ["-ex", step]]
            out = self.run_here("gdb", "-batch", "-nx", *words, "app").out
            self.assertRegex(out, r"#0 +shapes[.·]square \(.*my app/src/shapes\.dawn:3\n")
            self.assertRegex(out, r"#1 .* main[.·]main \(.*my app/src/main\.dawn:6\n")
            self.assertIn("let area = side * side", out)


if __name__ == "__main__":
    harness.main()
