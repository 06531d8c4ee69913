"""std/ffi's handles, and Java in the `else` of an `extern c`."""

import re

from tests import harness
from tests.harness import ROOT

STUB = r"""
#include <stdio.h>
#include <stdlib.h>
#include "dawn_ffi.h"
static void close_counter(void* counter) { printf("closed at %d\n", *(int*)counter); free(counter); }
dawn_adt* DAWN_EXTERN(open)(void) { return dawn_ffi_ok(dawn_ffi_hold(calloc(1, sizeof(int)), close_counter)); }
int64_t DAWN_EXTERN(next)(dawn_handle* counter) { return ++*(int*)dawn_ffi_pointer(counter); }
int64_t DAWN_EXTERN(peek)(dawn_adt* counter) { return *(int*)dawn_ffi_pointer(dawn_ffi_payload(counter)); }
"""
COUNTER = """
use java "java.util.concurrent.atomic.AtomicLong"
use std/ffi
use std/ffi.{Handle}

type Tally = { count: AtomicLong }
pub opaque type Counter = Handle[Tally]

fn fresh() = Tally { count: AtomicLong.new() }
fn close(tally: Tally) -> Unit !io = println("closed at ${tally.count.get()}")
fn count_of(it: Handle[Tally]) -> AtomicLong !io = ffi.held(it).count

fn opened() -> Result[Handle[Tally], ForeignError] !io = extern c "open" else Ok(ffi.hold(fresh(), close))
fn bumped(it: Handle[Tally]) -> Int !io = extern c "next" else count_of(it).incrementAndGet()
fn peek(it: Option[Handle[Tally]]) -> Int !io = extern c "peek" else count_of(it!).get()

pub fn open() -> Counter !io =
  match opened() {
    Ok(close) -> close
    Err(error) -> panic(error.message)
  }
pub fn next(counter: Counter) -> Int !io = bumped(counter) * 10 + peek(Some(counter))
pub fn release(counter: Counter) -> Unit !io = ffi.release(counter)
"""
MAIN = """
use counter/counter
pub fn main() -> Unit !io = {
  let first = counter.open()
  let copies = [first, first]
  let _ = catch_panic(() => bracket(counter.open(), counter.release, it => {
    println("${map(copies ++ [it], counter.next)}")
    panic("")
  }))
  for copy in copies { counter.release(copy) }
  match catch_panic(() => counter.next(first)) {
    Ok(n) -> println("${n}")
    Err(error) -> println(error.message)
  }
}
"""
PRINTED = "[11, 22, 11]\nclosed at 1\nclosed at 2\na handle is used after its release\n"


class Handles(harness.FolderTest):
    def lay_out(self, counter=COUNTER):
        self.write(
            "counter/dawn.toml",
            'schema = 1\nname = "counter"\n[native]\nsources = ["src/stub.c"]\n',
        )
        self.write("counter/src/stub.c", STUB)
        self.write("counter/src/counter.dawn", counter)
        self.write("app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\ncounter = "../counter"\n')
        self.write("app/src/main.dawn", MAIN)

    def test_a_release_runs_once_and_ends_all_use(self):
        self.lay_out()
        self.assert_prints(self.dawnc("run", "app"), PRINTED)
        self.assert_prints(
            self.dawnc("run", "-O2", "app", env={"CC": harness.SANITIZING_CC}), PRINTED
        )
        self.assert_prints(self.dawnc("run", "--target", "wasm", "app"), PRINTED)
        self.assert_prints(self.dawn("run", "app"), PRINTED)

    def test_the_native_tools_need_no_jdk(self):
        self.lay_out()
        no_jdk = {"JAVA_HOME": self.folder}
        entries = b"use counter/counter\nlet c = counter.open()\ncounter.next(c)\n"
        self.assertRegex(
            self.dawnc("repl", "app", stdin=entries, env=no_jdk).out, "it: Int = 11\n$"
        )
        documented = self.dawnc("doc", "counter", env=no_jdk)
        self.assertEqual((documented.status, documented.err), (0, ""))

    def test_java_that_a_native_program_can_reach_is_refused(self):
        for more, line in [
            ("pub fn f() -> Unit !io = { let _ = fresh() }", 9),
            ("fn g() -> Unit !io = { let _ = [fresh] }\npub fn f() -> Unit !io = g()", 9),
            ("pub(pkg) fn f() -> Int !io = AtomicLong.new().get()", 24),
            ('test "t" { let _ = fresh() }', 9),
        ]:
            self.lay_out(COUNTER + more)
            refused = self.dawnc("check", "counter")
            self.assert_fails(
                refused,
                1,
                f"native compiler\n --> counter/src/counter.dawn:{line}:".replace(
                    " -->", " " * len(str(line)) + "-->"
                ),
            )
        self.assert_prints(self.dawn("check", "counter"), "ok\n")

    def test_handles_of_two_types_do_not_mix(self):
        self.lay_out(COUNTER + "pub fn f(other: Handle[Int]) -> Int !io = bumped(other)")
        self.assert_fails(self.dawnc("check", "counter"), 1, "expected `Handle[Tally]`")
        self.lay_out(COUNTER + "pub fn f(it: Handle[fn() -> Int !io]) -> Handle[fn() -> Int] = it")
        self.assert_fails(self.dawnc("check", "counter"), 1, "counter.dawn:24:")

    def test_the_guides_package(self):
        page = (ROOT / "docs/guide/c.md").read_text()
        for path, text in re.findall(r"^`(gzip/\S+)`:\n\n```\w+\n(.*?)```", page, re.S | re.M):
            self.write(path, text)
        for drive in [self.dawnc, self.dawn]:
            self.assert_prints(drive("run", "gzip"), "")
            self.assert_prints(
                self.run_here("sh", "-c", "gunzip <notes.gz && rm notes.gz"), "Hello\n"
            )


if __name__ == "__main__":
    harness.main()
