"""The wasm target: modules, reactors, the runner, and tea-dom's protocol."""

import json
import os
import shutil

from tests import harness
from tests.harness import DAWN, DAWNC, ENDLESS_RECURSION, HELLO, PREFIX, ROOT, joined

WASM = ["--target", "wasm"]
COUNTER = ROOT / "examples/projects/tea_dom_counter"
HOST = PREFIX / "share/dawn/packages/tea-dom/js/reactor.mjs"
DESCRIBE = """
const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
console.log(WebAssembly.Module.exports(module).map((one) => one.name).sort().join(" "));
console.log([...new Set(WebAssembly.Module.imports(module).map((one) => one.module))].join(" "));
"""
TALLY = """
use std/reactor
use std/str
fn step(state: Option[List[String]], line: String) -> (Option[List[String]], Option[String]) = {
  let turns = len(state.unwrap_or([])) % 50 + 1
  let next = map(range(0, turns), i => str.repeat(line, i * 7))
  if line == "\\"panic\\"" { panic("no") }
  (Some(next), Some(show(turns)))
}
pub fn main() -> Unit !io = reactor.serve(step, error => "-1")
"""
GROWING_HEAP = """
use std/list
use std/str
pub fn main() -> Unit !io = {
  var texts = map(range(0, 64), _ => "")
  var seed = 1
  for _ in 0..20000 {
    seed = (seed * 1103515245 + 12345) % 2147483648
    let slot = seed / 256 % 64
    let text = texts[slot]
    let letter = str.slice("abcdefgh", slot % 8, slot % 8 + 1)
    if str.replace(text, letter, "") != "" { panic("a block was overwritten") }
    texts = list.set(texts, slot, "")
    if seed / 65536 % 4 > 0 { texts = list.set(texts, slot, text ++ str.repeat(letter, seed / 16 % 900)) }
  }
  print("${fold(texts, 0, (total, text) => total + len(text))}")
}
"""
DIGITS = """fn digits(n: Int) -> Int = if n == 0 { 0 } else { digits(n - 1) + len("${n}") }
pub fn main() -> Unit !io = print("${digits(999999 + len(args()))}")
"""


class WasmTest(harness.FolderTest):
    def run_source(self, source, *arguments, **options):
        self.write("a.dawn", source)
        return self.dawnc("run", *WASM, "a.dawn", *arguments, **options)

    def drive_reactor(self, target, script):
        self.assert_prints(self.dawnc("build", *WASM, "--reactor", target, "-o", "r.wasm"), "")
        prologue = (
            f'import fs from "fs"; import {{ Reactor }} from {json.dumps(HOST.as_uri())};'
            'const reactor = await Reactor.load(fs.readFileSync("r.wasm"));'
        )
        return self.run_here("node", "--no-warnings", self.write("drive.mjs", prologue + script))


