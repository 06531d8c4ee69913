"""The examples of docs/guide/files.md."""

import re

from tests import harness
from tests.harness import ROOT


class Guide(harness.FolderTest):
    def test_the_examples_print_what_it_says(self):
        page = (ROOT / "docs/guide/files.md").read_text()
        examples = re.findall(r"```dawn\n(.*?)```\n```output\n(.*?)```", page, re.S)
        self.assertEqual(len(examples), page.count("```dawn"))
        for source, output in examples:
            self.write("a.dawn", source)
            self.assert_prints(self.dawnc("run", "a.dawn"), output)


if __name__ == "__main__":
    harness.main()
