"""`extern c`: a package's C stubs, and the fallback on the JVM."""

from tests import harness

MANIFEST = 'schema = 1\nname = "{}"\n[native]\nsources = ["src/stub.c"]\n'
STUB = r"""
#include <ctype.h>
#include <stdlib.h>
#include "dawn_ffi.h"
DAWN_FFI_REQUIRE(1);

double DAWN_EXTERN(mix)(int64_t n, double x, bool negate) { return negate ? -(n + x) : n + x; }
dawn_unit DAWN_EXTERN(stop)(void) { dawn_ffi_panic("from C"); return DAWN_UNIT; }
dawn_str* DAWN_EXTERN(head)(dawn_str* text, int64_t size) {
  return dawn_ffi_str_copy(dawn_ffi_str_data(text), size);
}
dawn_bytes* DAWN_EXTERN(tail)(dawn_bytes* bytes) {
  return dawn_ffi_bytes_copy(dawn_ffi_bytes_data(bytes) + 1, dawn_ffi_bytes_len(bytes) - 1);
}
dawn_adt* DAWN_EXTERN(halve)(dawn_adt* n) {
  if (!dawn_ffi_is_some(n)) return dawn_ffi_none();
  return dawn_ffi_some(dawn_ffi_box_float(dawn_ffi_peek_int(dawn_ffi_payload(n)) / 2.0));
}
dawn_adt* DAWN_EXTERN(number)(dawn_str* text) {
  const char* digits = dawn_ffi_cstr(text);
  if (!digits || !isdigit(*digits)) return dawn_ffi_err("stub.nan", digits ? digits : "NUL");
  return dawn_ffi_ok(dawn_ffi_some(dawn_ffi_box_int(atoi(digits))));
}
"""
EVERY_TYPE = r"""
use std/bytes
fn mix(n: Int, x: Float, negate: Bool) -> Float !io = extern c "mix"
fn head(text: String, size: Int) -> String !io = extern c "head"
fn tail(data: Bytes) -> Bytes !io = extern c "tail"
fn halve(n: Option[Int]) -> Option[Float] !io = extern c "halve"
fn number(text: String) -> Result[Option[Int], ForeignError] !io = extern c "number"
pub fn main() -> Unit !io = {
  println("${mix(1, 0.5, true)} ${head("日本", 3)} ${head("日本", 4)}")
  println("${tail(bytes.utf8("abc")) == bytes.utf8("bc")} ${map([Some(3), None], halve)}")
  for text in ["42", "x", "1\u{0}"] {
    match number(text) {
      Ok(n) -> println("${n}")
      Err(e) -> println("${e.kind}: ${e.message}")
    }
  }
}
"""
PRINTED = "-1.5 日 日\ufffd\ntrue [Some(1.5), None]\nSome(42)\nstub.nan: x\nstub.nan: NUL\n"
WITH_FALLBACK = """
fn mix(n: Int, x: Float, negate: Bool) -> Float !io = extern c "mix" else x + 6.0
"""


class ExternC(harness.FolderTest):
    def project(self, source, stub=STUB):
        self.write("my app/dawn.toml", MANIFEST.format("app"))
        self.write("my app/src/stub.c", stub)
        self.write("my app/src/main.dawn", source)

    def test_every_type_crosses_without_a_leak(self):
        self.project(EVERY_TYPE)
        self.assert_prints(self.dawnc("run", "my app"), PRINTED)
        self.assert_prints(self.dawnc("run", "--target", "wasm", "my app"), PRINTED)
        sanitized = self.dawnc("run", "-O0", "my app", env={"CC": harness.SANITIZING_CC})
        self.assert_prints(sanitized, PRINTED)

    def test_a_dependencys_stub_and_its_fallback(self):
        self.write("lib/dawn.toml", MANIFEST.format("lib"))
        self.write("lib/src/stub.c", STUB)
        self.write("lib/src/m.dawn", WITH_FALLBACK + "pub fn f() -> Float !io = mix(1, 1.0, false)")
        self.write("app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\nlib = "../lib"\n')
        self.write("app/src/main.dawn", 'use lib/m\npub fn main() -> Unit !io = print("${m.f()}")')
        self.assert_prints(self.dawnc("run", "app"), "2.0")
        self.assert_prints(self.dawn("run", "app"), "7.0")

    def test_an_edited_header_is_compiled_again(self):
        stub = '#include "dawn_ffi.h"\n#include "n.h"\nint64_t DAWN_EXTERN(n)(void) { return N; }\n'
        self.project(
            'fn n() -> Int !io = extern c "n"\npub fn main() -> Unit !io = print("${n()}")', stub
        )
        for value in "12":
            self.write("my app/src/n.h", f"#define N {value}\n")
            self.assert_prints(self.dawnc("run", "my app"), value)

    def test_a_stub_can_end_the_program(self):
        self.project('fn stop() -> Unit !io = extern c "stop"\npub fn main() -> Unit !io = stop()')
        self.assert_fails(self.dawnc("run", "my app"), 1, "panic: from C\n")

    def assert_refused(self, result, message):
        self.assertNotEqual(result.status, 0)
        self.assertIn(message, result.err)

    def test_the_jvm_needs_a_fallback(self):
        self.project(EVERY_TYPE)
        self.assert_refused(self.dawn("run", "my app"), "main.dawn:")
        self.assert_refused(self.dawn("run", "my app"), "else")

    def test_a_symbol_is_never_libcs(self):
        self.project(
            'fn f(n: Int) -> Int !io = extern c "labs"\npub fn main() -> Unit !io = print("${f(1)}")'
        )
        self.assert_refused(self.dawnc("run", "my app"), '`extern c "labs"`')

    def test_a_stub_that_does_not_compile(self):
        self.project(EVERY_TYPE, STUB + "int broken(\n")
        self.assert_refused(self.dawnc("run", "my app"), "stub.c:")

    def test_one_symbol_with_two_signatures(self):
        self.project(
            'fn a() -> Int !io = extern c "mix"\nfn b(x: Float) -> Int !io = extern c "mix"\n'
            'pub fn main() -> Unit !io = print("${a() + b(1.0)}")'
        )
        self.assert_refused(self.dawnc("run", "my app"), "main.dawn:")


if __name__ == "__main__":
    harness.main()
