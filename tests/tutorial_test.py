"""The programs in chapter 19 of Dawn's tutorial print what it says, on every backend.

The chapter is not ours to keep, so it is read from the folder `shared` beside the checkout.
"""

import os
import re
import unittest
from pathlib import Path

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC

# Bazel's runfiles link to the workspace, which `./dev` may have had to copy.
CHECKOUT = Path(os.environ.get("DAWN_CHECKOUT") or Path(__file__).resolve().parent.parent)
SHARED = CHECKOUT.parent / "shared"

MANIFEST = 'schema = 1\nname = "app"\n\n[deps]\ntileir = { shipped = "tileir" }\n'
BACKENDS = {
    "c_O0": [DAWNC, "run", "-O0"],
    "c_O2": [DAWNC, "run", "-O2"],
    "jvm_O0": [DAWN, "run", "-O0"],
    "jvm_O2": [DAWN, "run", "-O2"],
    "wasm": [DAWNC, "run", "--target", "wasm"],
}


@unittest.skipUnless(SHARED.is_dir(), "there is no folder `shared` beside the checkout")
class Chapter19(harness.FolderTest):
    def write_program(self, index):
        """A program runs from its first `use` to the end of `main`. Gives the output after it."""
        programs = re.findall(
            r"^(use \w+/.*?^pub fn main.*?^\}\n)\n(.*?\n)\n",
            (SHARED / "chapter-19.txt").read_text(),
            re.M | re.S,
        )
        self.assertEqual(len(programs), 2)
        source, output = programs[index]
        self.write("src/main.dawn", source)
        if "use tileir/" in source:
            self.write("dawn.toml", MANIFEST)
        return output

    def check_run(self, index, command):
        output = self.write_program(index)
        self.assert_prints(self.run_here(*command, "."), output)

    def check_evaluated(self, index):
        output = self.write_program(index)
        self.assert_prints(self.dawnc("build", "--stop-after", "own", "-o", "a.ir", "."), "")
        self.assert_prints(self.run_here(DAWN_IR, "run", "a.ir"), output)

    def test_the_tile_backend_records_the_same_operations(self):
        output = self.write_program(1)
        source = (self.folder / "src/main.dawn").read_text()
        recording = re.search(r"^pub fn main.*?\n(.*?)^  for ", source, re.M | re.S)[1]
        kernel = f"pub fn kernel() -> TileProg = {{\n{recording}  prog\n}}\n"
        source = source.replace("use tileir/prog.{", "use tileir/prog.{TileProg, ")
        self.write("src/main.dawn", source + kernel)
        built = self.dawnc("build", "--target=tile", "--kernel=main.kernel", ".", "-o", "k.mlir")
        self.assert_prints(built, "")
        operations = re.findall(r"^ *%.*? = (\w+)", (self.folder / "k.mlir").read_text(), re.M)
        self.assertEqual(operations, output.split())


for number, program in enumerate(["fake_device", "recorded_kernel"]):
    harness.add_test(Chapter19, f"{program}_evaluated", Chapter19.check_evaluated, number)
    for backend, words in BACKENDS.items():
        harness.add_test(Chapter19, f"{program}_{backend}", Chapter19.check_run, number, words)

if __name__ == "__main__":
    harness.main()
