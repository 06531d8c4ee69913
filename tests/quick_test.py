"""The road of `run`, `test` and `build --quick`: machine code from `emit-x64`."""

import random

from tests import harness
from tests.harness import DAWNC, ENDLESS_RECURSION, HELLO, joined

LEAST, MOST = -(2**63), 2**63 - 1
PICKS = """# Picks.
fn pick(xs: List[Int], at: Int) -> Int =
  xs[at] + 1

pub fn total(xs: List[Int]) -> Int =
  fold(range(0, 4), 0, (sum, at) =>
    sum + pick(xs, at))
"""
MAIN = """use picks
pub fn main() -> Unit !io = {
  println("before")
  println("${picks.total([1, 2, 3])}")
}
test "too far" { assert picks.total([1]) == 0 }
test "near" { assert catch_panic(() => picks.total([])) != Ok(0) }
"""
CALLS = (
    "  at pick (src/picks.dawn:3)\n  at total (src/picks.dawn:7)\n  at total (src/picks.dawn:6)\n"
)


def spelled(number):
    return f"({LEAST + 1} - 1)" if number == LEAST else f"({number})"


def wrapped(number):
    return (number - LEAST) % 2**64 + LEAST


class Roads(harness.FolderTest):
    def emitters(self, *arguments, env=None):
        self.write("a.dawn", HELLO + 'test "t" { assert true }\n')
        env = {"XDG_CACHE_HOME": harness.new_folder(), **(env or {})}
        result = self.dawnc(arguments[0], "--time-passes", *arguments[1:], "a.dawn", env=env)
        self.assertEqual(result.status, 0, result)
        return [line.split()[0] for line in result.err.splitlines() if line.startswith("emit-")]

    def test_run_and_test_need_no_c(self):
        for arguments in [["run"], ["test"], ["build", "--quick"]]:
            self.assertEqual(self.emitters(*arguments), ["emit-x64"], arguments)
        self.assert_prints(self.dawnc("run", "a.dawn", env={"PATH": "/nowhere"}), "hello\n")

    def test_what_asks_for_c(self):
        for arguments in [
            ["build"],
            ["run", "-O0"],
            ["run", "-O2"],
            ["run", "-g"],
            ["test", "-Os"],
        ]:
            self.assertEqual(self.emitters(*arguments), ["emit-c"], arguments)
        self.assertEqual(self.emitters("run", "--stop-after", "emit-c"), ["emit-c"])
        self.assertEqual(self.emitters("run", env={"CC": "cc"}), ["emit-c"])

    def test_quick_goes_with_no_level(self):
        self.write("a.dawn", HELLO)
        for flag in ["-O2", "-g", "--target=wasm"]:
            self.assert_fails(self.dawnc("build", "--quick", flag, "a.dawn"), 2, "`--quick`")
        self.assert_fails(self.dawnc("run", "--part-size=0", "a.dawn"), 2, "positive number")

    def test_the_script_makes_the_same_executable(self):
        self.write("a.dawn", HELLO)
        script = self.dawnc("build", "--quick", "--print-pipeline", "a.dawn", "-o", "by-script").out
        self.assertIn("/emit-x64", script)
        self.assert_prints(self.run_here("sh", stdin=script.encode()), "")
        self.assert_prints(self.dawnc("build", "--quick", "a.dawn"), "")
        self.assert_prints(self.run_here("./a"), "hello\n")
        self.assertEqual((self.folder / "a").read_bytes(), (self.folder / "by-script").read_bytes())
        self.assertRegex(self.run_here("readelf", "-lW", "a").out, r"GNU_STACK.* RW ")


