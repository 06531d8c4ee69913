"""The kernels and the real device, with NVIDIA's tools and a stand-in for its driver."""

import collections
import functools
import re

from tests import harness
from tests.gpu import bundle
from tests.gpu.bundle import CUDA, HERE, must
from tests.harness import DAWNC, ROOT

SCRATCH = harness.new_folder()
CHECKS, SOURCES = SCRATCH / "checks", SCRATCH / "sources"
WITH_DRIVER = {"LD_LIBRARY_PATH": SCRATCH}
WITH_TOOLS = {"DAWN_TILEIRAS": CUDA / "bin/tileiras", "DAWN_NVCC": CUDA / "bin/nvcc"}
REPORT = "[0, 0] [9007199254740993, -1] [2.5, 1.5]\n"
KERNEL = """use std/dtype.{F64}
use tileir/dev.{arange, d_global, entry_hints, for_arch, global_ptrs, load_ptrs, param, ptr_offset, reshape, store, transpose}
use tileir/prog.{ByPtr, TileProg, trace_kernel}

pub fn kernel() -> TileProg = trace_kernel("k", [ByPtr("f64")], () => {
  let table = ptr_offset(global_ptrs(d_global("table", F64, [0.0, 0.0])), 1 - arange(2))
  store(param(F64, 0), 0, reshape(load_ptrs(table), [2, 1]).transpose())
}, [for_arch("default", entry_hints(Some(1), Some(4), Some(2)))])
"""


def setUpModule():
    include = f"-I{next(CUDA.glob('targets/*/include'))}"
    driver = HERE.glob("stand_in/*.c")
    must("cc", "-shared", "-fPIC", f"-I{ROOT}", include, *driver, "-o", SCRATCH / "libcuda.so.1")
    bundle.start(CHECKS, SOURCES, "small", "-O0")


