"""The compiler's output grows in proportion to the source, however many values are live."""

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, joined

# Large enough that the programs are spilled, chained or nested.
SMALL = 90
# Ten times the source may give this many times the output, as spilling can double the cost of
# a line. Its square would give 100.
MOST_GROWTH = 25
# It is recursive, so that it stays a call.
TEXT = """
fn text(i: Int) -> String =
  if i < 0 { panic("negative") } else if i > 100000 { text(i - 1) ++ text(i - 2) } else { "${i}" }
fn size(xs: List[String]) -> Int = fold(xs, 0, (sum, x) => sum * 3 % 1000003 + len(x))
"""
ASK = "ctl effect Ask { fn ask(x: Int) -> String }\n"
ANSWER = 'with handle Ask { ask(x) resume k => k("${x}") }'


def size(numbers):
    total = 0
    for number in numbers:
        total = total * 3 % 1000003 + len(str(number))
    return total


def all_of(count):
    return f"size([{joined(', ', 'a@', count)}])"


def operations_on_constants(count):
    lines = joined("\n", 'say("@")', count)
    declarations = (
        f"ctl effect Say {{ fn say(x: String) -> Unit }}\nfn g() -> Unit !Say = {{\n{lines} }}"
    )
    handler = "with handle Say {\nvar all: List[String] = []\nsay(x) resume k => { all = all ++ [x]\nk(()) } }"
    return declarations, f"{handler}\ng()\nsize(all)", size(range(count))


def operations_with_live_results(count):
    lets = joined("\n", "let a@ = ask(n + @)", count)
    declarations = f"{ASK}fn g(n: Int) -> Int !Ask = {{\n{lets}\n{all_of(count)} }}"
    return declarations, f"{ANSWER}\ng(n)", size(range(7, 7 + count))


def operations_in_branches_of_a_loop(count):
    declare = joined("\n", "var a@ = (@, 0.5, true)", count)
    step = "if (i + @) % 3 == 0 { let (x, y, z) = a@\na@ = (x + len(ask(@)), y + y, not z) }"
    parts = joined(
        "\n", "let (x@, y@, z@) = a@\nsum = sum + x@ + (if z@ { 5 } else { to_int(y@) })", count
    )
    body = f"{declare}\nfor i in 0..n - 4 {{\n{joined(chr(10), step, count)} }}\nvar sum = 0\n{parts}\nsum"
    declarations = f"{ASK}fn g(n: Int) -> Int !Ask = {{\n{body} }}"
    return declarations, f"{ANSWER}\ng(n)", sum(i + len(str(i)) + 1 for i in range(count))


def caught(call):
    return f"match catch_panic(() => {call}) {{\nOk(x) -> x\nErr(_) -> -1 }}"


def calls_under_a_guard(count):
    lets = joined("\n", "let a@ = text(n - @)", count)
    declarations = f"fn g(n: Int) -> Int = {{\n{lets}\n{all_of(count)} }}"
    body = f"let x = {caught(f'g(n + {count})')}\nx + {caught('g(n + 40)')}"
    return declarations, body, size(range(7 + count, 7, -1)) - 1


def strings_made_and_used_up_under_a_guard(count):
    lets = joined("\n", "let a@ = text(n + @)", count)
    uses = joined("\n", "sum = sum + len(text(stop - @) ++ a@)", count)
    declarations = f"fn g(n: Int, stop: Int) -> Int = {{\n{lets}\nvar sum = 0\n{uses}\nsum }}"
    body = f"let x = {caught(f'g(n, {count})')}\nx + {caught('g(n, 40)')}"
    return declarations, body, sum(len(f"{count - i}{7 + i}") for i in range(count)) - 1


def question_marks(count):
    lets = joined("\n", "let a@ = checked(n - @)?", count)
    declarations = f"""
fn checked(i: Int) -> Result[String, String] = if i < 0 {{ Err(text(-i)) }} else {{ Ok(text(i)) }}
fn g(n: Int) -> Result[Int, String] = {{\n{lets}\nOk({all_of(count)}) }}"""
    body = f"match (g(n + {count}), g(n + 40)) {{\n(Ok(x), Err(e)) -> x + len(e)\n_ -> 0 }}"
    return declarations, body, size(range(7 + count, 7, -1)) + 1


