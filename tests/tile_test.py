"""Kernels without NVIDIA's tools: the interpreter, and `--target tile`."""

from tests import harness
from tests.harness import ROOT

EXAMPLES = ROOT / "examples/projects/gpu_kernels"
OPERATIONS = ROOT / "tests/gpu/operations"
LIBRARY = ROOT / "tests/gpu/library"
KERNELS = """use std/dtype.{F64}
use std/io
use tileir/asm.{assemble, explain}
use tileir/dev.{bool_const, d_loop, param, store}
use tileir/prog.{ByPtr, TileProg, trace_kernel}

pub fn kernel() -> TileProg = trace_kernel("k", [ByPtr("f64")], () => store(param(F64, 0), 0, 1.0))
fn breaking() -> TileProg = trace_kernel("k", [], () => d_loop { bool_const(true) })
fn refused() -> TileProg = trace_kernel("k", [], () => store(param(F64, 0), 0, 1.0))
fn sized(n: Int) -> TileProg = kernel()

pub fn main() -> Unit !io =
  match io.with_fs_real(() => io.with_proc_real(() => assemble(kernel(), "sm_80", args()[0]))) {
    Ok(cubin) -> io.write_stdout(cubin)
    Err(e) -> println(explain(e))
  }
"""
# Its output is its arguments, but for the two files.
TOOL = """#!/bin/sh
[ "$1" = --version ] && echo "Cuda compilation tools, release 13.4, V13.4.92" && exit
while [ "$1" != -o ]; do words="$words $1"; shift; done
test -s "$3" && echo "${0##*/}$words" >"$2"
"""


class Interpreter(harness.FolderTest):
    def test_the_examples_on_each_backend(self):
        native = self.dawnc("run", "-O0", EXAMPLES)
        self.assertEqual((native.status, native.out.count(" agree with the reference\n")), (0, 7))
        self.assert_prints(self.dawn("run", EXAMPLES), native.out)
        self.assert_prints(self.dawnc("run", "-O0", "--target", "wasm", EXAMPLES), native.out)

    def test_every_operation(self):
        result = self.dawn("run", OPERATIONS)
        self.assertEqual((result.status, result.err), (0, ""), result.out)
        self.assertGreater(result.out.count(" agree with the reference\n"), 40)
        for project in [EXAMPLES, OPERATIONS]:
            self.assertRegex(self.dawn("test", project).out, r"\n1 passed, 0 failed\n$")

    def test_every_candidate_of_the_tuned_kernels(self):
        result = self.dawnc("run", LIBRARY)
        self.assertEqual((result.status, result.out.count(" agree with the reference\n")), (0, 23))
        self.assertRegex(self.dawnc("test", LIBRARY).out, r"\n1 passed, 0 failed\n$")

    def test_a_transformer_block(self):
        for driver in [self.dawnc, self.dawn]:
            result = driver("run", ROOT / "examples/projects/transformer")
            self.assert_prints(result, "transformer: 2560 values agree with the reference\n")

    def test_only_a_native_program_has_a_real_device(self):
        command = ["run", "-O0", ROOT / "tests/gpu/driver_calls.dawn", "--", "00", "leave"]
        for result in [
            self.dawn(*command),
            self.dawnc(*command[:2], "--target=wasm", *command[2:]),
        ]:
            self.assertRegex(result.out, "^gpu.unsupported_backend: .* `dawnc`\n$")
        self.write("libcuda.so.1", "no library")
        result = self.dawnc(*command, env={"LD_LIBRARY_PATH": self.folder})
        self.assertRegex(result.out, "^gpu.no_driver: cannot load NVIDIA's driver: .*libcuda.so.1")


