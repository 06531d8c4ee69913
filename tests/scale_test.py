"""Programs as large as generators write them."""

from tests import harness


def joined(separator, template, count):
    return separator.join(template.replace("@", str(i)) for i in range(count))


# Each is the body of `f(n)`, which is called with 7, and what that gives.
BODIES = {
    "else_if_chain": (joined(" else ", "if n == @ { @ * 2 }", 2000) + " else { 0 }", 14),
    "list_literal": ("len([" + joined(", ", "@", 20000) + "]) + n", 20007),
    "locals": ("{\n" + joined("\n", "let a@ = n + @", 3000) + "\na2999 }", 3006),
    "match_arms": ("match n {\n" + joined("\n", "@ -> @ + 1", 3000) + "\n_ -> 0 }", 8),
    "nested_brackets": ("(" * 1000 + "n" + " + 1)" * 1000, 1007),
    "string": ('len("' + "x" * 70000 + '") + n', 70007),
    "string_chain": ("len(" + joined(" ++ ", '"${n}"', 1000) + ")", 1000),
}


class Scale(harness.FolderTest):
    def check_body(self, body, answer):
        main = 'pub fn main() -> Unit !io = print("${f(7 + len(args()))}")'
        self.write("a.dawn", f"fn f(n: Int) -> Int = {body}\n{main}\n")
        self.assert_prints(self.dawnc("run", "-O1", "a.dawn"), str(answer))

    def test_a_program_of_several_units(self):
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
        result = self.dawnc("run", "-O0", "--time-passes", "app")
        self.assertEqual(result.out, str(count))
        self.assertIn("cc unit1.c", result.err)

    def test_nesting_past_the_limit_is_refused(self):
        self.write("a.dawn", "fn f() -> Int = " + "(" * 200000 + "1" + ")" * 200000)
        self.assert_fails(self.dawnc("check", "a.dawn"), 1, "error[E0106]")


for name, (text, value) in BODIES.items():
    harness.add_test(Scale, name, Scale.check_body, text, value)

if __name__ == "__main__":
    harness.main()
