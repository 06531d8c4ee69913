"""Programs that lose their output, or run out of room. Every backend must do the same."""

import functools
import os
import subprocess

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, PREFIX, ROOT, TO_A_FULL_DISK

PROGRAM = """use std/io
type Cells = End | Cell(item: Int, rest: Cells)
fn cells(n: Int, rest: Cells) -> Cells = if n == 0 { rest } else { cells(n - 1, Cell(n, rest)) }
fn doubled(text: String, n: Int) -> String = if n == 0 { text } else { doubled(text ++ text, n - 1) }

pub fn main() -> Unit !io = {
  println("before")
  match args()[0] {
    "much" -> {
      for i in 0..30000 { println("line ${i}") }
      io.eprintln("after")
      io.with_exit_real(() => io.exit(3))
    }
    "exit" -> io.with_exit_real(() => io.exit(0))
    "objects" -> println("${cells(-1, End) == End}")
    "text" -> println("${len(doubled("ab", 60))}")
    "cells" -> {
      let a = cells(10000000, End)
      let b = cells(10000000, End)
      println("${a == b} ${hash(a) == hash(b)} ${a == cells(9999999, End)}")
    }
    _ -> ()
  }
}
"""
JAVA_PRINTS = """use java "java.lang.System"
pub fn main() -> Unit !io = System.out!.println("hello")
"""
NO_SPACE = "fatal: cannot write to stdout: No space left on device\n"
LITTLE_MEMORY = ["prlimit", "--as=200000000"]


@functools.cache
def command_for(backend, has_little_memory=False):
    folder = harness.new_folder()
    (folder / "a.dawn").write_text(PROGRAM)
    output = folder / "out"
    limit = LITTLE_MEMORY if has_little_memory else []
    heap = ["-Xmx32m" if has_little_memory else "-Xmx2g"]
    runner = PREFIX / "share/dawn/runtime-wasm/run.mjs"
    builder, command = {
        "native": ([DAWNC, "build"], [*limit, output]),
        "jvm": ([DAWN, "build"], [*harness.JAVA, *heap, "-jar", output]),
        "wasm": ([DAWNC, "build", "--target=wasm"], ["node", "--no-warnings", runner, output]),
        "evaluator": ([DAWNC, "build", "--stop-after=own"], [*limit, DAWN_IR, "run", output, "--"]),
    }[backend]
    env = {"DAWN_WASM_CC": "clang -Wl,--max-memory=33554432"} if has_little_memory else {}
    built = harness.run(*builder, "-O1", "a.dawn", "-o", output, cwd=folder, env=env)
    assert built.status == 0, built.err
    return command


class ProgramFault(harness.FolderTest):
    def check_a_closed_pipe_changes_nothing(self, backend):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            done = subprocess.run(
                [*command_for(backend), "much"], stdout=pipe, stderr=subprocess.PIPE, timeout=300
            )
        self.assertEqual((done.returncode, done.stderr), (3, b"after\n"))

    def check_a_full_disk_is_fatal(self, backend):
        for job in ["little", "much", "exit"]:
            result = self.run_here(*TO_A_FULL_DISK, *command_for(backend), job)
            self.assertEqual((result.status, result.err), (1, NO_SPACE), job)

    def check_a_file_size_limit_is_fatal(self, backend):
        to_a_file = ["prlimit", "--fsize=100000", "sh", "-c", 'exec "$@" >out', "sh"]
        result = self.run_here(*to_a_file, *command_for(backend), "much")
        message = "fatal: cannot write to stdout: File too large\n"
        self.assertEqual((result.status, result.err), (1, message))

    def check_running_out_of_memory(self, backend):
        for job in ["objects", "text"]:
            result = self.run_here(*command_for(backend, has_little_memory=True), job)
            self.assertEqual(
                (result.status, result.out, result.err), (1, "before\n", "fatal: out of memory\n")
            )

    def check_ten_million_cells(self, backend):
        result = self.run_here(*command_for(backend), "cells")
        self.assert_prints(result, "before\ntrue true false\n")

    def test_self_tail_calls_take_no_stack(self):
        case = harness.Case(ROOT / "corpora/faults/self_tail_calls.dawn")
        self.assert_prints(self.dawnc("build", "-O0", case.copy(), "-o", "a"), "")
        result = self.run_here(*LITTLE_MEMORY, "./a", 12000001)
        self.assert_prints(result, 'false\n"a" 1\n"a" 2.5 1\n24000002 -1 7\n')

    def test_a_jar_takes_a_stack_that_fits_and_the_jvm_has_nothing_to_say(self):
        small = ["-Xmx32m", "-XX:CompressedClassSpaceSize=32m", "-XX:ReservedCodeCacheSize=32m"]
        java = [*harness.JAVA, "-XX:+UseSerialGC", *small, "-jar", command_for("jvm")[-1], "little"]
        for limit in ["--as=1300000000", "--data=500000000"]:
            result = self.run_here("prlimit", limit, *java, env={"MALLOC_ARENA_MAX": 1})
            self.assert_prints(result, "before\n")

    def test_what_java_prints_is_not_lost_in_silence(self):
        self.write("a.dawn", JAVA_PRINTS)
        result = self.run_here(*TO_A_FULL_DISK, DAWN, "run", "a.dawn")
        self.assertEqual((result.status, result.err), (1, NO_SPACE))


for name, check in list(vars(ProgramFault).items()):
    for backend in ["native", "jvm", "wasm", "evaluator"]:
        # The evaluator would take a quarter of a minute.
        is_slow = (name, backend) == ("check_ten_million_cells", "evaluator")
        if name.startswith("check_") and not is_slow:
            harness.add_test(ProgramFault, f"{name[6:]}_{backend}", check, backend)

if __name__ == "__main__":
    harness.main()
