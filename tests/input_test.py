"""Files as people really save them."""

import itertools

from tests import harness
from tests.harness import DAWN, DAWNC

MANIFEST = 'schema = 1\nname = "app"\n'
PROGRAM = '''pub fn main() -> Unit !io = {
  # A comment.
  let text = """
    één
      two
    """
  println(show(text))
  println(show(`a
b`))
}
'''
OUTPUT = '"één\\n  two"\n"a\\nb"\n'
SAVINGS = {
    "clean": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no_last_newline": lambda text: text.rstrip("\n"),
    "tabs": lambda text: text.replace(" = ", "\t=\t").replace("\n  println", "\n\tprintln"),
}


class Input(harness.FolderTest):
    def check_saving(self, save):
        self.write("app/dawn.toml", save(MANIFEST))
        self.write("app/src/main.dawn", save(PROGRAM))
        self.assert_prints(self.dawnc("run", "-O0", "app"), OUTPUT)

    def check_odd_folder(self, *build):
        """The project, its dependency, the cache and the temporary folder are in it."""
        odd = "a 'b' \"c\" 100%s %20 $HOME #文件"
        self.write(f"{odd}/lib {odd}/src/text.dawn", PROGRAM.replace("main", "say"))
        self.write(f"{odd}/app/dawn.toml", f"{MANIFEST}[deps]\nlib = '''../lib {odd}'''\n")
        self.write(
            f"{odd}/app/src/main.dawn", "use lib/text\npub fn main() -> Unit !io = text.say()"
        )
        env = dict.fromkeys(["XDG_CACHE_HOME", "TMPDIR"], self.folder / odd)
        self.assert_prints(self.run_here(*build, "-O0", f"{odd}/app", env=env), OUTPUT)

    def test_odd_paths_stay_text(self):
        name = 'a "b" $(c) %s 文 *??\\.dawn'
        self.write(f"my work/{name}", 'pub fn main() -> Unit !io = panic("stop")\n')
        result = self.dawnc("run", f"my work/{name}")
        self.assertEqual((result.status, result.err), (1, f"panic: stop at {name}:1:29\n"))

    def test_other_encodings_are_named(self):
        for encoding, mark in itertools.product(
            ["16-le", "16-be", "32-le", "32-be"], ["", "\ufeff"]
        ):
            for path, text in [("app/src/main.dawn", PROGRAM), ("app/dawn.toml", MANIFEST)]:
                self.write(path, (mark + text).encode(f"utf-{encoding}"))
                message = f"this file is UTF-{encoding[:2]} text\n --> {path}:1:1"
                self.assert_fails(self.dawnc("check", "app"), 1, message)
                self.write(path, text)
        self.write("latin.dawn", PROGRAM.encode("latin-1"))
        self.assert_fails(
            self.dawnc("check", "latin.dawn"), 1, "0xE9 is not UTF-8\n --> latin.dawn:4:5"
        )

    def test_blanks_after_an_opening_triple_quote_are_refused(self):
        for blanks, save in itertools.product([" ", " \t", "\u00a0"], SAVINGS.values()):
            self.write("a.dawn", save(PROGRAM.replace('= """', '= """' + blanks)))
            result = self.dawnc("check", "a.dawn")
            self.assert_fails(result, 1, "would be part of the string\n --> a.dawn:3:17")
        self.write("a.dawn", 'pub fn main() -> Unit !io = print(""" a """ ++ """ """)')
        self.assert_prints(self.dawnc("run", "-O0", "a.dawn"), " a  ")

    def test_a_letter_where_a_manifest_could_have_a_space(self):
        self.write("app/src/main.dawn", PROGRAM)
        for line, column in [("é = 1", 1), ("version = я", 11), ('version = "1.0.0" ñ', 19)]:
            self.write("app/dawn.toml", MANIFEST + line)
            result = self.dawnc("check", "app")
            self.assert_fails(result, 1, "this is not TOML")
            self.assertIn(f"app/dawn.toml:3:{column}", result.err)

    def test_an_empty_file_is_an_empty_module(self):
        self.write("a.dawn", "")
        self.assert_prints(self.dawnc("check", "a.dawn"), "ok\n")


for name, saving in SAVINGS.items():
    harness.add_test(Input, name, Input.check_saving, saving)
for name, *build in [
    ("native", DAWNC, "run", "-g"),
    ("jvm", DAWN, "run"),
    ("wasm", DAWNC, "run", "--target=wasm"),
]:
    harness.add_test(Input, f"an_odd_folder_{name}", Input.check_odd_folder, *build)

if __name__ == "__main__":
    harness.main()
