"""Every corpus program gives its expected stdout, stderr and exit code, however it is run.

The first argument names the way, so that Bazel can run the ways side by side.
"""

import sys

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, ROOT, SANITIZING_CC, Case


def run_by(driver, *options, env=None):
    return lambda target, flags: ([driver, "run", *options, *flags, target], env)


def evaluated_after(stage):
    def prepare(target, flags):
        ir = target.with_name("program.ir")
        built = harness.run(
            DAWNC, "build", *flags, "--stop-after", stage, "-o", ir, target, cwd=target.parent
        )
        assert built.status == 0, built.err
        return [DAWN_IR, "run", ir], None

    return prepare


# Each gives the command that runs a target, and its environment.
WAYS = {
    "O0": run_by(DAWNC, "-O0"),
    "O2": run_by(DAWNC, "-O2"),
    "x64": run_by(DAWNC),
    "x64_parts": run_by(DAWNC, "--part-size=300"),
    "jvm_parts": run_by(DAWN, "--part-size=300"),
    "jvm_O0": run_by(DAWN, "-O0"),
    "jvm_O2": run_by(DAWN, "-O2"),
    "wasm_Os": run_by(DAWNC, "--target", "wasm", "-Os"),
    "wasm_O2": run_by(DAWNC, "--target", "wasm", "-O2"),
    "evaluated_after_match": evaluated_after("match"),
    "evaluated_after_own": evaluated_after("own"),
    "sanitized_O0": run_by(DAWNC, "-O0", env={"CC": SANITIZING_CC}),
    "sanitized_O1": run_by(DAWNC, "-O1", env={"CC": SANITIZING_CC}),
}


class Corpus(harness.FolderTest):
    def check_program(self, way, case):
        command, env = WAYS[way](case.copy(), case.flags())
        arguments = case.directives.get("args", "").split()
        result = self.run_here(*command, "--", *arguments, stdin=case.read("stdin"), env=env)
        self.assertEqual(result.err, case.read("stderr").decode())
        own = case.read("expected_on_wasm") if way.startswith("wasm") else b""
        self.assertEqual(result.out, (own or case.companion("expected").read_bytes()).decode())
        self.assertEqual(result.status, 0 if own else int(case.directives.get("exit", 0)))


if __name__ == "__main__":
    way_name = sys.argv.pop(1)
    for corpus in ["faults", "language"] + ["java"] * way_name.startswith("jvm"):
        for found in Case.all_under(ROOT / "corpora" / corpus):
            harness.add_test(Corpus, found.name, Corpus.check_program, way_name, found)
    harness.main()
