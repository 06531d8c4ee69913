"""Files as people really save them."""

from tests import harness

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
    "bom": lambda text: "\ufeff" + text,
    "no_last_newline": lambda text: text.rstrip("\n"),
    "tabs": lambda text: text.replace(" = ", "\t=\t").replace("\n  println", "\n\tprintln"),
}


class Input(harness.FolderTest):
    def check_saving(self, save):
        self.write("app/dawn.toml", save(MANIFEST))
        self.write("app/src/main.dawn", save(PROGRAM))
        self.assert_prints(self.dawnc("run", "app"), OUTPUT)

    def test_odd_paths_stay_text(self):
        name = 'a "b" $(c) %s 文 *??\\.dawn'
        self.write(f"my work/{name}", 'pub fn main() -> Unit !io = panic("stop")\n')
        result = self.dawnc("run", f"my work/{name}")
        self.assertEqual((result.status, result.err), (1, f"panic: stop at {name}:1:29\n"))

    def test_other_encodings_are_named(self):
        self.write("wide.dawn", PROGRAM.encode("utf-16"))
        self.assert_fails(self.dawnc("check", "wide.dawn"), 1, "this file is UTF-16")
        self.write("latin.dawn", PROGRAM.encode("latin-1"))
        self.assert_fails(
            self.dawnc("check", "latin.dawn"), 1, "0xE9 is not UTF-8\n --> latin.dawn:4:5"
        )

    def test_an_empty_file_is_an_empty_module(self):
        self.write("a.dawn", "")
        self.assert_prints(self.dawnc("check", "a.dawn"), "ok\n")


for name, saving in SAVINGS.items():
    harness.add_test(Input, name, Input.check_saving, saving)

if __name__ == "__main__":
    harness.main()