class Modules(WasmTest):
    def test_exports_and_imports(self):
        self.write("my app.dawn", HELLO)
        for flags, names in [
            ([], "_start memory"),
            (["--reactor"], "_initialize dawn_turn memory"),
        ]:
            self.assert_prints(
                self.dawnc("build", *WASM, *flags, "my app.dawn", env={"CC": "false"}), ""
            )
            described = self.run_here("node", "-e", DESCRIBE, "my app.wasm")
            self.assert_prints(described, f"{names}\nwasi_snapshot_preview1\n")

    def test_the_same_source_gives_the_same_module(self):
        for name in "ab":
            self.dawnc("build", *WASM, COUNTER, "-o", name)
        self.assertEqual((self.folder / "a").read_bytes(), (self.folder / "b").read_bytes())

    def test_the_pass_alone(self):
        self.write("a.dawn", HELLO)
        owned, represented = (
            self.dawnc("build", "--stop-after", last, "-o", "-", "a.dawn").stdout
            for last in ["own", "represent"]
        )
        emitter = [PREFIX / "libexec/dawn/emit-wasm", "--runtime", PREFIX / "share/dawn/runtime-c"]
        driven = self.dawnc("build", *WASM, "--stop-after", "emit-wasm", "-o", "-", "a.dawn")
        self.assertEqual(self.run_here(*emitter, stdin=represented), driven)
        # The header, which lists the passes, is all that differs.
        module = driven.stdout[driven.stdout.index(b"\0asm") :]
        self.assertTrue(self.run_here(*emitter, stdin=owned).stdout.endswith(module))
        self.assertEqual(self.run_here(*emitter, stdin=owned[:-9]).status, 2)

    def test_misuse(self):
        self.write("a.dawn", HELLO)
        self.assert_fails(self.dawnc("build", "--reactor", "a.dawn"), 2, "--target wasm")
        self.assert_fails(self.dawnc("build", "--target", "jvm", "a.dawn"), 2, "`wasm`")
        self.assert_fails(self.dawn("build", *WASM, "a.dawn"), 2, "--target")

    def test_a_missing_compiler_or_sysroot_names_the_packages(self):
        self.write("a.dawn", HELLO)
        earlier = self.write("a.wasm", "earlier")
        for compiler in ["absent-clang", "clang -nostdinc", "clang -fuse-ld=absent"]:
            result = self.dawnc("build", *WASM, "a.dawn", env={"DAWN_WASM_CC": compiler})
            self.assert_fails(result, 1, "clang lld wasi-libc libclang-rt-dev-wasm32")
            self.assertIn("error[E0009]", result.err)
        self.assertEqual(earlier.read_text(), "earlier")

    def test_the_newer_triple_comes_first(self):
        compiler = self.write_tool(
            "new sdk/clang",
            '[ "$1" = --target=wasm32-wasip1 ] || exit 1\nshift\nexec clang --target=wasm32-wasi "$@"',
        )
        self.assert_prints(self.run_source(HELLO, env={"DAWN_WASM_CC": compiler}), "hello\n")

    def test_a_triple_that_cannot_link_is_passed_over(self):
        compiler = self.write_tool(
            "clang",
            '[ "$1" != --target=wasm32-wasip1 ] || libraries=-lnot-here\n'
            'shift\nexec clang --target=wasm32-wasi "$@" $libraries',
        )
        self.assert_prints(self.run_source(HELLO, env={"DAWN_WASM_CC": compiler}), "hello\n")

    def test_a_missing_node(self):
        compiler = f"{shutil.which('env')} PATH={os.environ['PATH']} clang"
        self.assert_fails(
            self.run_source(HELLO, env={"PATH": "", "DAWN_WASM_CC": compiler}), 1, "`node`"
        )


class Units(WasmTest):
    FUNCTIONS = 200
    LINES = 50

    def write_ring(self, first_term):
        """Gives what it prints. Each function has a pair from one far off, in another unit."""
        terms = [first_term, *range(1, self.FUNCTIONS)]
        lines = joined("\n", "x = x * 3 + @", self.LINES)
        functions = "".join(
            f"fn f{i}(n: Int) -> (Int, Int) = {{\nif n == 0 {{ return (1, 0) }}\n"
            f"let (a, b) = f{(i + 77) % self.FUNCTIONS}(n - 1)\nvar x = a\n{lines}\n"
            f"(x & 65535, b + {term}) }}\n"
            for i, term in enumerate(terms)
        )
        main = f'pub fn main() -> Unit !io = print("${{f0({self.FUNCTIONS} + len(args()))}}")\n'
        self.write("a.dawn", functions + main)
        x = 1
        for line in range(self.FUNCTIONS * self.LINES):
            x = (x * 3 + line % self.LINES) & 65535
        return f"({x}, {sum(terms)})"

    def setUp(self):
        super().setUp()
        self.log = self.folder / "log"
        self.compiler = self.write_tool("clang", f'echo "$@" >>"{self.log}"\nexec clang "$@"')

    def build(self, *flags, cache="cache"):
        """Gives the module, and how many files of the program and the runtime were compiled."""
        self.log.write_text("")
        env = {"DAWN_WASM_CC": self.compiler, "XDG_CACHE_HOME": self.folder / cache}
        self.assert_prints(self.dawnc("build", *WASM, *flags, "a.dawn", env=env), "")
        return (self.folder / "a.wasm").read_bytes(), self.log.read_text().count("-std=c11")

    def run_module(self):
        runner = PREFIX / "share/dawn/runtime-wasm/run.mjs"
        return self.run_here("node", "--no-warnings", runner, "a.wasm")

    def test_an_edit_to_a_large_program_compiles_one_unit(self):
        printed = self.write_ring(5)
        module, compiled = self.build()
        self.assertGreater(compiled, 4)
        self.assert_prints(self.run_module(), printed)
        self.assertEqual(self.build(), (module, 0))
        printed = self.write_ring(6)
        edited, compiled_again = self.build()
        self.assertEqual(compiled_again, 1)
        self.assert_prints(self.run_module(), printed)
        self.assertEqual(self.build(cache="empty"), (edited, compiled))

    def test_a_small_program_is_one_unit_and_shares_the_runtime(self):
        self.write("a.dawn", HELLO)
        self.assertEqual(self.build()[1], 2)
        self.write("a.dawn", HELLO.replace("hello", "other"))
        self.assertEqual(self.build()[1], 1)
        self.assert_prints(self.run_module(), "other\n")

    def test_other_flags_or_another_compiler_share_nothing(self):
        self.write("a.dawn", HELLO)
        for flags in [[], ["-Os"], ["--reactor"]]:
            self.assertEqual(self.build(*flags)[1], 2, flags)
        self.compiler.write_text(self.compiler.read_text() + "\n")
        self.assertEqual(self.build()[1], 2)


