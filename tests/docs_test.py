"""The examples in the docs print what the docs say."""

import re

from tests import harness
from tests.harness import DAWN, DAWNC, ROOT

TOUR = (ROOT / "docs/guide/tour.md").read_text()


class Docs(harness.FolderTest):
    def check_example(self, section):
        source, output = re.search(
            r"```dawn\n(.*?)```\n```output\n(.*?)```", section, re.S
        ).groups()
        self.write("tour.dawn", source)
        for driver in [DAWN, DAWNC]:
            self.assert_prints(self.run_here(driver, "run", "tour.dawn"), output)
        self.assertEqual(self.dawn("test", "tour.dawn").status, 0)

    def test_a_reactor(self):
        page = (ROOT / "docs/guide/wasm.md").read_text()
        self.write("a.dawn", re.search(r"```dawn\n(.*?)```", page, re.S)[1])
        result = self.dawnc("run", "--target", "wasm", "--reactor", "a.dawn", stdin=b"1\nx\n2\n")
        self.assert_prints(result, "1\nnot a number\n3\n")

    def write_files_of(self, name):
        page = (ROOT / "docs/guide" / name).read_text()
        for path, text in re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", page, re.S | re.M):
            self.write(path, text)

    def test_a_kernel(self):
        self.check_examples_of("gpu.md")
        self.check_examples_of("cards.md")

    def test_all_cores(self):
        self.check_examples_of("parallel.md")

    def test_calling_c(self):
        self.write_files_of("c.md")
        self.assert_prints(self.dawnc("run", "."), "65\n")
        self.assert_prints(self.dawn("run", "."), "0\n")

    def test_the_list_of_error_codes(self):
        registry = (ROOT / "passes/lib/diagnostics/error_codes.h").read_text()
        declared = [
            (f"E{int(number):04}", re.sub("(?<=.)([A-Z])", r" \1", name).lower())
            for name, number in re.findall(r"^ +k(\w+) = (\d+),", registry, re.M)
        ]
        page = (ROOT / "docs/reference/errors.md").read_text()
        listed = re.findall(r"^\| (E\d+) \| ([^|]+) \| \S", page, re.M)
        self.assertIn(("E0301", "type mismatch"), declared)
        self.assertEqual([(code, name.lower()) for code, name in listed], declared)


for text in TOUR.split("\n## ")[1:]:
    harness.add_test(Docs, text.split()[0].lower(), Docs.check_example, text)

if __name__ == "__main__":
    harness.main()
