"""The kernels and the real device, with NVIDIA's tools and a stand-in for its driver."""

import collections
import functools
import re

from tests import harness
from tests.gpu import bundle, on_host
from tests.gpu.bundle import HERE, TOOLS, must
from tests.harness import DAWNC, ROOT

SCRATCH = harness.new_folder()
WITH_DRIVER = on_host.build_driver(SCRATCH)
TRANSFERS = (
    'DeviceInfo { number: 1, name: "Stand-in 80", architecture: "sm_80", multiprocessors: 4, '
    "memory: 85899345920 } [7.0, 0.0] [-1.0, 0.0] [0.0, 7.0] 2000\n"
)
REPORT = "[0, 0] [9007199254740993, -1] [2.5, 1.5]\n"
KERNEL = """use std/dtype.{F64}
use tileir/dev.{arange, d_global, entry_hints, for_arch, global_ptrs, load, load_ptrs, param, ptr_offset, reshape, store, transpose}
use tileir/prog.{ByPtr, TileProg, trace_kernel}

pub fn kernel() -> TileProg = trace_kernel("k", [ByPtr("f64")], () => {
  d_global("table", F64, [0.0, 0.0])
  let table = ptr_offset(global_ptrs("table", F64), 1 - arange(2))
  store(param(F64, 0), 0, reshape(load_ptrs(table), [2, 1]).transpose())
}, [for_arch("default", entry_hints(Some(1), Some(4), Some(2)))])

pub fn too_large() -> TileProg = trace_kernel("k", [ByPtr("f64")], () =>
  store(param(F64, 0), 0, load(param(F64, 0), 0, [128, 128]).transpose()))
"""


@functools.cache
def kernel_project():
    project = SCRATCH / "kernel"
    (project / "src").mkdir(parents=True)
    manifest = 'schema = 1\nname = "k"\n[deps]\ntileir = { shipped = "tileir" }\n'
    (project / "dawn.toml").write_text(manifest)
    (project / "src/main.dawn").write_text(KERNEL)
    return project


def build_kernel(*arguments, kernel="main.kernel"):
    command = [DAWNC, "build", "--target", "tile", "--kernel", kernel, kernel_project()]
    return harness.run(*command, *arguments, cwd=SCRATCH, env=TOOLS)


