"""`fmt`: the command, and its promises on every source that the project has."""

import os
import random
import re

from tests import harness
from tests.harness import PREFIX, ROOT

MESSY = "fn  add(a:Int,b :Int)->Int={\n\n\n\t\ta+b# sum\n}"
CLEAN = "fn add(a: Int, b: Int) -> Int = {\n\n  a + b # sum\n}\n"
WIDE = "w" * 100

# Enough of a lexer to leave strings, characters and comments whole. A string with an
# interpolation can hold anything, so the rest of its line goes with it.
PIECE = re.compile(
    r'""".*?"""[^\n]*|`[^`]*`|"(?:\\.|\$(?!\{)|[^"\\\n$])*"|"[^\n]*|'
    r"'(?:\\[^\n][^'\n]*|[^'\n])'|#[^\n]*|[ \t]+|.",
    re.S,
)


def scramble(text, rng):
    def space(least):
        return "".join(rng.choices(" \t", k=rng.randint(least, 4)))

    out = []
    for piece in PIECE.findall(text):
        if piece == "\n":
            out.append("\n" + space(0))
        elif piece.isspace():
            out.append(space(1))
        elif piece in "()[]{},":
            out.append(space(0) + piece + space(0))
        else:
            out.append(piece)
    return "".join(out)


class Command(harness.FolderTest):
    def test_in_place_and_on_both_drivers(self):
        for drive in [self.dawn, self.dawnc]:
            path = self.write("a b/c.dawn", MESSY)
            self.assert_prints(drive("fmt", path), "")
            self.assertEqual(path.read_text(), CLEAN)

    def test_check_lists_and_changes_nothing(self):
        messy = self.write("p/src/deep/b.dawn", MESSY)
        self.write("p/src/a.dawn", CLEAN)
        self.write("p/.git/c.dawn", MESSY)
        self.write("p/notes.md", MESSY)
        self.assert_prints(self.dawnc("fmt", "--check", "p"), "p/src/deep/b.dawn\n", 1)
        self.assertEqual(messy.read_text(), MESSY)
        self.assert_prints(self.dawnc("fmt", "p"), "")
        self.assert_prints(self.dawnc("fmt", "--check", "p"), "")

    def test_stdin(self):
        self.assert_prints(self.dawnc("fmt", "-", stdin=MESSY.encode()), CLEAN)
        self.assert_prints(self.dawnc("fmt", "--check", "-", stdin=MESSY.encode()), "<stdin>\n", 1)
        self.assert_fails(self.dawnc("fmt", "-", stdin=b'"open'), 1, "<stdin>:1:1")

    def test_as_people_save_it(self):
        saved = "\ufeff" + MESSY.replace("\n", "\r\n")
        self.assert_prints(self.dawnc("fmt", "-", stdin=saved.encode()), CLEAN)
        self.assert_fails(self.dawnc("fmt", "-", stdin=MESSY.encode("utf-16")), 1, "UTF-16")

    def test_a_file_that_does_not_lex_is_left_and_the_rest_are_done(self):
        bad = self.write("a.dawn", "fn  f() = 1 @ 2")
        good = self.write("b.dawn", MESSY)
        self.assert_fails(self.dawnc("fmt", "."), 1, "a.dawn:1:13")
        self.assertEqual((bad.read_text(), good.read_text()), ("fn  f() = 1 @ 2", CLEAN))

    def test_misuse_changes_nothing(self):
        path = self.write("a.dawn", MESSY)
        self.assert_fails(self.dawnc("fmt", path, self.write("b.md", "")), 2, "not a .dawn file")
        self.assert_fails(self.dawnc("fmt", path, "c.dawn"), 2, "there is no file or folder")
        self.assert_fails(self.dawnc("fmt"), 2, "there is no project here")
        self.assertEqual(path.read_text(), MESSY)

    def test_permissions_links_and_times(self):
        path = self.write("real/a.dawn", MESSY)
        path.chmod(0o751)
        (self.folder / "link.dawn").symlink_to(path)
        self.assert_prints(self.dawnc("fmt", "link.dawn"), "")
        self.assertTrue((self.folder / "link.dawn").is_symlink())
        self.assertEqual((path.read_text(), path.stat().st_mode & 0o777), (CLEAN, 0o751))
        os.utime(path, (1, 1))
        self.dawnc("fmt", path)
        self.assertEqual((path.stat().st_mtime, os.listdir(path.parent)), (1, ["a.dawn"]))

    def test_the_manifest_states_the_edition(self):
        self.write("p/dawn.toml", 'schema = 1\nname = "p"\nedition = "0.67"\n')
        path = self.write("p/src/a.dawn", 'type T=|A|B\nfn f(x:Int)="$x"\n')
        self.assert_prints(self.dawnc("fmt", "p"), "")
        self.assertEqual(path.read_text(), 'type T = | A | B\nfn f(x: Int) = "$x"\n')


