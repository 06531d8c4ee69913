"""`std/par` starts threads on each road that should, and other programs have none of its code."""

import re

from tests import harness
from tests.harness import DAWN, DAWNC, HELLO, JAVA

COUNTS_THREADS = """use std/io
use std/par

fn threads() -> Int !io = io.with_fs_real(() => len(expect_ok(io.list_dir("/proc/self/task"))))

fn expect_ok(names: Result[List[String], ForeignError]) -> List[String] =
  match names {
    Ok(found) -> found
    Err(error) -> panic(error.message)
  }

pub fn main() -> Unit !io = {
  let before = threads()
  let texts = par.map(range(0, 100 + len(args())), n => "${n}")
  println("${texts[99]} ${threads() > before}")
}
"""

OVERFLOWS = """use std/par

fn deep(n: Int) -> Int = if n < 0 { 0 } else { len("${deep(n + 1)}") }

fn slowly(n: Int) -> Int = fold(range(0, 2000000), n, (kept, i) => if len("${i}") > 9 { i } else { kept })

pub fn main() -> Unit !io = {
  println("before")
  let n = len(args())
  println("${par.both(() => slowly(n), () => deep(n))}")
}
"""

# Each result is freed by itself, by another thread than made it.
FREES_ELSEWHERE = """use std/io
use std/list
use std/par
use std/str

fn peak() -> String !io =
  match io.with_fs_real(() => io.read_file("/proc/self/status")) {
    Ok(text) -> filter(str.split(text, "\\n"), line => str.starts_with(line, "VmHWM"))[0]
    Err(error) -> error.message
  }

pub fn main() -> Unit !io = {
  var total = 0
  for round in 1..3001 {
    let rows = par.map(range(0, 8), _ => list.map(range(0, 200), n => "${n * round}"))
    for row in rows { total = total + len(row) }
    if round == 300 || round == 3000 { println(peak()) }
  }
  println("${total}")
}
"""

STUB = """#include "dawn_ffi.h"
dawn_str* DAWN_EXTERN(echo)(dawn_str* text) { return dawn_ffi_str_from_cstr(dawn_ffi_str_data(text)); }
"""
CALLS_A_STUB = """use std/par

fn echo(text: String) -> String !io = extern c "echo"

pub fn main() -> Unit !io = {
  var total = 0
  for text in par.map(range(0, 5000), n => "${n}") { total = total + len(echo(text)) }
  println("${total}")
}
"""


class Threads(harness.FolderTest):
    def test_which_roads_have_threads(self):
        self.write("a.dawn", COUNTS_THREADS)
        for env, has_threads in [
            ({"DAWN_CORES": 2}, "true"),
            ({"DAWN_CORES": 1}, "false"),
            ({"DAWN_CORES": 2, "DAWN_BACKTRACE": 1}, "false"),
        ]:
            self.assert_prints(self.dawnc("run", "a.dawn", env=env), f"99 {has_threads}\n")
        self.assert_prints(self.dawnc("build", "--quick", "a.dawn", "-o", "a"), "")
        self.assert_prints(self.run_here("./a", env={"DAWN_CORES": 2}), "99 false\n")

    def test_a_script_and_one_file_of_c_have_threads(self):
        self.write("a.dawn", COUNTS_THREADS)
        script = self.dawnc(
            "build", "-O0", "--print-pipeline", "a.dawn", "-o", "a", env={"CC": "cc"}
        )
        self.assert_prints(self.run_here("sh", "-c", script.out), "")
        self.assert_prints(self.dawnc("emitc", "a.dawn", "-o", "a.c"), "")
        self.assert_prints(self.run_here("cc", "a.c", "-lm", "-pthread", "-o", "b"), "")
        for program in ["./a", "./b"]:
            self.assert_prints(self.run_here(program, env={"DAWN_CORES": 2}), "99 true\n")

    def test_a_wrong_number_of_cores(self):
        self.write("a.dawn", COUNTS_THREADS)
        for driver in [DAWNC, DAWN]:
            for value in ["0", "two", "2x", "99999"]:
                result = self.run_here(driver, "run", "a.dawn", env={"DAWN_CORES": value})
                self.assert_fails(result, 1, "fatal: DAWN_CORES must be a number from 1 to 1024")

    def test_other_programs_have_no_threads_code(self):
        self.write("a.dawn", HELLO)
        self.assert_prints(self.dawnc("build", "a.dawn", "-o", "a"), "")
        symbols = self.run_here("nm", "a").out
        self.assertIn("dawn_free_lists", symbols)
        self.assertNotRegex(symbols, "dawn_job|dawn_mark|dawn_own_free_lists")
        self.assert_prints(self.dawn("build", "a.dawn", "-o", "a.jar"), "")
        loaded = self.run_here(*JAVA, "-verbose:class", "-jar", "a.jar").out
        self.assertIn("dawn.rt.Console", loaded)
        self.assertNotRegex(loaded, r"dawn\.rt\.(Job|Helper)")

    def test_an_overflow_on_a_helper_is_the_owners(self):
        self.write("a.dawn", OVERFLOWS)
        result = self.dawnc("run", "-O0", "a.dawn", env={"DAWN_CORES": 2})
        self.assertEqual(
            (result.status, result.out, result.err), (1, "before\n", "fatal: stack overflow\n")
        )

    def test_memory_returns_to_the_thread_that_needs_it(self):
        self.write("a.dawn", FREES_ELSEWHERE)
        result = self.dawnc("run", "a.dawn", env={"DAWN_CORES": 2})
        early, late, total = map(int, re.findall(r"\d+", result.out))
        self.assertEqual(total, 3000 * 8 * 200)
        # The strings come to 190 MB.
        self.assertLess(late - early, 12_000)

    def test_a_stub_allocates_beside_threads(self):
        self.write("dawn.toml", 'schema = 1\nname = "app"\n[native]\nsources = ["src/stub.c"]\n')
        self.write("src/stub.c", STUB)
        self.write("src/main.dawn", CALLS_A_STUB)
        self.assert_prints(self.dawnc("run", "-O0", ".", env={"DAWN_CORES": 2}), "18890\n")


if __name__ == "__main__":
    harness.main()
