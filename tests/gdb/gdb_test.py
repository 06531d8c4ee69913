"""What gdb shows of a program that `-g` built."""

import functools
import re
from pathlib import Path

from tests import harness
from tests.harness import DAWNC, PREFIX

HERE = Path(__file__).absolute().parent
SCRIPT = PREFIX / "share/dawn/runtime-c/gdb/dawn_gdb.py"
# Between them they have both compilers, with and without the optimiser.
BUILDS = [("gcc", "-O2"), ("clang", "-O0")]
OTHER_BUILDS = [("gcc", "-O0"), ("clang", "-O2")]

# For each stop in scopes.dawn: `info args`, a bar, and `info locals`.
STOPS = """\
before: text = "abc"; unused = [7] |
shadowing: text = "abc"; unused = [7] | size = 3
inside: text = "abc"; unused = [7] | inner = [4]; text = 4; size = 3
after: text = "abc"; unused = [7] | text = 4; size = 3
turn: words = ["a", "b"] | word = "a"; joined = ""
turn: words = ["a", "b"] | word = "b"; joined = "a"
loop_done: words = ["a", "b"] | joined = "ab"
arm: found = Some((2, "two")) | label = "two"; count = 2
looped: left = 0; seen = [3, 2, 1] |
generic: item = 'c' | extra = 'd'
generic: item = 1 | extra = 2
generic: item = ("s", 1) | extra = ("s", 2)
one_line: value = 1 |
one_line: value = "s" |
one_line: value = [0] |
cell: | last = 41
effectful: name = "x" | number = 41
resumed: name = "p" | name = 1.5; sent = [0, 1]
names: int_ = 10; default_ = "d" | int64_t_ = 6; dawn_drop_ = [5]; v1 = 4; 面积 = 3; errno = 2; linux = 1
"""


@functools.cache
def built(source, compiler, *flags):
    """A folder that has the source as main.dawn, and its executable as `out`."""
    folder = harness.new_folder() / "my app"
    folder.mkdir()
    (folder / "main.dawn").write_text(source)
    command = [DAWNC, "build", *flags, "main.dawn", "-o", "out"]
    result = harness.run(*command, cwd=folder, env={"CC": compiler})
    assert (result.status, result.err) == (0, ""), result.err
    return folder


def source_of(name):
    return (HERE / f"{name}.dawn").read_text()


def stops_in(source):
    lines = enumerate(source.splitlines(), 1)
    return {found[1]: number for number, line in lines if (found := re.search(r"# @(\w+)$", line))}