class Chains(harness.FolderTest):
    def formatted(self, text, edition="0.102"):
        result = self.dawnc("fmt", "--edition", edition, "-", stdin=text.encode())
        self.assertEqual((result.status, result.err), (0, ""))
        return result.out

    def assert_folds(self, text, wanted):
        self.assertEqual(self.formatted(text), wanted)
        self.assertEqual(self.formatted(wanted), wanted)

    def test_only_a_line_of_over_a_hundred_code_points(self):
        fits = f'fn f() = g("{"世" * 82}").h()'
        self.assertEqual(len(fits), 100)
        self.assert_folds(fits.replace("=", "  =  ") + " # a note\n", fits + " # a note\n")
        long = fits.replace("g(", "gg(")
        self.assert_folds(long + " # a note\n", long.replace(".h", "\n  .h") + " # a note\n")
        for edition in ["0.67", "0.98"]:
            self.assertEqual(self.formatted(long + "\n", edition), long + "\n")
        # The indentation that counts is the formatter's.
        self.assert_folds(f"{{\n{fits}\n}}\n", "{\n  " + fits.replace(".h", "\n    .h") + "\n}\n")

    def test_the_links_are_the_outermost_calls_after_a_bracket_or_a_mark(self):
        pieces = [
            f"xs.first({WIDE}.a().b())",
            ".c()?",
            ".d()!",
            ".e().field.f()[0]",
            ".g() + h()",
            ".i()",
        ]
        self.assert_folds("".join(pieces) + "\n", "\n  ".join(pieces) + "\n")

    def test_the_authors_layout_stays(self):
        for text in [
            f"f({WIDE}.a().b())\n",
            f"list.map({WIDE}, f).field\n",
            f"f({WIDE}).a().b(x => {{\n  x\n}}).c({WIDE}).d()\n",
            f"f(\n  g({WIDE}).a()).b(\n  1)\n",
            f"f({WIDE})\n  .a()\n  .b().c()\n",
            f"f({WIDE}) |> a() |> b()\n",
            f"# f({WIDE}).a().b()\n",
            f'"${{f({WIDE}).a().b()}}"\n',
            f'f("""\n  {WIDE}\n  """).a().b()\n',
        ]:
            self.assert_folds(text, text)

    def test_a_folded_program_does_the_same(self):
        self.write("p/dawn.toml", 'schema = 1\nname = "p"\nedition = "0.102"\n')
        lines = [
            f"fn step({WIDE}: Int) -> Option[Int] = Some({WIDE}).unwrap_or(0).Some()",
            f"fn twice({WIDE}: Int) -> Option[Int] = step({WIDE} + 1)?.step()!.step()",
            "pub fn main() -> Unit !io = {",
            f"  let {WIDE} = [1, 2]",
            f"  if {WIDE}.map(twice).len() > 1 {{ println(to_string(twice(1))) }}",
            '  else { println("no") }',
            "}",
        ]
        path = self.write("p/src/main.dawn", "\n".join(lines))
        self.assert_prints(self.dawnc("run", "p"), "Some(2)\n")
        self.assert_prints(self.dawnc("fmt", "p"), "")
        self.assertEqual(len(path.read_text().splitlines()), len(lines) + 4)
        self.assert_prints(self.dawnc("run", "p"), "Some(2)\n")
        self.assert_prints(self.dawnc("fmt", "--check", "p"), "")

    def test_a_chain_of_many_links(self):
        links = [".b()"] * 200000
        self.assert_folds("a()" + "".join(links), "\n  ".join(["a()", *links]) + "\n")


class Properties(harness.FolderTest):
    def format_all(self, name, texts, edition):
        paths = [self.write(f"{name}/{i}.dawn", text) for i, text in enumerate(texts)]
        self.assert_prints(self.dawnc("fmt", "--edition", edition, name), "")
        return [path.read_text() for path in paths]

    def test_scrambled_space_comes_back_the_same(self):
        folders = [ROOT / "corpora/language", ROOT / "examples", PREFIX / "share/dawn"]
        paths = sorted(path for folder in folders for path in folder.rglob("*.dawn"))
        sources = [path.read_text(encoding="utf-8-sig") for path in paths]
        self.assertGreater(len(sources), 150)
        # This edition lexes every source, and its `fmt` drops no token.
        formatted = self.format_all("first", sources, "0.67")
        self.assertEqual(self.format_all("again", formatted, "0.67"), formatted)
        for seed in range(3):
            rng = random.Random(seed)
            scrambled = [scramble(text, rng) for text in sources]
            results = self.format_all(f"seed{seed}", scrambled, "0.67")
            for path, source, result, wanted in zip(paths, sources, results, formatted):
                self.assertEqual(result, wanted, (seed, path))
                self.assertEqual("".join(result.split()), "".join(source.split()), path)


if __name__ == "__main__":
    harness.main()