class Running(WasmTest):
    def test_arguments_input_and_exit_code(self):
        source = 'use std/io\npub fn main() -> Unit !io = {\nprint("${args()} ${io.read_line()}")\nio.with_exit_real(() => io.exit(3)) }'
        result = self.run_source(source, "--", "--help", "", "é", stdin=b"in\n")
        self.assert_prints(result, '["--help", "", "é"] Some("in")', 3)

    def test_tests(self):
        self.write("a.dawn", 'test "fails" { assert 1 == 2 }\ntest "passes" { assert 1 == 1 }\n')
        native, wasm = (self.dawnc("test", *flags, "a.dawn") for flags in [["-O0"], WASM])
        self.assertEqual((wasm, wasm.status), (native, 1))

    def test_recursion_a_million_deep(self):
        source = 'fn deep(n: Int) -> List[Int] = if n == 0 { [] } else { deep(n - 1) ++ [n] }\npub fn main() -> Unit !io = print("${len(deep(1000000))}")'
        self.assert_prints(self.run_source(source), "1000000")

    def test_recursion_takes_nothing_of_the_c_stack(self):
        result = self.run_source(DIGITS, env={"DAWN_WASM_CC": "clang -Wl,--max-memory=4194304"})
        self.assert_prints(result, "5888889")

    def test_recursion_in_code_that_is_not_optimised(self):
        compiler = self.write_tool("clang", 'exec clang "$@" -O0')
        self.assert_prints(self.run_source(DIGITS, env={"DAWN_WASM_CC": compiler}), "5888889")

    def test_running_out_of_stack(self):
        result = self.run_source(ENDLESS_RECURSION)
        self.assertEqual(
            (result.status, result.out, result.err), (1, "before\n", "fatal: stack overflow\n")
        )

    def test_running_out_of_memory(self):
        source = 'pub fn main() -> Unit !io = {\nvar text = "ab"\nwhile true { text = text ++ text\nif len(text) == 3 { print(text) } }\n}'
        result = self.run_source(source, env={"DAWN_WASM_CC": "clang -Wl,--max-memory=67108864"})
        self.assert_fails(result, 1, "fatal: out of memory\n")

    def test_blocks_of_the_heap_stay_apart(self):
        result = self.run_source(
            GROWING_HEAP, env={"DAWN_WASM_CC": "clang -Wl,--max-memory=4194304"}
        )
        self.assert_prints(result, self.dawnc("run", "-O0", "a.dawn").out)

    def test_what_wasi_lacks_is_an_error_value(self):
        source = """
use std/io
fn told[T](r: Result[T, ForeignError]) -> String = match r { Ok(_) -> "ok", Err(e) -> e.kind ++ " " ++ e.message }
pub fn main() -> Unit !io = {
  println(told(io.with_proc_real(() => io.run(["true"], "", ""))))
  print(io.with_fs_real(() => told(io.real_path("/")) ++ "\\n" ++ told(io.temp_dir(".", "a"))))
}"""
        wanted = (
            "fault io_run: no processes on wasi\nfault /: Not supported\nfault .: Not supported"
        )
        self.assert_prints(self.run_source(source), wanted)

    def test_a_function_that_wasi_cannot_serve_is_refused_by_name(self):
        source = """
use std/process
fn start() -> Unit !io = process.with_processes_real(() => ())
pub fn main() -> Unit !io = start()"""
        result = self.run_source(source)
        self.assert_fails(result, 1, "E0011]: `std/process.with_processes_real` cannot run on wasm")
        self.assertIn("a.dawn:3:", result.err)


