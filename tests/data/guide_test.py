"""The examples in the guides of time and csv print what the guides say."""

import re

from tests import harness
from tests.harness import DAWN, DAWNC, ROOT


class Guides(harness.FolderTest):
    def check_page(self, name):
        page = (ROOT / f"docs/guide/{name}.md").read_text()
        for path, text in re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)```", page, re.S | re.M):
            self.write(path, text)
        examples = re.findall(r"```dawn\n(.*?)```\n```output\n(.*?)```", page, re.S)
        self.assertEqual(len(examples), page.count("```dawn"))
        self.assertTrue(examples)
        for source, output in examples:
            self.write("example.dawn", source)
            for driver in [DAWN, DAWNC]:
                self.assert_prints(self.run_here(driver, "run", "example.dawn"), output)


for name in ["csv", "time"]:
    harness.add_test(Guides, name, Guides.check_page, name)

if __name__ == "__main__":
    harness.main()
