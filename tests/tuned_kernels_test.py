"""The card's handler, its cache, tuning, and the machine code of the tuned kernels."""

import re

from tests import harness
from tests.gpu import bundle, on_host
from tests.gpu.bundle import CUDA, HERE, TOOLS, in_parallel, must
from tests.harness import DAWNC

SCRATCH = harness.new_folder()
WITH_DRIVER = on_host.build_driver(SCRATCH)
TUNED = (
    '128 [Took(8000), Took(2000), Differs("in output 0, element 0 is 12.0, not 11.0"), Took(4000)]'
    " [11.0]\n"
)
REMEMBERED = "128 [] [11.0]\n"


class FirstUse(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        must(DAWNC, "build", "-O0", HERE / "tuner.dawn", "-o", SCRATCH / "tuner")
        must(SCRATCH / "tuner", "write", SCRATCH)
        cls.twins = on_host.build_twins(SCRATCH.glob("*.cu"), SCRATCH / "twins")

    def tuner(self, argument=0, **settings):
        usual = WITH_DRIVER | TOOLS | self.twins | {"XDG_CACHE_HOME": self.folder / "home"}
        return self.run_here(SCRATCH / "tuner", argument, env=usual | settings)

    def cubins(self, arch="*"):
        found = self.folder.glob(f"home/dawn/kernels/{arch}/*/*.cubin")
        return {path: path.stat().st_ino for path in found}

    def test_each_card_is_assembled_for_and_tuned_once(self):
        self.assert_prints(self.tuner(), TUNED)
        first = self.cubins()
        self.assertEqual((len(first), first), (4, self.cubins("sm_90")))
        self.assert_prints(self.tuner(), REMEMBERED)
        self.assertEqual(self.cubins(), first)
        self.assert_prints(self.tuner(1), TUNED)
        self.assertEqual(len(self.cubins("sm_80")), 4)

    def test_another_version_of_the_tools_assembles_again(self):
        self.tuner()
        newer = self.write_tool("nvcc", 'echo "Cuda compilation tools, release 14.0, V14.0.1"')
        self.assert_prints(self.tuner(DAWN_NVCC=newer), TUNED)
        self.assertEqual(len(self.cubins()), 8)

    def test_a_filled_cache_needs_no_tools_and_damage_is_never_loaded(self):
        absent = {"DAWN_TILEIRAS": "absent"}
        self.assertRegex(self.tuner(**absent).out, "^gpu.no_assembler: kernel `add_.*`absent`")
        self.tuner()
        self.assert_prints(self.tuner(**absent), TUNED)
        for cubin in self.cubins():
            cubin.write_bytes(cubin.read_bytes()[:-1] + b"!")
        for note in self.folder.glob("home/dawn/kernels/*/notes/*"):
            note.write_text("9\n")
        self.assertRegex(self.tuner(**absent).out, "^gpu.no_assembler")
        self.assert_prints(self.tuner(), TUNED)

    def test_a_candidate_that_cannot_be_built_is_passed_over(self):
        self.tuner()
        best = next(s.stem for s in SCRATCH.glob("*.cu") if "<double, 128>" in s.read_text())
        next(cubin for cubin in self.cubins() if best in str(cubin)).unlink()
        self.assertRegex(self.tuner(DAWN_TILEIRAS="absent").out, r"^64 \[Took\(8000\), Refused\(")

    def test_a_cache_that_cannot_be_written_is_no_failure(self):
        self.assert_prints(self.tuner(DAWN_KERNEL_CACHE=self.write("file", "") / "below"), TUNED)

    def test_wrong_arguments_never_reach_the_card(self):
        lines = [line.split(": ", 1)[1] for line in self.tuner("misuse").out.splitlines()]
        wanted = [
            "it takes 2 argument(s) and the launch has 1",
            "argument 1 is a scalar of f64, and it takes a buffer of f64",
            "argument 1 is a buffer of f32, and it takes a buffer of f64",
        ]
        self.assertEqual(lines, wanted)


def instructions_of(cubin):
    listing = must(CUDA / "bin/nvdisasm", "-c", cubin).out
    return set(re.findall(r"^\s+/\*[0-9a-f]+\*/\s+(?:@!?\w+ )?([\w.]+)", listing, re.M))


class Timed(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        cls.checks = bundle.Bundle(SCRATCH / "checks", ["timing"], level="-O1")

    def check_machine_code(self, arch, copy):
        cubins = sorted(self.checks.folder.glob(f"kernels/{arch}/*/*.cubin"))
        kinds = set()
        for cubin, instructions in zip(cubins, in_parallel(instructions_of, cubins)):
            kind = re.match(r"[a-z_]+?(?=_o?\d)", cubin.parent.name)[0]
            kinds.add(kind)
            with self.subTest(arch=arch, kernel=cubin.parent.name):
                usage = must(CUDA / "bin/cuobjdump", "--dump-resource-usage", cubin).out
                self.assertRegex(usage, r" STACK:0 .*LOCAL:0 ")
                self.assertEqual({i for i in instructions if re.match("STL|LDL", i)}, set())
                if kind in ["matmul", "attention"]:
                    self.assertIn("HMMA.16816.F32.BF16", instructions)
                    self.assertTrue(any(re.match(copy, i) for i in instructions), instructions)
                else:
                    loads = {i for i in instructions if re.match(r"LDG\b|UTMALDG|LDGSTS", i)}
                    self.assertEqual({".128" in load for load in loads}, {True}, loads)
        rows = {"softmax", "rms_norm", "layer_norm", "sum_rows", "sum_all"}
        self.assertEqual(kinds, {"matmul", "attention"} | rows)

    def test_the_machine_code_of_every_candidate(self):
        copies = {"sm_80": r"LDGSTS.*\.128", "sm_90": r"LDGSTS.*\.128", "sm_120": "UTMALDG"}
        self.checks.size = "large"
        self.checks.prepare(copies)
        for arch, copy in copies.items():
            self.check_machine_code(arch, copy)

    def test_the_timing_runs_from_its_folder(self):
        small = bundle.Bundle(self.folder / "small", [], "small")
        small.names = ["timing"]
        (small.folder / "timing").symlink_to(self.checks.folder / "timing")
        small.prepare(["sm_90"])
        small.write_sources(self.folder, ["timing"])
        twins = on_host.build_twins(self.folder.glob("timing/*.cu"), self.folder / "twins")
        result = self.run_here(small.folder / "run.sh", "sm_90", "small", env=WITH_DRIVER | twins)
        self.assertEqual((result.status, result.err), (0, ""), result.out)
        self.assertIn("\nsoftmax 8 1024: 8.00 us, 4.1 GB/s\n", result.out)
        self.assertEqual(len(re.findall(r" us, ", result.out)), 7)


if __name__ == "__main__":
    harness.main()