class Reactors(WasmTest):
    def test_state_outlives_a_turn_and_a_panic_in_flat_memory(self):
        script = """
console.log(["a", "b", "panic", "c"].map((line) => reactor.turn(line)).join(" "));
const sizeAfter = (turns) => {
  for (let i = 0; i < turns; i++) reactor.turn(i % 10 ? "x".repeat(i % 7) : "panic");
  return reactor.memory.buffer.byteLength;
};
console.log(sizeAfter(5000) - sizeAfter(100000));
"""
        self.assert_prints(self.drive_reactor(self.write("a.dawn", TALLY), script), "1 2 -1 3\n0\n")

    def test_an_uncaught_panic_ends_the_instance(self):
        source = self.write("a.dawn", 'pub fn main() -> Unit !io = panic("over")')
        result = self.drive_reactor(
            source, "reactor.turn(1); console.log(JSON.stringify(reactor.turn(2)))"
        )
        self.assertEqual(
            json.loads(result.out),
            {"ok": False, "kind": "aborted", "error": "panic: over at a.dawn:1:29"},
        )

    def test_serve_has_one_type_of_state(self):
        self.write(
            "a.dawn",
            "use std/reactor\n"
            'fn keep[T](x: T) -> Unit !io = reactor.serve((_: Option[List[T]], _: String) => (Some([x]), None), _ => "")\n'
            'pub fn main() -> Unit !io = {\n  keep("a")\n  keep([1])\n}\n',
        )
        self.assert_fails(self.dawnc("run", "a.dawn"), 1, "error[E0010]")

    def test_the_counter_answers_alike_on_every_backend(self):
        def event(**fields):
            return json.dumps(
                {"op": "event", "model": "41", "path": [2, 1], "event": "click", **fields}
            )

        refused = {
            "bad-request": [
                "{",
                "[]",
                "[" * 9999,
                '{"op":"quit"}',
                event(path=["2"]),
                event(payload=""),
            ],
            "no-handler": [
                event(path=[2, 3]),
                event(path=[-1]),
                event(path=[1, 0, 0]),
                event(event="input"),
            ],
        }
        lines = ['{"op":"init"}\r', "", " \t", *sum(refused.values(), []), event()]
        commands = [
            [DAWN, "run"],
            [DAWNC, "run", "-O0"],
            [DAWNC, "run", *WASM],
            [DAWNC, "run", *WASM, "--reactor"],
        ]
        first, *others = (
            self.run_here(*one, COUNTER, stdin="\n".join(lines).encode()) for one in commands
        )
        self.assertEqual(others, [first] * 3)
        init, *failures, last = first.out.splitlines()
        self.assertRegex(
            init, r'^\{"ok":true,"model":"0","patches":\[\{"path":\[\],"op":"replace","node"'
        )
        self.assertEqual(
            [json.loads(one)["kind"] for one in failures],
            [kind for kind in refused for _ in refused[kind]],
        )
        patch = '{"path":[1,0],"op":"replace","node":{"t":"text","s":"42"}}'
        self.assertEqual(last, '{"ok":true,"model":"42","patches":[' + patch + "]}")

    def test_the_demos_own_tests(self):
        for name in ["todo", "search"]:
            result = self.dawn("test", COUNTER.with_name(f"tea_dom_{name}"))
            self.assertRegex(result.out, r"\n[1-9]\d* passed, 0 failed\n$")


if __name__ == "__main__":
    harness.main()