class Gdb(harness.FolderTest):
    def setUp(self):
        super().setUp()
        # Under Bazel each installed file is a link of its own, which gdb follows.
        self.write(".gdbinit", f"add-auto-load-safe-path {SCRIPT.resolve().parents[2]}\n")

    def gdb(self, folder, *commands, files=("out",), locale="C.UTF-8"):
        """What each command prints, with a home that has only the guide's line."""
        words = [word for command in commands for word in ["-ex", command, "-ex", r"echo \f"]]
        merged = ["sh", "-c", 'exec "$@" 2>&1', "sh"]
        env = {"HOME": self.folder, "LC_ALL": locale}
        out = harness.run(*merged, "gdb", "-batch", *words, *files, cwd=folder, env=env).out
        self.assertNotRegex(out, "Traceback|Python Exception")
        return out.split("\f")[:-1]

    def at(self, stop, *commands, build=BUILDS[0], **options):
        source = source_of("scopes")
        start = [f"break main.dawn:{stops_in(source)[stop]}", "run"]
        outs = self.gdb(built(source, build[0], "-g", build[1]), *start, *commands, **options)
        return [re.sub(r"^\$\d+ = ", "", out.strip()) for out in outs[len(start) :]]

    def assert_shown_alike(self, source, compiler, *flags):
        folder = built(source, compiler, "-g", *flags)
        stops = stops_in(source).values()
        start = ["set print elements unlimited", *[f"break main.dawn:{line}" for line in stops]]
        steps = ["run >/dev/null", *["info locals", "continue"] * len(stops)]
        outs = self.gdb(folder, *start, *steps)[len(start) + 1 :: 2]
        # gdb lists the innermost variable first.
        shown = [line for out in outs for line in reversed(out.splitlines())]
        self.assertEqual(shown, harness.run("./out", cwd=folder).out.splitlines())

    def test_values_print_as_show_does(self):
        for build in BUILDS:
            with self.subTest(build):
                self.assert_shown_alike(source_of("values"), *build)

    def test_wide_records_and_the_equals_signs_of_0_102(self):
        fields = harness.joined(", ", "n@: Int, s@: String, b@: Bool", 50)
        values = harness.joined(", ", 'n@: @, s@: "@", b@: @ % 3 == 0', 50)
        source = f"""type Wide = {{ {fields} }} derive Show
            type Small = {{ x: Int }} derive Show
            pub fn main() -> Unit !io = {{
              let both = (Wide {{ {values} }}, Small {{ x: 1 }})
              println("both = ${{show(both)}}") # @wide
            }}
            """
        self.assert_shown_alike(source, "gcc", "-O0", "--edition", "0.102")

    def test_each_stop_has_its_variables_and_no_others(self):
        source = source_of("scopes")
        names = {line: name for name, line in stops_in(source).items() if name != "expressions"}
        start = [f"break main.dawn:{line}" for line in names]
        steps = ["run", *["info args", "info locals", "continue"] * STOPS.count("\n")]
        for compiler, level in BUILDS + OTHER_BUILDS:
            outs = self.gdb(built(source, compiler, "-g", level), *start, *steps)[len(start) :]
            seen = ""
            for stop, *lists in zip(outs[::3], outs[1::3], outs[2::3]):
                name = names[int(re.search(r"main\.dawn:(\d+)\n", stop)[1])]
                arguments, variables = ["; ".join(re.findall(".* = .*", out)) for out in lists]
                seen += " ".join(f"{name}: {arguments} | {variables}".split()) + "\n"
            with self.subTest((compiler, level)):
                self.assertEqual(seen, STOPS)
                self.assertIn("exited normally", outs[-1])

    def test_print_takes_the_innermost_name(self):
        self.assertEqual(self.at("shadowing", "print text"), ['"abc"'])
        self.assertEqual(self.at("after", "print text"), ["4"])
        self.assertIn("No symbol", self.at("after", "print inner")[0])
        commands = ["print int", "print default", "print 面积"]
        self.assertEqual(self.at("names", *commands), ["10", '"d"', "3"])

    def test_expressions_and_limits(self):
        answers = {
            "print point.x + 1": "256",
            "print point.long": "0.5",
            "print pair._0.name": r'"a\u{0}é"',
            "print/x count": "0xff",
            "print twice": "<fn(Int) -> Int>",
            "whatis pair": "type = (Point, Bool)",
            "print many": f"[{harness.joined(', ', '@', 200)}, ...]",
            "print -elements 3 -- many": "[0, 1, 2, ...]",
            "print -elements 3 -- text": '"abc"...',
            "print -elements 2 -- chain": "Link(Link(Link(...)))",
            "print -elements unlimited -- chain": "Link(" * 3000 + "End" + ")" * 3000,
            "print (typeof(many))8": "<unreadable>",
        }
        for build in BUILDS:
            outs = self.at("expressions", *answers, build=build)
            self.assertEqual(dict(zip(answers, outs)), answers)
        self.assertEqual(
            self.at("expressions", "print point.name", locale="C"), [r'"a\u{0}\u{e9}"']
        )

    def test_backtrace_and_callers(self):
        for build in BUILDS:
            trace, _, variables = self.at("effectful", "bt", "up", "info locals", build=build)
            self.assertRegex(trace, r'#0 .*main[.·]labelled \(name="x"\) at ')
            self.assertEqual(variables, "last = 41")
            (trace,) = self.at("generic", "bt", build=build)
            self.assertRegex(trace, r"#0 .*main[.·]each\S* \(item='c'\) at .*main\.dawn:\d+\n")
            self.assertRegex(trace, r"main[.·]each\S* \(items=\['c'\], extra='d'\) at ")
            self.assertNotRegex(trace, r"\bv\d+=|generated")

    def test_stepping_conditions_and_results(self):
        source = source_of("scopes")
        turn = stops_in(source)["turn"]
        for compiler, level in BUILDS:
            folder = built(source, compiler, "-g", level)
            outs = self.gdb(folder, "break main.loops", "run", *["step"] * 6, "finish")
            lines = [int(re.search(r"^(\d+)\t", out, re.M)[1]) - turn for out in outs[1:-1]]
            self.assertEqual(lines, [-2, -1, 0, -1, 0, -1, 2])
            self.assertRegex(outs[-1], r'Value returned is \$1 = "ab"')
            self.assertIn("(items=", self.gdb(folder, "break main.each", "run")[1])
            outs = self.gdb(folder, "break main.count_down if left == 1", "run")
            self.assertIn("(left=1, seen=[3, 2])", outs[1])

    def test_the_session_in_the_guide(self):
        page = (harness.ROOT / "docs/guide/debugging.md").read_text()
        self.write("shop.dawn", re.search(r"`shop.dawn`:\n\n```dawn\n(.*?)```", page, re.S)[1])
        self.assert_prints(self.dawnc("build", "-g", "shop.dawn", "-o", "out"), "")
        session = re.findall(r"^\(gdb\) (.*)\n((?:[^(`].*\n)*)", page, re.M)
        self.assertEqual(len(session), 6)
        for out, (_, shown) in zip(self.gdb(self.folder, *dict(session)), session):
            self.assertIn(shown, out)

    def test_a_core_dump_of_a_panic(self):
        source = """fn pick(names: List[String], at: Int) -> String = names[at]
            pub fn main() -> Unit !io = println(pick(["a", "b"], 2))
            """
        folder = built(source, "gcc", "-g", "-O2")
        self.gdb(folder, "break dawn_stack_note", "run", "gcore core")
        (trace,) = self.gdb(folder, "bt", files=["out", "core"])
        self.assertIn('pick (names=["a", "b"], at=2)', trace)

    def test_without_the_line_gdb_says_what_to_add(self):
        (self.folder / ".gdbinit").unlink()
        folder = built(source_of("scopes"), "gcc", "-g", "-O2")
        warning, _, variables = self.gdb(folder, "break main.names", "run", "info args")
        self.assertRegex(warning, r"add-auto-load-safe-path .*/dawn_gdb\.py")
        self.assertRegex(variables, r"^int_ = 10\ndefault_ = 0x")

    def test_holding_the_variables_leaks_nothing(self):
        source = source_of("scopes")
        self.write("main.dawn", source)
        result = self.dawnc("run", "-g", "-O0", "main.dawn", env={"CC": harness.SANITIZING_CC})
        self.assert_prints(result, self.dawnc("run", "main.dawn").out)

    def test_marks_cost_no_fuel_and_g1_has_none(self):
        self.write(
            "main.dawn",
            "fn total(n: Int, sum: Int) -> Int = if n == 0 { sum } else { total(n - 1, sum + n) }\n"
            "const TOTAL: Int = total(1000, 0)\n"
            'pub fn main() -> Unit !io = println("${TOTAL}")\n',
        )
        for flag, has_marks in [("-g", True), ("-g1", False)]:
            stop = ["--stop-after", "fold", "--dump-after", "fold", "-o", "main.ir"]
            result = self.dawnc("build", flag, "--comptime-fuel", "2100", *stop, "main.dawn")
            self.assertEqual((result.status, "$mark" in result.err), (0, has_marks), result.err)


if __name__ == "__main__":
    harness.main()
