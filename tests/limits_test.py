"""Sources that could take a compiler for ever: each is accepted, or refused by a stated limit.

Each pass runs under caps far above what it needs, and far below what a blow-up would.
scale_test.py runs large programs on each backend.
"""

from tests import harness
from tests.harness import DAWN, joined

CAPS = ["prlimit", "--cpu=60", "--as=4000000000", "--core=0"]
CELLS = "type Cells = End | Cell(item: Int, rest: Cells)\n"


def aliases(step, first="T"):
    """Up to `A60[T]`, each made of the one before it, which `@` stands for."""
    lines = [f"alias A{i + 1}[T] = {step.replace('@', f'A{i}')}\n" for i in range(60)]
    return f"alias A0[T] = {first}\n" + "".join(lines)


def nested(opening, inner, closing, depth=1000):
    return opening * depth + inner + closing * depth


DOUBLING = aliases("(@[T], Int, @[T])")
PASSED_ON = "pub fn g[T](x: A60[T]) -> A60[T] = x\npub fn h(x: A60[Int]) -> A60[Int] = g(x)\n"
SOME = nested("Some(", "x", ")")
ACCEPTED = {
    "aliases_of_tuples": DOUBLING + PASSED_ON,
    "aliases_of_functions": aliases("fn(List[@[T]]) -> @[T]") + PASSED_ON,
    "aliases_over_an_opaque_type": DOUBLING
    + "opaque type Id = Int\nfn f(x: A60[Id]) -> A60[Int] = x",
    "an_alias_in_a_constant": DOUBLING + "const NOTHING: Option[A60[Int]] = None",
    "nested_lists": f"fn f(x: Int) -> {nested('List[', 'Int', ']')} = {nested('[', 'x', ']')}",
    "nested_patterns": f"fn f(x: Int) -> Int = match {SOME} {{\n{SOME} -> x\n_ -> 0 }}",
    "nested_strings": "fn f(x: Int) -> String = " + nested('"${', "x", '}"'),
    "a_long_list_pattern": "fn f(xs: List[Int]) -> Int = match xs {\n"
    + f"[{joined(', ', '0', 20000)}] -> 1\n_ -> 0 }}",
}

FLAGS = f"type R = {{ {joined(', ', 'a@: Bool', 40)}, {joined(', ', 'b@: Bool', 40)} }}\n"
PAIRS = joined("\n", "R { a@: true, b@: true, .. } -> 0\nR { a@: false, b@: true, .. } -> 1", 40)
REFUSED = {
    "nesting": (
        "fn f() -> Int = " + nested("(", "1", ")", 100001),
        "nested or chained more than 100000 deep",
    ),
    "a_chain": (
        "fn f() -> Int = " + "1 + " * 100001 + "1",
        "nested or chained more than 100000 deep",
    ),
    "nested_strings": (
        "fn f() -> String = " + nested('"${', "1", '}"', 10001),
        "strings are nested more than 10000 deep",
    ),
    "an_alias_of_itself": (
        aliases("@[@[T]]", first="(T, T)"),
        "`A16` stands for a type with more than 100000 different parts",
    ),
    "an_alias_that_branches": (
        aliases("(@[List[T]], @[Option[T]])"),
        "stands for a type with more than 100000 different parts",
    ),
    "a_mismatch_of_aliases": (
        DOUBLING + "fn f(x: A60[Int]) -> A60[Bool] = x",
        "error[E0301]: expected `(((",
    ),
    "a_match": (
        f"{FLAGS}fn f(r: R) -> Int = match r {{\n{PAIRS}\nR {{ b39: false, .. }} -> 2 }}",
        "pattern analysis exceeded its complexity budget",
    ),
    "comptime_steps": (
        'fn f(s: String) -> String = f(s ++ s)\nconst S: String = f("a")',
        "it takes more than 100000000 steps",
    ),
    "comptime_memory": (
        f"{CELLS}fn f(c: Cells) -> Cells = f({nested('Cell(1, ', 'c', ')', 50)})\n"
        + "const C: Cells = f(End)",
        "it takes more than 1 GiB of memory",
    ),
    "a_deep_constant": (
        f"{CELLS}fn f(c: Cells, n: Int) -> Cells =\n"
        + f"if n == 0 {{ c }} else {{ f({nested('Cell(1, ', 'c', ')', 50)}, n - 1) }}\n"
        + "const C: Cells = f(End, 40000)",
        "its value is nested more than 2000000 deep",
    ),
    "a_file_of_noise": ("@ " * 2000000, "only the first 100 of 1001 errors are shown"),
    "thousands_of_unknown_names": (
        joined("\n", "fn name@() -> Int = game@()", 20000),
        "only the first 100 of 20000 errors are shown",
    ),
}


class Limits(harness.FolderTest):
    def check(self):
        return self.run_here(*CAPS, DAWN, "check", "a.dawn")

    def check_accepted(self, source):
        self.write("a.dawn", source)
        self.assert_prints(self.check(), "ok\n")

    def check_refused(self, source, message):
        self.write("a.dawn", source)
        self.assert_fails(self.check(), 1, message)

    def test_long_chains_give_their_values(self):
        choices = joined(" else ", "if n == @ { @ * 2 }", 20000)
        pieces = joined(" ++ ", '"${n}"', 20000)
        self.write(
            "a.dawn",
            f"fn chosen(n: Int) -> Int = {choices} else {{ 0 }}\n"
            + f"fn text(n: Int) -> String = {pieces}\n"
            + 'pub fn main() -> Unit !io = print("${chosen(19999)} ${len(text(10))}")',
        )
        self.assert_prints(self.run_here(*CAPS, DAWN, "build", "a.dawn"), "")
        self.assert_prints(self.run_here(*harness.JAVA, "-jar", "a.jar"), "39998 40000")

    def test_a_huge_file_is_refused_unread(self):
        with (self.folder / "a.dawn").open("wb") as sparse:
            sparse.truncate(8 << 30)
        self.assert_fails(self.check(), 1, "this file is larger than 256 MiB")


for name, source in ACCEPTED.items():
    harness.add_test(Limits, f"accepts_{name}", Limits.check_accepted, source)
for name, arguments in REFUSED.items():
    harness.add_test(Limits, f"refuses_{name}", Limits.check_refused, *arguments)

if __name__ == "__main__":
    harness.main()
