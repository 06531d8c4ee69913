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
N = 'fn n() -> Int !io = extern c "n"\npub fn main() -> Unit !io = print("${n()}")'
FFI = '#include "dawn_ffi.h"\n'
RETURNS_N = "int64_t DAWN_EXTERN(n)(void) { return N; }\n"
TAKES_THREE = """
fn f(n: Int, text: String, on: Bool) -> Int !io = extern c "f"
pub fn main() -> Unit !io = print("${f(1, "a", true)}")
"""
LENDING_STUB = r"""
#include "dawn_ffi.h"
int64_t DAWN_EXTERN(address)(dawn_bytes* data) { return (intptr_t)dawn_ffi_bytes_data(data); }
static int64_t c_length(dawn_bytes* data) { return strlen((const char*)dawn_ffi_bytes_data(data)); }
int64_t DAWN_EXTERN(lengths)(dawn_bytes* a, dawn_adt* b) {
  return c_length(a) * 1000 + c_length(dawn_ffi_payload(b));
}
"""
LENDING = r"""
use std/bytes
use std/str
fn address(data: Bytes) -> Int !io = extern c "address"
fn lengths(a: Bytes, b: Option[Bytes]) -> Int !io = extern c "lengths"
pub fn main() -> Unit !io = {
  let whole = bytes.utf8(str.repeat("x", 400 + len(args())))
  let part = bytes.slice(whole, 7, 307)
  println("${address(part) - address(whole)}")
  println("${lengths(part, Some(part))} ${lengths(part, Some(whole))} ${lengths(whole, Some(part))}")
  var wrong = 0
  for size in 0..400 {
    let data = bytes.slice(whole, 0, size)
    if lengths(data, Some(data)) != size * 1001 { wrong = wrong + 1 }
  }
  println("${wrong} ${whole == bytes.utf8(str.repeat("x", 400))}")
}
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

    def run_app(self, *options, **env):
        return self.dawnc("run", "-O0", *options, "my app", env=env)

    def test_arguments_are_lent_with_a_nul_after_them(self):
        self.project(LENDING, LENDING_STUB)
        printed = "7\n300300 300400 400300\n0 true\n"
        self.assert_prints(self.run_app(CC=harness.SANITIZING_CC), printed)
        self.assert_prints(self.run_app("-O2", "--target=wasm"), printed)

    def test_a_stub_is_compiled_again_exactly_when_what_it_reads_changes(self):
        self.project(N, FFI + '#include "n.h"\n' + RETURNS_N)
        for value, (header, folder) in enumerate(
            [
                ("system/n.h", ""),
                ("system/n.h", ""),
                ("one/n.h", "one"),
                ("two/n.h", "two"),
                ("my app/src/n.h", "two"),
            ]
        ):
            self.write(header, f"#define N {value}\n")
            for is_new in [True, False]:
                result = self.run_app("--time-passes", C_INCLUDE_PATH="system", CPATH=folder)
                self.assertEqual((result.out, "stub.c" in result.err), (str(value), is_new))

    def test_a_file_that_the_assembler_reads(self):
        stub = 'extern const char n[];\n__asm__(".data; n: .incbin \\"n.bin\\"; .text");\n'
        self.project(N, FFI + stub + RETURNS_N.replace("N;", "n[0];"))
        for value in [1, 2]:
            self.write("n.bin", bytes([value]))
            self.assert_prints(self.run_app(), str(value))

    def test_a_compiler_that_changes_behind_its_name(self):
        self.project(N, FFI + RETURNS_N)
        wrapper = self.write_tool("wrapper", 'exec cc -DN="$VALUE" "$@"')
        for value in "12":
            self.assert_prints(self.run_app(CC=wrapper, VALUE=value), value)

    def test_a_library_in_cc_is_linked_as_it_is_now(self):
        self.project(N, FFI + "int m(void);\n" + RETURNS_N.replace("N;", "m();"))
        for value, flags in [("1", "-L. -lm2"), ("2", "-L. -lm2"), ("3", "libm2.a")]:
            self.write("m.c", f"int m(void) {{ return {value}; }}")
            self.run_here("sh", "-c", "cc -c m.c && ar r libm2.a m.o")
            self.assert_prints(self.run_app(CC=f"cc {flags}"), value)
        script = self.dawnc(
            "build", "-O0", "--print-pipeline", "my app", "-o", "a", env={"CC": "cc -L . -l m2"}
        )
        self.assert_prints(self.run_here("sh", "-c", script.out + "./a"), "3")

    def test_a_signature_that_disagrees_does_not_build(self):
        for signature in [
            "int f(int64_t n, dawn_str* text, bool on)",
            "void f(int64_t n, dawn_str* text, bool on)",
            "int64_t f(double n, dawn_str* text, bool on)",
            "int64_t f(int64_t n, const char* text, bool on)",
            "int64_t f(int64_t n, dawn_adt* text, bool on)",
            "int64_t f(int64_t n, dawn_bytes* text, bool on)",
            "int64_t f(int64_t n, dawn_str* text, int on)",
            "int64_t f(int64_t n, dawn_str* text)",
        ]:
            with self.subTest(signature):
                self.project(TAKES_THREE, FFI + signature.replace("f(", "DAWN_EXTERN(f)(") + " {}")
                self.assert_fails(self.run_app(), 1, "DAWN_EXTERN(f) has another signature")
        self.assert_fails(self.run_app("--target=wasm"), 1, "DAWN_EXTERN(f) has another")
        self.assert_fails(self.dawnc("emitc", "my app"), 1, "DAWN_EXTERN(f) has another")
        script = self.dawnc("build", "-O0", "--print-pipeline", "my app", "-o", "a").out
        self.assert_fails(self.run_here("sh", "-c", script), 1, "dawn_x_f")

    def test_the_wrong_stub_is_named_whatever_the_compiler_prints(self):
        source = harness.joined("", 'fn f@() -> Int !io = extern c "f@"\n', 5)
        source += 'pub fn main() -> Unit !io = print("${f0() + f1() + f2() + f3() + f4()}")'
        stubs = FFI + harness.joined("", "int64_t DAWN_EXTERN(f@)(void) { return @; }\n", 5)
        quiet = {
            "CC": self.write_tool("quiet-cc", 'exec cc "$@" 2>/dev/null'),
            "DAWN_WASM_CC": self.write_tool("quiet-clang", 'exec clang "$@" 2>/dev/null'),
        }
        for old, new, message in [
            ("DAWN_EXTERN(f0)", "other", '`extern c "f0"` has no stub'),
            ("DAWN_EXTERN(f4)", "other", '`extern c "f4"` has no stub'),
            ("int64_t DAWN_EXTERN(f2)", "double DAWN_EXTERN(f2)", "DAWN_EXTERN(f2) has another"),
            ("return 3;", "extern int absent; return absent;", "error"),
        ]:
            self.project(source, stubs.replace(old, new))
            for target in [[], ["--target=wasm"]]:
                with self.subTest(message=message, target=target):
                    result = self.run_app(*target, **quiet)
                    self.assert_fails(result, 1, message)
                    self.assertEqual("DAWN_EXTERN" in result.err, message != "error")

    def test_an_unchanged_stub_is_held_to_a_changed_function(self):
        self.project(N, FFI + RETURNS_N.replace("N;", "1;"))
        self.assert_prints(self.run_app(), "1")
        self.write("my app/src/main.dawn", N.replace("Int", "Float"))
        self.assert_fails(self.run_app(), 1, "DAWN_EXTERN(n) has another signature")

    def test_const_and_feature_macros_are_the_stubs_own_choice(self):
        stub = """#define _GNU_SOURCE
#include "dawn_ffi.h"
int64_t DAWN_EXTERN(f)(const int64_t n, const dawn_str* text, bool on) {
  char* (*find)(const char*, int) = strchrnul;
  return find(dawn_ffi_str_data(text), 'z') - dawn_ffi_str_data(text);
}
"""
        self.project(TAKES_THREE, stub)
        self.assert_prints(self.run_app(), "1")
        self.assertEqual(self.dawnc("emitc", "-O0", "my app", "-o", "a.c").status, 0)
        runtime = harness.PREFIX / "share/dawn/runtime-c"
        self.run_here("cc", "a.c", "my app/src/stub.c", "-I", runtime, "-lm", "-pthread")
        self.assert_prints(self.run_here("./a.out"), "1")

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