class Emitter(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write(
            "app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\ntileir = { shipped = "tileir" }\n'
        )
        self.write("app/src/main.dawn", KERNELS)

    def tool(self, name, script=TOOL):
        path = self.write(name, script)
        path.chmod(0o755)
        return path

    def build(self, *arguments, kernel="main.kernel", project="app", **env):
        command = ["build", "--target", "tile", "--kernel", kernel, project, *arguments]
        return self.dawnc(*command, env={"DAWN_TILEIRAS": "absent", "DAWN_NVCC": "absent"} | env)

    def test_the_pass_writes_what_a_program_does(self):
        self.assertEqual(self.dawn("run", EXAMPLES, "--", "write", "run").status, 0)
        for kind in ["tilebc", "mlir", "cu"]:
            result = self.build("-o", f"k.{kind}", kernel="attention.kernel", project=EXAMPLES)
            self.assert_prints(result, "")
            written = (self.folder / f"k.{kind}").read_bytes()
            self.assertEqual(written, (self.folder / f"run/attention.{kind}").read_bytes())

    def test_what_is_no_kernel(self):
        for kernel, message in [
            ("main.other", "the kernels are main.kernel, main.breaking, main.refused"),
            ("main.sized", "a kernel is a pure `fn() -> TileProg`"),
            (
                "main.refused",
                "`store`: the kernel has 0 parameter(s), and none at 0 at src/main.dawn:9",
            ),
        ]:
            result = self.build("-o", "k.tilebc", kernel=kernel)
            self.assert_fails(result, 1, message)
            self.assertIn("error[E1001]", result.err)
        self.write("a.dawn", harness.HELLO)
        self.assert_fails(self.build(kernel="a.main", project="a.dawn"), 1, "dawnc add tileir")
        self.assertEqual(list(self.folder.glob("*.tilebc")), [])

    def test_bad_options(self):
        self.assert_fails(self.build("-o", "k.cubin"), 2, "needs `--gpu-name`")
        self.assert_fails(self.build("--gpu-name", "h100", "-o", "k.cubin"), 2, "such as sm_80")
        self.assert_fails(self.build("--gpu-name", "sm_80", "-o", "k.mlir"), 2, "makes a cubin")
        self.assert_fails(self.dawnc("build", "--target", "tile", "app"), 2, "--kernel")
        self.assert_fails(self.dawnc("build", "--kernel", "main.kernel", "app"), 2, "--target tile")

    def test_the_assembler(self):
        tileiras = self.tool("tileiras")
        for kernel, flags in [("main.kernel", ""), ("main.breaking", " --opt-level 0")]:
            result = self.build(
                "--gpu-name=sm_100", "-o", "k.cubin", kernel=kernel, DAWN_TILEIRAS=tileiras
            )
            self.assert_prints(result, "")
            self.assertEqual(
                (self.folder / "k.cubin").read_text(), f"tileiras --gpu-name sm_100{flags}\n"
            )

    def test_an_assembler_that_fails(self):
        for tileiras, message in [
            ("absent", "cannot find the assembler `absent`"),
            (
                self.tool("bad", "#!/bin/sh\necho too large >&2; exit 3\n"),
                "ended with 3: too large",
            ),
            (self.tool("idle", "#!/bin/sh\n"), "wrote no cubin"),
        ]:
            result = self.build("--gpu-name=sm_80", "-o", "k.cubin", DAWN_TILEIRAS=tileiras)
            self.assert_fails(result, 1, message)
            self.assertFalse((self.folder / "k.cubin").exists())

    def test_falling_back_on_nvcc(self):
        lacking = self.tool(
            "old", "#!/bin/sh\necho \"Cannot find option named '$2'\" >&2; exit 1\n"
        )
        options = ["--gpu-name=sm_90", "-o", "k.cubin"]
        self.assert_fails(
            self.build(*options, DAWN_TILEIRAS=lacking), 1, "no `absent` to fall back on"
        )
        result = self.build(*options, DAWN_TILEIRAS=lacking, DAWN_NVCC=self.tool("nvcc"))
        self.assert_fails(result, 0, "this tileiras has no sm_90, so nvcc compiled the kernel")
        self.assertEqual((self.folder / "k.cubin").read_text(), "nvcc -cubin -arch=sm_90\n")

    def test_assembling_from_a_program(self):
        self.assertEqual(self.dawn("build", "app", "-o", "app.jar").status, 0)
        failing = self.tool("bad", TOOL.replace("test -s", "echo why >&2; exit 3; test -s"))
        for tileiras, pattern in [
            (self.tool("tileiras"), "^tileiras --gpu-name sm_80\n$"),
            (failing, "ended with 3: why\n$"),
            (self.tool("idle", "#!/bin/sh\n"), "gives no version"),
            (self.folder / "absent", "^cannot start the assembler"),
        ]:
            self.assertRegex(self.run_here(*harness.JAVA, "-jar", "app.jar", tileiras).out, pattern)


if __name__ == "__main__":
    harness.main()