def for_host(*flags):
    def build(source, cubin):
        library = cubin.with_suffix(".so")
        checks = ["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]
        must(
            "c++", "-shared", "-fPIC", f"-I{ROOT}", *checks, *flags, "-xc++", source, "-o", library
        )
        cubin.write_text(str(library))

    return build


@functools.cache
def kernel_project():
    project = SCRATCH / "kernel"
    (project / "src").mkdir(parents=True)
    manifest = 'schema = 1\nname = "k"\n[deps]\ntileir = { shipped = "tileir" }\n'
    (project / "dawn.toml").write_text(manifest)
    (project / "src/main.dawn").write_text(KERNEL)
    return project


def build_kernel(*arguments):
    command = [DAWNC, "build", "--target", "tile", "--kernel", "main.kernel", kernel_project()]
    return harness.run(*command, *arguments, cwd=SCRATCH, env=WITH_TOOLS)


class Kernels(harness.FolderTest):
    def check_on_host(self, name, *flags):
        bundle.add_cubins(CHECKS / "cubins" / name / "host", SOURCES, for_host(*flags))
        result = self.run_here(CHECKS / "run.sh", name, "small", env=WITH_DRIVER)
        self.assertEqual((result.status, result.err), (0, ""), result.out)
        count = len(list(SOURCES.glob("[go]*/*.cu")))
        self.assertEqual(result.out.count("agree with the reference and the interpreter"), count)
        self.assertEqual(result.out.count("% of its speed"), 5)

    def test_as_one_thread(self):
        self.check_on_host("single")

    def test_spread_across_threads(self):
        self.check_on_host("spread", "-DDAWN_SPREAD")

    def assert_are_cubins(self, road):
        cubins = list(road.glob("*/*.cubin"))
        self.assertEqual(len(cubins), len(list(SOURCES.glob("*/*.cu"))))
        self.assertEqual({cubin.read_bytes()[:4] for cubin in cubins}, {b"\x7fELF"})

    def test_tileiras_assembles_each(self):
        for arch in ["sm_80", "sm_120"]:
            bundle.add_cubins(self.folder / arch, SOURCES, bundle.with_tileiras(arch))
            self.assert_are_cubins(self.folder / arch)

    def test_nvcc_compiles_each(self):
        bundle.add_cubins(self.folder, SOURCES, bundle.with_nvcc("sm_90"))
        self.assert_are_cubins(self.folder)
        cubin = (self.folder / "operations/globals.cubin").read_bytes()
        for symbol in [b"dawn_block_globals", b"dawn_kernel_globals", b"dawn_global_table"]:
            self.assertIn(b"\0" + symbol + b"\0", cubin)

    def test_the_driver_picks_the_tool(self):
        self.assert_prints(build_kernel("--gpu-name", "sm_80", "-o", "a.cubin"), "")
        self.assertNotIn(b"dawn_block_k", (SCRATCH / "a.cubin").read_bytes())
        result = build_kernel("--gpu-name", "sm_90", "-o", "b.cubin")
        self.assert_fails(result, 0, "this tileiras has no sm_90, so nvcc compiled")
        self.assertIn(b"dawn_block_k", (SCRATCH / "b.cubin").read_bytes())


class Driver(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        build_kernel("-o", "k.cu")
        for_host("-DDAWN_SPREAD")(SCRATCH / "k.cu", SCRATCH / "k.cubin")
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

    def test_each_call_fails(self):
        log = self.calls(STAND_IN_LOG=1).err.split()
        closing = len(log) - log[::-1].index("cuCtxPushCurrent_v2") - 1
        declared = re.findall(r'X\((\w+), "(\w*)"', (ROOT / "runtime-c/cuda/driver.h").read_text())
        unused = {name + version for name, version in declared} - set(log)
        self.assertEqual(unused, {"cuDriverGetVersion", "cuGetErrorName", "cuGetErrorString"})
        counts = collections.Counter()
        for place, call in enumerate(log):
            counts[call] += 1
            with self.subTest(call=call, nth=counts[call]):
                result = self.calls(STAND_IN_FAIL=f"{call}:{counts[call]}")
                refusal = f"cuda.CUDA_ERROR_UNKNOWN: {call.removesuffix('_v2')}: told to fail\n"
                self.assertEqual(result.out, refusal if place < closing else REPORT)
                # What the driver would not release stays, and nothing else does.
                if place < closing and call != "cuCtxPopCurrent_v2":
                    self.assertEqual((result.status, result.err), (0, ""))

    def test_a_module_from_tileiras_has_plain_names_and_one_thread(self):
        source = self.write(
            "plain.cu",
            'extern "C" { double table[2];\nvoid k(unsigned* block, double*** words) {'
            " (*words[0])[block[6]] = table[1]; } }",
        )
        for_host()(source, self.folder / "plain.cubin")
        result = self.calls(image=(self.folder / "plain.cubin").read_bytes())
        self.assert_prints(result, REPORT.replace("2.5, 1.5", "2.5, 0.0"))

    def test_bad_modules(self):
        build_kernel("--gpu-name", "sm_80", "-o", "real.cubin")
        cubin = (SCRATCH / "real.cubin").read_bytes()
        self.assertRegex(self.calls(image=cubin, STAND_IN_VERSION=12080).out, "^gpu.driver_too_old")
        self.assertRegex(self.calls(image=cubin[:200]).out, "^gpu.bad_module: k: .* cut short")
        invalid = "cuda.CUDA_ERROR_INVALID_IMAGE: cuModuleLoadData: refused\n"
        self.assert_prints(self.calls(image=b"text"), invalid)
        unnamed = self.calls(image=b"text", STAND_IN_FAIL="cuGetErrorName:1")
        self.assert_prints(unnamed, invalid.replace("CUDA_ERROR_INVALID_IMAGE", "200"))

    def test_a_library_that_is_no_driver(self):
        must("cc", "-shared", self.write("empty.c", "int x;"), "-o", self.folder / "libcuda.so.1")
        result = self.calls(LD_LIBRARY_PATH=self.folder)
        self.assert_prints(result, "gpu.no_driver: cuInit: libcuda.so.1 lacks this function\n")


if __name__ == "__main__":
    harness.main()