class Kernels(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        cls.checks = bundle.Bundle(SCRATCH / "checks", bundle.PLAIN, level="-O0")
        cls.sources = SCRATCH / "sources"
        cls.checks.write_sources(cls.sources)
        cls.count = len(list(cls.sources.glob("*/*.cu")))

    def test_on_both_roads(self):
        """Hopper's cubins are held to their launches, and their twins run as one thread."""
        self.checks.prepare(["sm_90"])
        twins = on_host.build_twins(self.sources.glob("*/*.cu"), self.folder / "twins")
        spread = on_host.as_module("-DDAWN_SPREAD")
        bundle.add_cubins(self.checks.folder / "cuda/sm_90", self.sources, spread)
        result = self.run_here(self.checks.folder / "run.sh", "sm_90", env=WITH_DRIVER | twins)
        self.assertEqual((result.status, result.err), (0, ""), result.out)
        agreed = result.out.count("agree with the reference and the interpreter")
        self.assertEqual(agreed, 2 * self.count)
        self.assertEqual(self.from_nvcc("sm_90"), ["newer_formats"])

    def from_nvcc(self, arch):
        cubins = list(self.checks.folder.glob(f"kernels/{arch}/*/*.cubin"))
        self.assertEqual(len(cubins), self.count)
        return [c.parent.name.split("-")[0] for c in cubins if b"dawn_block_" in c.read_bytes()]

    def test_tileiras_assembles_each(self):
        self.checks.prepare(["sm_120"])
        self.assertEqual(self.from_nvcc("sm_120"), [])

    def test_nvcc_compiles_each(self):
        bundle.add_cubins(self.folder, self.sources, bundle.with_nvcc("sm_90"))
        heads = [cubin.read_bytes()[:4] for cubin in self.folder.glob("*/*.cubin")]
        self.assertEqual(heads, [b"\x7fELF"] * self.count)
        cubin = (self.folder / "operations/globals.cubin").read_bytes()
        for symbol in [b"dawn_block_globals", b"dawn_kernel_globals", b"dawn_global_table"]:
            self.assertIn(b"\0" + symbol + b"\0", cubin)


class Building(harness.FolderTest):
    def test_the_road_and_the_resources_are_reported(self):
        resources = r"note: \d+ threads of \d+ registers, \d+ bytes of shared memory, no spills\n$"
        for arch, road, symbols in [
            ("sm_80", "", []),
            ("sm_90", "note: .* ptxas assembled its PTX for sm_80\n", [b"dawn_launch_k"]),
            ("sm_75", "note: this tileiras has no sm_75, so nvcc .*\n", [b"dawn_block_k"]),
        ]:
            result = build_kernel("--gpu-name", arch, "-o", self.folder / "k.cubin")
            self.assertRegex(result.err, "^" + road + resources)
            cubin = (self.folder / "k.cubin").read_bytes()
            self.assertEqual(cubin[49], int(arch[3:]))
            self.assertEqual(
                [s for s in [b"dawn_launch_k", b"dawn_block_k"] if s in cubin], symbols
            )

    def test_what_cannot_launch_is_refused(self):
        result = build_kernel("--gpu-name=sm_75", "-o", "no.cubin", kernel="main.too_large")
        self.assert_fails(
            result, 1, "cannot launch on sm_75: it needs 131072 bytes of shared memory"
        )
        self.assertFalse((SCRATCH / "no.cubin").exists())

    def test_another_toolkit_and_awkward_folders_change_nothing(self):
        awkward = self.folder / "a b=c$d'"
        awkward.mkdir()
        (awkward / "tileiras").symlink_to(TOOLS["DAWN_TILEIRAS"])
        settings = {"TMPDIR": awkward, "PATH": f"{awkward}:/usr/bin:/bin"}
        settings |= {name: "/absent" for name in ["CUDA_HOME", "CUDA_ROOT", "CUDA_PATH"]}
        for arch in ["sm_80", "sm_90"]:
            command = ["build", "--target=tile", "--kernel=main.kernel", f"--gpu-name={arch}"]
            result = self.dawnc(*command, kernel_project(), "-o", "k.cubin", env=settings)
            self.assert_fails(result, 0, "no spills")
        self.assertEqual([path.name for path in awkward.iterdir()], ["tileiras"])


class Driver(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        build_kernel("-o", "k.cu")
        on_host.as_module("-DDAWN_SPREAD")(SCRATCH / "k.cu", SCRATCH / "k.cubin")
        program = [DAWNC, "build", "-O1", HERE / "driver_calls.dawn", "-o", SCRATCH / "calls"]
        harness.run(*program, cwd=SCRATCH, env={"CC": harness.SANITIZING_CC})

    def calls(self, ending="leave", image=None, **settings):
        image = image or (SCRATCH / "k.cubin").read_bytes()
        result = self.run_here(SCRATCH / "calls", image.hex(), ending, env=WITH_DRIVER | settings)
        result.stderr = re.sub(
            rb"==\d+==WARNING: ASan doesn't fully support.*\n", b"", result.stderr
        )
        return result

    def test_all_is_freed(self):
        self.assert_prints(self.calls(), REPORT)
        result = self.calls("panic")
        self.assertEqual((result.status, result.err), (0, ""))
        self.assertRegex(result.out, "^panicked: in the session")

    def test_a_failed_kernel_is_never_ok(self):
        self.assert_prints(self.calls("at once"), "started\n")
        for ending, wanted in [
            ("at once", r"panicked: gpu: a kernel failed, .* at .*driver_calls.dawn:\d+"),
            ("leave", "cuda.CUDA_ERROR_UNKNOWN: cuCtxSynchronize"),
            ("copy", "cuda.CUDA_ERROR_UNKNOWN: cuCtxSynchronize"),
            ("allocate", "cuda.CUDA_ERROR_UNKNOWN: cuMemAlloc"),
        ]:
            result = self.calls(ending, STAND_IN_KERNEL_FAILS=1)
            self.assertRegex(result.out, "^" + wanted)
            self.assertEqual((result.status, result.err), (0, ""))

    def test_a_missing_global_is_refused_as_on_the_fake_device(self):
        refusal = "gpu.no_module_symbol: the module of `k` has no global `other`\n"
        self.assert_prints(self.calls("other global"), refusal)

    def test_copies_are_ordered_with_all_that_touches_their_buffers(self):
        self.assert_prints(self.calls("transfers"), TRANSFERS)
        many = "[7.0, 0.0, 7.0, 2.0, 7.0, 4.0] [-1.0, 4.0] [4.0, 7.0] 2000\n"
        self.assert_prints(self.calls("many transfers"), TRANSFERS.split("[")[0] + many)

    def fail_each_call(self, ending, report):
        """Gives the calls. Of those that make the context current, only some are failed."""
        log = self.calls(ending, STAND_IN_LOG=1).err.split()
        closing = len(log) - log[::-1].index("cuCtxPushCurrent_v2") - 1
        counts = collections.Counter()
        for place, call in enumerate(log):
            counts[call] += 1
            if "Current" in call and counts[call] > 8 and place < closing:
                continue
            with self.subTest(ending=ending, call=call, nth=counts[call]):
                result = self.calls(ending, STAND_IN_FAIL=f"{call}:{counts[call]}")
                refusal = f"cuda.CUDA_ERROR_UNKNOWN: {call.removesuffix('_v2')}: told to fail\n"
                self.assertEqual(result.out, refusal if place < closing else report)
                # What the driver would not release stays, and nothing else does.
                if place < closing and call != "cuCtxPopCurrent_v2":
                    self.assertEqual((result.status, result.err), (0, ""))
        return set(log)

    def test_each_call_fails(self):
        used = self.fail_each_call("leave", REPORT) | self.fail_each_call("transfers", TRANSFERS)
        declared = re.findall(r'X\((\w+), "(\w*)"', (ROOT / "runtime-c/cuda/driver.h").read_text())
        unused = {name + version for name, version in declared} - used
        self.assertEqual(unused, {"cuDriverGetVersion", "cuGetErrorName", "cuGetErrorString"})

    def test_a_module_from_tileiras_has_plain_names_and_one_thread(self):
        source = self.write(
            "plain.cu",
            'extern "C" { double table[2];\nvoid k(unsigned* block, double*** words) {'
            " (*words[0])[block[6]] = table[1]; } }",
        )
        on_host.as_module()(source, self.folder / "plain.cubin")
        result = self.calls(image=(self.folder / "plain.cubin").read_bytes())
        self.assert_prints(result, REPORT.replace("2.5, 1.5", "2.5, 0.0"))

    def test_bad_modules(self):
        build_kernel("--gpu-name", "sm_80", "-o", "real.cubin")
        cubin = (SCRATCH / "real.cubin").read_bytes()
        too_old = (
            "gpu.driver_too_old: k: its cubin is from CUDA 13, and the driver is for CUDA 12.8\n"
        )
        self.assert_prints(self.calls(image=cubin, STAND_IN_VERSION=12080), too_old)
        # CUDA 12.8 writes the same ELF ABI for its newest cards, and the driver is asked to load it.
        own = cubin.replace(b"release 13.2", b"release 12.8")
        self.assertIn(": cuModuleLoadData", self.calls(image=own, STAND_IN_VERSION=12080).out)
        self.assertRegex(self.calls(image=cubin[:200]).out, "^gpu.bad_module: k: .* cut short")
        invalid = "cuda.CUDA_ERROR_INVALID_IMAGE: cuModuleLoadData: refused\n"
        self.assert_prints(self.calls(image=b"text"), invalid)
        unnamed = self.calls(image=b"text", STAND_IN_FAIL="cuGetErrorName:1")
        self.assert_prints(unnamed, invalid.replace("CUDA_ERROR_INVALID_IMAGE", "200"))

    def test_a_driver_needs_only_the_functions_that_are_called(self):
        lacking = on_host.build_driver(self.folder, "-DcuMemcpyAsync=hidden")
        self.assert_prints(self.calls(**lacking), REPORT)
        refusal = "gpu.no_driver: cuMemcpyAsync: libcuda.so.1 lacks this function\n"
        self.assert_prints(self.calls("transfers", **lacking), refusal)

    def test_a_library_that_is_no_driver(self):
        must("cc", "-shared", self.write("empty.c", "int x;"), "-o", self.folder / "libcuda.so.1")
        result = self.calls(LD_LIBRARY_PATH=self.folder)
        self.assert_prints(result, "gpu.no_driver: cuInit: libcuda.so.1 lacks this function\n")


if __name__ == "__main__":
    harness.main()
