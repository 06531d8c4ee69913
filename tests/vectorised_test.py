"""C compilers turn the loops over flat lists into vector instructions."""

import platform
import unittest

from tests import harness

PROGRAM = """
use std/list

fn subtract(ys: List[Float], xs: List[Float]) -> List[Float] = {
  var out = ys
  for i in 0..len(xs) { out = list.set(out, i, out[i] - xs[i]) }
  out
}

pub fn main() -> Unit !io = {
  let xs = map(range(0, 1001 + len(args())), i => to_float(i))
  let thirds = map(xs, x => x / 3.0)
  println("${subtract(xs, thirds)[999]} ${thirds[3]}")
}
"""


@unittest.skipUnless(platform.machine() == "x86_64", "it names instructions")
class Vectorised(harness.FolderTest):
    def test_a_map_and_an_update_in_place(self):
        self.write("a.dawn", PROGRAM)
        for compiler in ["gcc", "clang"]:
            with self.subTest(compiler):
                built = self.dawnc("build", "a.dawn", "-o", "a", env={"CC": compiler})
                self.assert_prints(built, "")
                self.assert_prints(self.run_here("./a"), "666.0 1.0\n")
                code = self.run_here("objdump", "-d", "a").out
                for instruction in ["divpd", "subpd"]:
                    self.assertTrue(instruction in code, instruction)


if __name__ == "__main__":
    harness.main()
