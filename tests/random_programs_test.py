"""A quick batch of random programs, and proof that a wrong result is found and reduced."""

import shutil
import sys

from tests import harness
from tests.harness import PREFIX, ROOT

WRONG_OPTIMIZER = """#!/bin/sh
bin=$(dirname "$0")/../../bin
"$0.real" "$@" | "$bin/dawn-ir" print - | sed 's/primitive int_xor(/primitive int_or(/' |
  "$bin/dawn-ir" parse -
"""


class RandomPrograms(harness.FolderTest):
    def fuzz(self, *options, prefix=PREFIX):
        script = ROOT / "fuzz/programs/run.py"
        return self.run_here(
            sys.executable, "-B", script, "--toolchain", prefix, "--out", ".", *options
        )

    def test_the_cheap_ways_agree(self):
        result = self.fuzz("--count=200", "--ways=eval,x64,tcc,jvm,jvm_O0")
        self.assertEqual((result.status, result.out.count(": 200 programs agree")), (0, 5), result)

    def test_every_way_agrees(self):
        result = self.fuzz("--seed=1000", "--count=10")
        self.assertEqual((result.status, result.out.count(": 10 programs agree")), (0, 11), result)

    def test_a_wrong_pass_is_caught_and_named(self):
        prefix = shutil.copytree(PREFIX, self.folder / "toolchain")
        optimizer = prefix / "libexec/dawn/optimize"
        optimizer.rename(optimizer.with_suffix(".real"))
        self.write(optimizer, WRONG_OPTIMIZER).chmod(0o755)
        result = self.fuzz("--count=100", "--ways=tcc", prefix=prefix)
        self.assertEqual(result.status, 1, result)
        self.assertRegex(result.out, "dawn-ir bisect: .*`optimize`")
        [reduced] = self.folder.glob("seed_*/src/p*.dawn")
        self.assertLess(len(reduced.read_text().splitlines()), 30)


if __name__ == "__main__":
    harness.main()
