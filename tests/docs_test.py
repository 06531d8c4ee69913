"""The examples in the docs do what the docs say. Arguments: [--jvm] [PAGE...]."""

import re
import sys
from pathlib import Path

from tests import harness
from tests.harness import DAWN, DAWNC, ROOT
from tests.page_examples import PageTest

ON_JVM = "--jvm" in sys.argv
NAMED = [Path(word) for word in sys.argv[1:] if word.endswith(".md")]
PAGES = NAMED or [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


class Pages(PageTest):
    def check(self, path):
        on_both = ON_JVM or path.stem in ["tour", "csv", "time", "regex"]
        self.check_page(path.read_text(), [DAWNC, DAWN] if on_both else [DAWNC])


for path in PAGES:
    # tests/one_program_test.py runs that page's program, and writes its listings.
    if path.name != "one-program.md" and re.search(r"^```(dawn|console)", path.read_text(), re.M):
        harness.add_test(Pages, f"{path.parent.name}_{path.stem}", Pages.check, path)

if __name__ == "__main__":
    del sys.argv[1:]
    harness.main()
