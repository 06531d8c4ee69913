"""libFuzzer finds a fault that is planted in a harness in Dawn, and keeps the input."""

import os
import sys

from tests import harness

sys.path.append(str(harness.ROOT / "fuzz/inputs"))

import campaign  # noqa: E402

PLANTED = """use std/bytes
use support.{require, run, setting}

pub fn main() -> Unit !io = run(input => {
  require(setting(input, 0) != 66 || setting(input, 1) != 85 || setting(input, 2) != 71, "planted")
  bytes.is_empty(input)
})
"""


class Fuzzer(harness.FolderTest):
    def test_a_broken_promise_is_found(self):
        os.environ["XDG_CACHE_HOME"] = str(self.folder)
        self.write("support.dawn", (harness.ROOT / "fuzz/packages/support.dawn").read_bytes())
        source = self.write("planted.dawn", PLANTED)
        program = campaign.instrument(source, harness.PREFIX, self.folder)
        result = self.run_here(program, "-seed=1", "-runs=2000000", "-max_len=4")
        self.assertIn(b"broken promise: planted", result.stderr)
        self.assertEqual([path.read_bytes()[:3] for path in self.folder.glob("crash-*")], [b"BUG"])


if __name__ == "__main__":
    harness.main()
