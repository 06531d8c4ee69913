"""Each error code has a page, which `explain` prints. docs_test.py runs the pages' programs."""

import re

from tests import harness
from tests.harness import ROOT
from tests.page_examples import blocks_of

REGISTRY = (ROOT / "passes/lib/diagnostics/error_codes.h").read_text()
NAMES = {
    f"E{int(number):04}": re.sub("(?<=.)([A-Z])", r" \1", name).lower()
    for name, number in re.findall(r"^ +k(\w+) = (\d+),", REGISTRY, re.M)
}
PAGES = {path.stem: path.read_text() for path in sorted((ROOT / "docs/errors").glob("*.md"))}


class Pages(harness.FolderTest):
    def test_the_list_has_every_code(self):
        page = (ROOT / "docs/reference/errors.md").read_text()
        listed = re.findall(r"^\| \[(E\d+)\]\(\.\./errors/\1\.md\) \| ([^|]+) \| \S", page, re.M)
        self.assertEqual(NAMES["E0301"], "type mismatch")
        self.assertEqual([(code, name.lower()) for code, name in listed], list(NAMES.items()))

    def test_each_code_has_a_wrong_and_a_right_program(self):
        self.assertEqual(list(PAGES), list(NAMES))
        for code, page in PAGES.items():
            with self.subTest(code):
                start, wrong, right = re.split(r"^## (?:Wrong|Right)$", page, flags=re.M)
                self.assertEqual(start.splitlines()[0].lower(), f"# {code}: {NAMES[code]}".lower())
                self.assertEqual(re.findall(r"^error\[(\w+)\]", wrong, re.M), [code])
                self.assertNotIn("error[", right)
                self.assertIn(list(blocks_of(right))[-1].language, ["dawn", "console"])


class Command(harness.FolderTest):
    def test_it_prints_each_page_as_plain_text(self):
        for code, page in PAGES.items():
            with self.subTest(code):
                printed = self.dawnc("explain", code)
                self.assertEqual((printed.status, printed.err), (0, ""))
                self.assertTrue(printed.out.startswith(f"{code}: "))
                self.assertNotRegex(printed.out, r"```|\.md[^)\s]*\)|(?m:^#)")
                self.assertNotRegex(printed.out, r"(?m)^(?!    ).{81}")
                for block in blocks_of(page):
                    self.assertIn(re.sub(r"(?m)^(?=.)", "    ", block.text), printed.out)

    def test_a_code_as_people_type_it(self):
        page = self.dawnc("explain", "E0501").out
        self.assertIn("\ngives\n\n    error[E0501]", page)
        for typed in ["e0501", "0501", "501", "E501", "error[E0501]:"]:
            self.assert_prints(self.dawn("explain", typed), page)

    def test_what_is_no_code(self):
        self.assert_fails(self.dawnc("explain", "E0107"), 2, "no error has the code E0107")
        self.assert_fails(self.dawnc("explain", "../std"), 2, "`../std` is not an error code")
        self.assert_fails(self.dawnc("explain"), 2, "usage: dawnc explain <code>")


if __name__ == "__main__":
    harness.main()