def early_returns_that_call(count):
    lets = joined("\n", 'let a@ = text(n - @)\nif a@ == "0" { return len(text(@)) }', count)
    declarations = f"fn g(n: Int) -> Int = {{\n{lets}\n{all_of(count)} }}"
    return declarations, f"g(n + {count}) + g(n + 40)", size(range(7 + count, 7, -1)) + 2


def arms_that_each_keep_one_value(count):
    count *= 2
    lets = joined("\n", "let a@ = text(n + @)", count)
    arms = joined("\n", "@ -> a@ ++ text(@)", count)
    return "", f'{lets}\nlen(match n * 20 {{\n{arms}\n_ -> "" }})', 6


def arms_that_each_assign_one_variable(count):
    declare = joined("\n", "var a@ = text(n)", count)
    arms = joined("\n", "@ -> { a@ = a@ ++ text(i) }", count)
    body = f"{declare}\nfor i in 0..n * 10 {{ match i {{\n{arms}\n_ -> () }} }}\n{all_of(count)}"
    return "", body, size(f"7{i}" if i < 70 else 7 for i in range(count))


def a_setter_for_each_field(count):
    setters = joined("\n", "fn set@(r: R, x: String) -> R = R { ..r, f@: r.f@ ++ x }", count)
    declarations = f"type R = {{ {joined(', ', 'f@: String', count)} }}\n{setters}"
    body = f"""let first = R {{ {joined(", ", 'f@: "@"', count)} }}
let r = fold([{joined(", ", "set@", count)}], first, (r, set) => set(r, text(n)))
size([{joined(", ", "r.f@", count)}]) + len(first.f50)"""
    return declarations, body, size(f"{i}7" for i in range(count)) + 2


class CodeSize(harness.FolderTest):
    def write_program(self, make, count):
        """`make` gives declarations, the body of `f(n)`, and what that is for 7."""
        declarations, body, answer = make(count)
        main = 'pub fn main() -> Unit !io = print("${f(7 + len(args()))}")'
        self.write("a.dawn", f"{TEXT}{declarations}\nfn f(n: Int) -> Int = {{\n{body} }}\n{main}\n")
        return str(answer)

    def compile(self, driver, level, last_pass):
        command = [driver, "build", level, "--stop-after", last_pass, "-o", "a.ir", "a.dawn"]
        self.assert_prints(self.run_here(*command), "")
        return (self.folder / "a.ir").stat().st_size

    def check_growth(self, make):
        ways = [(DAWNC, "-O0", "emit-c"), (DAWNC, "-O2", "emit-c"), (DAWN, "-O2", "split")]
        sizes = []
        for count in [SMALL, 10 * SMALL]:
            self.write_program(make, count)
            sizes.append([self.compile(*way) for way in ways])
        for way, small, large in zip(ways, *sizes, strict=True):
            self.assertLess(large, MOST_GROWTH * small, way)

    def check_result(self, make):
        answer = self.write_program(make, SMALL)
        for level in ["-O0", "-O2"]:
            # The evaluator checks every count, too.
            self.compile(DAWNC, level, "own")
            self.assert_prints(self.run_here(DAWN_IR, "run", "a.ir"), answer)
        self.assert_prints(self.dawnc("run", "-O1", "a.dawn", env={"CC": "tcc"}), answer)
        self.assert_prints(self.dawn("run", "a.dawn"), answer)


for program in [
    operations_on_constants,
    operations_with_live_results,
    operations_in_branches_of_a_loop,
    calls_under_a_guard,
    strings_made_and_used_up_under_a_guard,
    question_marks,
    early_returns_that_call,
    arms_that_each_keep_one_value,
    arms_that_each_assign_one_variable,
    a_setter_for_each_field,
]:
    harness.add_test(CodeSize, f"growth_of_{program.__name__}", CodeSize.check_growth, program)
    harness.add_test(CodeSize, f"result_of_{program.__name__}", CodeSize.check_result, program)

if __name__ == "__main__":
    harness.main()
