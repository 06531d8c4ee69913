"""Programs as large as generators write them. No limit of a backend reaches the user.

The first argument is the driver. A C compiler takes long over the largest, so
dawnc gets a fifth of each size.
"""

import sys

from tests import harness
from tests.harness import PREFIX, joined

DRIVER = sys.argv.pop(1)
SCALE = 1 if DRIVER == "dawn" else 5
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
"""
GENERATORS = """
ctl effect Yield { fn give(n: Int) -> Unit }
type Stream = Done | Next(item: Int, rest: fn(Unit) -> Stream)
fn count() -> Unit !Yield = { for i in 0..10000000 { give(i) } }
fn stream() -> Stream = {
  with handle Yield { give(n) resume k => Next(n, k) }
  count()
  Done
}
fn pulled(s: Stream, total: Int) -> Int = match s {
  Done -> total
  Next(item, rest) -> pulled(rest(()), total + item)
}
fn pushed() -> Int = {
  with handle Yield {
    var total: Int = 0
    give(n) resume k => {
      total = total + n
      k(())
    }
  }
  count()
  total
}
pub fn main() -> Unit !io = print("${pulled(stream(), 0)} ${pushed()}")
"""
PARKED = """
ctl effect Job { fn sleep() -> Unit }
fn never_woken(size: Int) -> Int = {
  with handle Job {
    var asleep: Option[fn(Unit) -> Int] = None
    sleep() resume k => {
      asleep = Some(k)
      1
    }
  }
  let held = range(0, size)
  sleep()
  sleep()
  held[size / 2]
}
pub fn main() -> Unit !io = print("${fold(range(0, 5000), 0, (sum, i) => sum + never_woken(5000 + i))}")
"""


def total(count):
    """Of `7 + i`, for each i below `count`."""
    return 7 * count + count * (count - 1) // 2


def else_if_chain(count=10000):
    return "", joined(" else ", "if n * 100 == @ { @ * 2 }", count) + " else { 0 }", 1400


def constant_list(count=100000):
    return "", f"fold([{joined(', ', '@', count)}], 0, (a, x) => a + x + n)", total(count)


def computed_list(count=20000):
    return "", f"fold([{joined(', ', 'n + @', count)}], 0, (a, x) => a + x)", total(count)


def live_locals(count=10000):
    lets = joined("\n", "let a@ = n + @", count)
    return "", f"{{\n{lets}\n{joined(' + ', 'a@', count)} }}", total(count)


def variables_of_every_layout_in_a_loop(count=1000):
    declare = joined("\n", 'var i@ = @\nvar x@ = 0.0\nvar s@ = ""\nvar b@ = false', count)
    step = joined("\n", 'i@ = i@ + 1\nx@ = x@ + 0.5\ns@ = s@ ++ "."\nb@ = not b@', count)
    parts = joined(" + ", "i@ + to_int(x@) + len(s@) + (if b@ { 1 } else { 0 })", count)
    return "", f"{{\n{declare}\nfor _ in 0..n {{\n{step}\n}}\n{parts} }}", total(count) + 11 * count


def match_arms(count=10000):
    arms = joined("\n", "@ -> @ + i", count)
    body = f"fold(range(0, {count + 1}), n, (a, i) => a + match i {{\n{arms}\n_ -> 0 }})"
    return "", body, 7 + count * (count - 1)


def string_arms(count=10000):
    return "", 'match "${n * 100}" {\n' + joined("\n", '"@" -> @', count) + "\n_ -> 0 }", 700


def long_string(count=70000):
    return "", 'len("' + "x\\u{0}é😀" * count + '") + n', 4 * count + 7


def string_chain(count=5000):
    return "", "len(" + joined(" ++ ", '"${n}"', count) + ")", count


def nested_brackets(count=5000):
    return "", "(" * count + "n" + " + 1)" * count, count + 7


def many_parameters(count=10000):
    declaration = f"fn g({joined(', ', 'p@: Int', count)}) -> Int = {joined(' + ', 'p@', count)}"
    return declaration, f"g({joined(', ', 'n + @', count)})", total(count)


def many_fields_and_captures(count=1500):
    declarations = f"type R = {{ {joined(', ', 'f@: Int', count)} }}\nconst C: R = R {{ {joined(', ', 'f@: @', count)} }}"
    lets = joined("\n", "let a@ = r.f@", count)
    closures = f"[() => {joined(' + ', 'a@', count)}, () => C.f{count - 1}]"
    body = f"{{\nlet r = R {{ {joined(', ', 'f@: n + @', count)} }}\n{lets}\nfold({closures}, 0, (a, g) => a + g()) }}"
    return declarations, body, total(count) + count - 1


def many_closures(count=5000):
    return "", f"fold([{joined(', ', '() => n + @', count)}], 0, (a, g) => a + g())", total(count)


def long_module(count=25000):
    template = "fn g@(n: Int) -> Int = {\n  let m = n + @\n  if m < 0 { g@(m) + 1 } else { m }\n}"
    return joined("\n", template, count), joined(" + ", "g@(n)", count), total(count)


def panic_through_a_long_function(count=3000):
    steps = joined("\n", "t = t + unwrap_or(get(xs, @), 1)", count)
    declaration = f'fn g(xs: List[Int]) -> Int = {{\nvar t = 0\n{steps}\npanic("${{t}}") }}'
    return declaration, "match catch_panic(() => g([n])) {\nErr(e) -> len(e.kind)\nOk(t) -> t }", 5


def deep_recursion(count=1000000):
    declaration = "fn depth(n: Int) -> List[Int] = if n == 0 { [] } else { depth(n - 1) ++ [n] }"
    return declaration, f"len(depth({count} + n))", count + 7


class Scale(harness.FolderTest):
    def drive(self, *arguments):
        return self.run_here(PREFIX / "bin" / DRIVER, *arguments)

    def check_program(self, make):
        """`make` gives declarations, the body of `f(n)`, and what that is for 7."""
        declarations, body, answer = make(make.__defaults__[0] // SCALE)
        main = 'pub fn main() -> Unit !io = print("${f(7 + len(args()))}")'
        self.write("a.dawn", f"{declarations}\nfn f(n: Int) -> Int = {body}\n{main}\n")
        for level in ["-O0", "-O1"]:
            self.assert_prints(self.drive("run", level, "a.dawn"), str(answer))

    def test_many_modules(self):
        count = 3000
        for i in range(1, count):
            self.write(
                f"app/src/m{i}.dawn",
                f'use m{i - 1}\npub fn f(s: String) -> Int = m{i - 1}.f("x") + len(s)',
            )
        self.write("app/src/m0.dawn", "pub fn f(s: String) -> Int = len(s)")
        self.write(
            "app/src/main.dawn",
            f'use m{count - 1} as m\npub fn main() -> Unit !io = print("${{m.f("x")}}")',
        )
        self.assert_prints(self.drive("run", "-O0", "app"), str(count))

    def check_little_memory(self, program, answer):
        self.write("a.dawn", program)
        self.assert_prints(self.drive("build", "a.dawn", "-o", "a"), "")
        command = [*harness.JAVA, "-Xmx16m", "-jar", "a"] if DRIVER == "dawn" else ["./a"]
        result = self.run_here(sys.executable, "-c", PEAK_MEMORY, *command)
        self.assertEqual(result.out, answer)
        self.assertLess(int(result.err), 120_000 if DRIVER == "dawn" else 40_000)

    def test_a_generator_of_ten_million_items_keeps_none(self):
        # A word kept for each item, on the stack or the heap, would take 80 MB.
        self.check_little_memory(GENERATORS, "49999995000000 49999995000000")

    def test_continuations_in_their_own_cells_are_freed(self):
        # Together they hold 300 MB.
        self.check_little_memory(PARKED, "5000")


for program in [
    else_if_chain,
    constant_list,
    computed_list,
    live_locals,
    variables_of_every_layout_in_a_loop,
    match_arms,
    string_arms,
    long_string,
    string_chain,
    nested_brackets,
    many_parameters,
    many_fields_and_captures,
    many_closures,
    long_module,
    panic_through_a_long_function,
    deep_recursion,
]:
    harness.add_test(Scale, program.__name__, Scale.check_program, program)

if __name__ == "__main__":
    harness.main()
