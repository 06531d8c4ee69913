"""gdb finds a function by its Dawn name, and shows its source."""

from tests import harness
from tests.shapes_sample import MAIN, SHAPES


class Symbols(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("my app/src/shapes.dawn", SHAPES)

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
