"""The emitted C under other compilers and under sanitizers, and the benchmarks' twins."""

import sys

from tests import harness
from tests.harness import PREFIX, ROOT, SANITIZING_CC, Case

STRICT_C11 = ["-std=c11", "-pedantic-errors", "-Werror=implicit-function-declaration"]


class CCompilers(harness.FolderTest):
    def check_case(self, case):
        expected = harness.Result(0, case.read("expected"), case.read("stderr"))
        arguments = case.directives.get("args", "").split()
        target = case.copy()
        for compiler in ["clang", "tcc"]:
            result = self.dawnc("run", target, "--", *arguments, env={"CC": compiler})
            self.assertEqual(result, expected)
        self.assert_prints(self.dawnc("emitc", target, "-o", "a.c"), "")
        self.assert_prints(self.run_here("gcc", *STRICT_C11, "a.c", "-lm", "-pthread"), "")
        self.assertEqual(self.run_here("./a.out", *arguments), expected)

    def test_what_g_adds_calls_nothing_undeclared(self):
        # GCC 14 and Clang 16 refuse such a call, where older compilers only warn.
        source = PREFIX / "share/dawn/runtime-c/os/backtrace.c"
        for has_library in "01":
            macros = ["-DDAWN_BACKTRACES", f"-DDAWN_HAS_LIBBACKTRACE={has_library}"]
            self.assert_prints(self.run_here("gcc", *STRICT_C11, *macros, "-c", source), "")

    def test_stdlib_under_sanitizers(self):
        result = self.dawnc("test", "-O1", "--stdlib", env={"CC": SANITIZING_CC})
        self.assertEqual((result.status, result.err), (0, ""))

    def test_benchmarks_agree_with_their_twins(self):
        script = ROOT / "corpora/bench/run.py"
        result = self.run_here(sys.executable, script, "--toolchain", PREFIX, "--tiny", "--runs=1")
        self.assertEqual((result.status, result.err), (0, ""))
        for twin in script.parent.rglob("*.cc"):
            # That one is only timed: it prints its own nanoseconds.
            if twin.stem != "upload":
                self.assertIn(f"\n{twin.stem} ", result.out)


for found in Case.all_under(ROOT / "corpora/faults"):
    harness.add_test(CCompilers, found.name, CCompilers.check_case, found)

if __name__ == "__main__":
    harness.main()
