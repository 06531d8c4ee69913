"""Runs the tables of cases in io/ on every runtime, or with `new_node` on wasm under DAWN_NEW_NODE."""

import functools
import os
import shlex
import sys

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, PREFIX, ROOT
from tests.io.cases import CASES, WASM_REFUSALS
from tests.io.child_cases import CHILD_CASES
from tests.io.stream_cases import STREAM_CASES

WITH_NEW_NODE = sys.argv[1:2] == ["new_node"]
NODE = os.environ["DAWN_NEW_NODE"] if WITH_NEW_NODE else "node"
RUNNER = PREFIX / "share/dawn/runtime-wasm/run.mjs"
# How to build, and what goes before and after the result to run it.
RUNTIMES = {
    "native": ([DAWNC, "build"], [], []),
    "jvm": ([DAWN, "build"], [*harness.JAVA, "-XX:TieredStopAtLevel=1", "-jar"], []),
    "wasm": ([DAWNC, "build", "--target=wasm"], [NODE, RUNNER], []),
    "evaluator": ([DAWNC, "build", "--stop-after=own"], [DAWN_IR, "run"], ["--"]),
}

# Each table, and the program of io/ that its `io` runs.
TABLES = {"steps": CASES, "streams": STREAM_CASES, "children": CHILD_CASES}

JAVA_SHARES = r"""use std/io
use java "java.lang.System"
use java "java.lang.Thread"
pub fn main() -> Unit !io = {
  Thread.currentThread()!.interrupt()
  println("${io.read_line()} ${System.in!.read()} ${io.read_line()}")
  println("${Thread.interrupted()}")
}
"""


@functools.cache
def folder_with_io(program, runtime):
    """A folder whose command `io` runs the program."""
    folder = harness.new_folder()
    builder, before, after = RUNTIMES[runtime]
    (folder / "steps.dawn").write_bytes((ROOT / f"tests/io/{program}.dawn").read_bytes())
    built = harness.run(*builder, "-O1", "steps.dawn", "-o", "steps", cwd=folder)
    assert built.status == 0, built.err
    words = shlex.join(str(word) for word in [*before, folder / "steps", *after])
    # Bash passes on every variable and every ignored signal. Dash does not.
    (folder / "io").write_text(f'#!/bin/bash\nexec {words} "$@"\n')
    (folder / "io").chmod(0o755)
    return folder


class Io(harness.FolderTest):
    def check(self, case, program, runtime, locale="C"):
        commands = shlex.quote(str(ROOT / "tests/io/commands.sh"))
        script = f"exec 2>&1; source {commands}\n{case.script}"
        env = {
            "PATH": f"{folder_with_io(program, runtime)}:{os.environ['PATH']}",
            "PYTHON": sys.executable,
            "LC_ALL": locale,
        }
        result = self.run_here("timeout", "-s", "KILL", "120", "bash", "-c", script, env=env)
        self.assertEqual((" / ".join(result.out.splitlines()), result.status), (case.prints, 0))


class Java(harness.FolderTest):
    def test_java_shares_stdin_and_an_interrupt_closes_nothing(self):
        self.write("a.dawn", JAVA_SHARES)
        result = self.dawn("run", "a.dawn", stdin=b"a\r\nbc\n")
        self.assert_prints(result, 'Some("a") 98 Some("c")\ntrue\n')


for runtime in ["wasm"] if WITH_NEW_NODE else RUNTIMES:
    for program, cases in TABLES.items():
        for name, case in cases.items():
            how = (Io.check, case, program, runtime)
            if runtime != "wasm" or not case.not_on_wasm:
                harness.add_test(Io, f"{name}_{runtime}", *how)
            # There a JVM starts a child in another way.
            if runtime == "jvm" and "é" in case.script:
                harness.add_test(Io, f"{name}_jvm_utf8", *how, "C.UTF-8")
for reason, case in WASM_REFUSALS.items():
    name = f"an_err_as_{reason.replace(' ', '_')}_wasm"
    harness.add_test(Io, name, Io.check, case, "steps", "wasm")

if __name__ == "__main__":
    if WITH_NEW_NODE:
        sys.argv[1] = "Io"
    harness.main()
