"""The examples in std's doc comments run. Each is the body of a test, less the usual imports."""

import re

from tests import harness
from tests.harness import PREFIX

STD = PREFIX / "share/dawn/std"
MODULES = {path.stem for path in STD.glob("*.dawn")}
# Each of their functions has an example.
EVERYDAY = ["char", "list", "map", "option", "result", "set", "str"]
EXAMPLE = re.compile(r"^## ```dawn\n((?:##.*\n)*?)## ```\n(?:##.*\n)*pub \w+ (\w+)", re.M)


class Examples(harness.FolderTest):
    def test_each_one_passes(self):
        imports, tests = set(), []
        for path in sorted(STD.rglob("*.dawn")):
            source = path.read_text()
            examples = EXAMPLE.findall(source)
            self.assertEqual(len(examples), source.count("## ```dawn"), path)
            for text, name in examples:
                lines = [line.removeprefix("## ") for line in text.splitlines()]
                body = "\n".join(line for line in lines if not line.startswith("use "))
                self.assertRegex(body, rf"\b{name}\b", path)
                imports |= {line for line in lines if line.startswith("use ")}
                used = MODULES.intersection(re.findall(r"(?<![\w./])(\w+)\.\w", body))
                imports |= {f"use std/{module}" for module in used}
                tests.append(f'test "{path.stem}.{name}" {{\n{body}\n}}')
        self.write("examples.dawn", "\n".join([*sorted(imports), *tests, ""]))
        result = self.dawnc("test", "examples.dawn")
        self.assertIn(f"\n{len(tests)} passed, 0 failed\n", result.out, result.err)

    def test_the_everyday_modules_have_them(self):
        for module in EVERYDAY:
            source = (STD / f"{module}.dawn").read_text()
            shown = [name for _, name in EXAMPLE.findall(source)]
            self.assertEqual(shown, re.findall(r"^pub fn (\w+)", source, re.M))


if __name__ == "__main__":
    harness.main()
