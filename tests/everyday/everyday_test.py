"""The examples of docs/guide/everyday.md print what it says, on every backend."""

import re

from tests import harness
from tests.harness import DAWN, DAWNC, JAVA, ROOT

PAGE = (ROOT / "docs/guide/everyday.md").read_text()


class Everyday(harness.FolderTest):
    def lay_out(self, source):
        self.write("app/src/main.dawn", source)
        for package in set(re.findall(r"^use (\w+)/", source, re.M)) - {"std"}:
            self.assertEqual(self.dawnc("add", "--dir", "app", package).status, 0)

    def check_output(self, source, output):
        self.lay_out(source)
        for way in [[DAWN, "run"], [DAWNC, "run"], [DAWNC, "run", "-O0", "--target", "wasm"]]:
            self.assert_prints(self.run_here(*way, "app"), output)

    def check_console(self, source, transcript):
        self.lay_out(source)
        self.assertEqual(self.dawnc("build", "-O0", "app", "-o", "a").status, 0)
        self.assertEqual(self.dawn("build", "app", "-o", "a.jar").status, 0)
        for words, text in re.findall(r"^\$ \./serve (.*)\n([^$]*)", transcript, re.M):
            expected = (2, "", text) if "\nTry `" in text else (0, text, "")
            for program in [["./a"], [*JAVA, "-jar", "a.jar"]]:
                result = self.run_here(*program, *words.split())
                self.assertEqual((result.status, result.out, result.err), expected)

    def test_panics_name_the_callers_line(self):
        calls = [
            'option.unwrap(parse_int("x"))',
            'option.expect(parse_int("x"), "no")',
            "result.unwrap(failing())",
            'result.expect(failing(), "no")',
            "result.unwrap_err(catch_panic(() => 1))",
        ]
        head = [
            "use std/option",
            "use std/result",
            'fn failing() -> Result[Int, String] = Err("why")',
            "pub fn main() -> Unit !io = {",
        ]
        body = [f"println(result.unwrap_err(catch_panic(() => {call})).message)" for call in calls]
        self.lay_out("\n".join([*head, *body, "}\n"]))
        places = re.findall(r" at (\S+):\d+$", self.dawnc("run", "app").out, re.M)
        self.assertEqual(places, [f"src/main.dawn:{line}" for line in range(5, 10)])


CHECKS = {"output": Everyday.check_output, "console": Everyday.check_console}
for section in PAGE.split("\n## ")[1:]:
    source, kind, text = re.search(r"```dawn\n(.*?)```\n```(\w+)\n(.*?)```", section, re.S).groups()
    harness.add_test(Everyday, section.split()[0].lower(), CHECKS[kind], source, text)

if __name__ == "__main__":
    harness.main()