class Failures(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("src/picks.dawn", PICKS)
        self.write("src/main.dawn", MAIN)

    def test_stack_overflow(self):
        self.write("deep.dawn", ENDLESS_RECURSION)
        self.assertEqual(self.dawnc("run", "deep.dawn"), self.dawnc("run", "-O0", "deep.dawn"))

    def test_a_panic_shows_its_calls_when_asked(self):
        panic = "panic: index 3 out of bounds for length 3\n"
        for options in [[], ["--part-size=1"]]:
            self.assert_prints(self.dawnc("build", "--quick", *options, ".", "-o", "out"), "")
            for command in [[DAWNC, "run", *options, "."], ["./out"]]:
                self.assertEqual(self.run_here(*command).err, panic)
                traced = self.run_here(*command, env={"DAWN_BACKTRACE": "1"})
                self.assertEqual(
                    (traced.status, traced.out, traced.err),
                    (1, "before\n", f"{panic}{CALLS}  at main (src/main.dawn:4)\n"),
                )

    def test_a_failed_test_always_shows_them(self):
        for options in [[], ["--part-size=1"]]:
            result = self.dawnc("test", *options, ".")
            self.assertIn("1 passed, 1 failed", result.out)
            self.assertRegex(result.err, r"\A(.*\n){3}  at .* \(src/main.dawn:6\)\n\Z")
            self.assertTrue(result.err.startswith(CALLS), result.err)

    def test_a_long_backtrace_is_cut(self):
        self.write(
            "deep.dawn",
            'fn down(n: Int) -> Int = if n == 0 { panic("bottom") } else { 1 + down(n - 1) }\n'
            'pub fn main() -> Unit !io = println("${down(len(args()) + 5000)}")\n',
        )
        lines = self.dawnc("run", "deep.dawn", env={"DAWN_BACKTRACE": "1"}).err.splitlines()
        self.assertEqual(lines[1:], ["  at down (deep.dawn:1)"] * 64 + ["  ..."])


class Instructions(harness.FolderTest):
    """`zero` is unknown to the compiler, so nothing is folded."""

    def check(self, declarations, lines, expected):
        self.write(
            "a.dawn",
            f"{declarations}\npub fn main() -> Unit !io = {{\n  let zero = len(args())\n"
            + "".join(f"  {line}\n" for line in lines)
            + "}\n",
        )
        self.assert_prints(self.dawnc("run", "a.dawn"), "".join(f"{it}\n" for it in expected))

    def test_division_by_constants_and_by_variables(self):
        chance = random.Random(1)
        edges = [1, 2, 3, 7, 10, 641, 2**31, 2**32 - 1, 2**32, 2**32 + 1, 2**62, 2**62 + 1, MOST]
        divisors = [*edges, *(-it for it in edges[:4]), LEAST, chance.getrandbits(50)]
        dividends = [0, LEAST, *edges, *(-it for it in edges), chance.getrandbits(63)]
        lines = [f"let all = map([{', '.join(map(spelled, dividends))}], n => n + zero)"]
        expected = []
        for divisor in divisors:
            for text in [spelled(divisor), f"(zero + {spelled(divisor)})"]:
                lines.append(f'for n in all {{ println("${{n / {text}}} ${{n % {text}}}") }}')
                for dividend in dividends:
                    quotient = abs(dividend) // abs(divisor) * (-1) ** (dividend * divisor < 0)
                    expected.append(f"{wrapped(quotient)} {dividend - quotient * divisor}")
        self.check("", lines, expected)

    def test_dense_and_sparse_switches(self):
        cases = [LEAST + 1, -(2**40), *range(-3, 9), 100, 1000, *range(2**33, 2**33 + 6), MOST]
        arms = "".join(f"  {case} -> n % 5 + {i}\n" for i, case in enumerate(cases))
        tried = sorted({wrapped(case + step) for case in cases for step in (-1, 0, 1)})
        self.check(
            f"fn pick(n: Int) -> Int = match n {{\n{arms}  _ -> -99\n}}",
            [f'for n in [{", ".join(map(spelled, tried))}] {{ println("${{pick(n + zero)}}") }}'],
            [abs(n) % 5 * (-1) ** (n < 0) + cases.index(n) if n in cases else -99 for n in tried],
        )

    def test_more_values_than_registers_change_places(self):
        count, turns = 20, 47
        names = [f"{kind}{i}" for kind in "nx" for i in range(count)]
        parameters = ", ".join(f"{it}: {'Int' if it[0] == 'n' else 'Float'}" for it in names)
        turned = ", ".join(f"{kind}{(i + 1) % count}" for kind in "nx" for i in range(count))
        shown = " ".join(f"${{{it}}}" for it in names)
        given = joined(", ", "zero + @", count) + ", " + joined(", ", "to_float(zero + @)", count)
        order = [(i + turns) % count for i in range(count)]
        self.check(
            f"fn looped(left: Int, {parameters}) -> String =\n"
            f'  if left == 0 {{ "{shown}" }} else {{ looped(left - 1, {turned}) }}\n'
            f"fn called(left: Int, {parameters}) -> String =\n"
            f'  if left == 0 {{ "{shown}" }} else {{ called(left - 1, {turned}) ++ "" ++ "!" }}',
            [f"println({name}(zero + {turns}, {given}))" for name in ("looped", "called")],
            [
                " ".join([*map(str, order), *(f"{i}.0" for i in order)]) + end
                for end in ("", "!" * turns)
            ],
        )

    def test_a_result_with_more_parts_than_registers(self):
        fields = joined(", ", "f@: Int", 16)
        stepped = ", ".join(f"f{i}: inner.f{(i + 1) % 16} + {i}" for i in range(16))
        expected = list(range(16))
        for _ in range(5):
            expected = [expected[(i + 1) % 16] + i for i in range(16)]
        self.check(
            f"type Wide = {{ {fields} }}\nfn wide(n: Int) -> Wide =\n"
            f"  if n == 0 {{ Wide {{ {joined(', ', 'f@: @', 16)} }} }} else {{\n"
            f"    let inner = wide(n - 1)\n    Wide {{ {stepped} }}\n  }}",
            ["let all = wide(zero + 5)", *(f'println("${{all.f{i}}}")' for i in range(16))],
            expected,
        )

    def test_a_stub_with_more_arguments_than_registers(self):
        self.write("dawn.toml", 'schema = 1\nname = "app"\n[native]\nsources = ["src/stub.c"]\n')
        self.write(
            "src/stub.c",
            '#include <string.h>\n#include "dawn_ffi.h"\n'
            f"double DAWN_EXTERN(weigh)({joined(', ', 'int64_t n@, double x@', 10)}, dawn_str* s) {{\n"
            f"  return {joined(' + ', 'n@ * @ + x@ * @', 10)} + strlen(dawn_ffi_cstr(s));\n}}\n",
        )
        self.write(
            "src/main.dawn",
            f"use std/str\nfn weigh({joined(', ', 'n@: Int, x@: Float', 10)}, s: String)"
            ' -> Float !io = extern c "weigh"\n'
            "pub fn main() -> Unit !io = {\n  let kept = to_float(len(args())) + 0.25\n"
            f'  println("${{weigh({joined(", ", "@, @.5", 10)}, str.take("abcdef", 3)) + kept}}")\n}}\n',
        )
        total = sum(i * i + (i + 0.5) * i for i in range(10)) + 3.25
        self.assert_prints(self.dawnc("run", "."), f"{total}\n")


if __name__ == "__main__":
    harness.main()
