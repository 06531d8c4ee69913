"""The IR in docs/internals/one-program.md is what the passes write. `--update` rewrites it."""

import sys

from tests import harness
from tests.harness import DAWN, DAWNC, ROOT
from tests.snapshots.page import Page

PATH = ROOT / "docs/internals/one-program.md"


class OneProgram(harness.FolderTest):
    updates = False

    def test_every_listing_is_real(self):
        Page(PATH).check(self, self.updates)

    def test_the_program_runs(self):
        _, source, _, output = PATH.read_text().split("```")[:4]
        self.write("src/main.dawn", source.removeprefix("dawn\n"))
        for command in [[DAWN, "run"], [DAWNC, "run"], [DAWNC, "run", "--target", "wasm"]]:
            result = self.run_here(*command, "src/main.dawn")
            self.assert_prints(result, output.removeprefix("output\n"))


if __name__ == "__main__":
    OneProgram.updates = "--update" in sys.argv
    sys.argv = [word for word in sys.argv if word != "--update"]
    harness.main()
