"""`test --coverage`. The modules of sample/ state their own counts."""

import itertools
import re
import shutil

from tests import harness
from tests.harness import DAWN, DAWNC

SAMPLE = harness.ROOT / "tests/coverage/sample"
HALF = """fn half(n: Int) -> Int =
  if n % 2 == 0 {
    n / 2
  } else {
    n
  }
test "even" { assert half(4) == 2 }
test "odd" { assert half(3) == 3 }
"""
SUMMARY = """PASS  a.dawn: even
1 passed, 0 failed

File        Lines   Functions   Branches
a.dawn   3/4  75%    1/1 100%   1/2  50%
Wrote lcov.info
"""
RECORD = """TN:
SF:{}
FN:1,half
FNDA:1,half
FNF:1
FNH:1
BRDA:2,0,0,1
BRDA:2,0,1,0
BRF:2
BRH:1
DA:1,1
DA:2,1
DA:3,1
DA:5,0
LF:4
LH:3
end_of_record
"""


def records_in(lcov):
    """By the name of their file."""
    records = re.findall(r"^SF:[^\n]*/([^/\n]+)\n(.*?)^end_of_record$", lcov, re.S | re.M)
    return dict(records)


def notes_for(record):
    """For each line with a count, the comment that the sample must have there."""
    notes = {int(line): count for line, count in re.findall(r"^DA:(\d+),(\d+)$", record, re.M)}
    decisions = {}
    for line, number, taken in re.findall(r"^BRDA:(\d+),(\d+),\d+,(.*)$", record, re.M):
        decisions.setdefault((int(line), number), []).append(taken)
    for (line, _), counts in decisions.items():
        notes[line] += f" [{', '.join(counts)}]"
    return notes


class CoverageTest(harness.FolderTest):
    def lcov(self, path="lcov.info"):
        return (self.folder / path).read_text()


class Sample(CoverageTest):
    def measure(self, *command, **options):
        shutil.copytree(SAMPLE, self.folder / "app", dirs_exist_ok=True)
        result = self.run_here(*command, "--coverage", "app", **options)
        self.assertEqual(result.status, 1, result.err)
        self.assertIn(" passed, 1 failed\n", result.out, result.err)
        lcov = self.lcov("app/lcov.info")
        (self.folder / "app/lcov.info").unlink()
        return lcov

    def test_each_line_has_the_count_that_it_states(self):
        records = records_in(self.measure(DAWNC, "test"))
        self.assertEqual(list(records), sorted(path.name for path in SAMPLE.glob("src/*")))
        for name, record in records.items():
            with self.subTest(name):
                lines = (SAMPLE / "src" / name).read_text().splitlines()
                stated = {
                    number: found[1]
                    for number, line in enumerate(lines, 1)
                    if (found := re.search(r" # (\d.*)", line))
                }
                self.assertEqual(notes_for(record), stated)
                calls = {name: count for count, name in re.findall(r"FNDA:(\d+),(.*)", record)}
                for line, function in re.findall(r"^FN:(\d+),(.*)$", record, re.M):
                    self.assertIn(f"fn {function.split('.')[-1]}", lines[int(line) - 1])
                    self.assertEqual(calls[function], stated[int(line)].split()[0])
        self.assertEqual(
            re.findall(r"^FN:\d+,(.*)$", records["functions.dawn"], re.M),
            "Show[Point].show name twice padded first_even twice_over square".split(),
        )

    def test_every_backend_writes_the_same_file(self):
        expected = self.measure(DAWNC, "test")
        for command, env in [
            ([DAWNC, "test", "--part-size=20"], {}),
            ([DAWNC, "test", "-O1"], {"DAWN_CORES": 3}),
            ([DAWNC, "test", "-O1", "--target=wasm"], {}),
            ([DAWN, "test"], {"DAWN_CORES": 3}),
        ]:
            with self.subTest(command):
                self.assertEqual(self.measure(*command, env=env), expected)


class Command(CoverageTest):
    def setUp(self):
        super().setUp()
        self.source = self.write("a.dawn", HALF)

    def test_the_summary_and_the_file(self):
        self.assert_prints(self.dawnc("test", "--coverage", "--filter=even", "a.dawn"), SUMMARY)
        self.assertEqual(self.lcov(), RECORD.format(self.source.resolve()))

    def test_a_file_with_crlf_and_a_mark(self):
        self.write("a.dawn", "\ufeff" + HALF.replace("\n", "\r\n"))
        self.test_the_summary_and_the_file()

    def test_the_cache_keeps_counted_and_plain_code_apart(self):
        code = self.dawnc("emitc", "-O0", "--stop-after=fold", "-o", "-", "a.dawn").stdout
        self.assertEqual(self.dawnc("test", "a.dawn").status, 0)
        self.assertFalse((self.folder / "lcov.info").exists())
        for _ in range(2):
            self.test_the_summary_and_the_file()
        again = self.dawnc("emitc", "-O0", "--stop-after=fold", "-o", "-", "a.dawn")
        self.assertEqual((again.status, again.stdout), (0, code))
        self.write("a.dawn", "\n" + HALF)
        self.dawnc("test", "--coverage", "a.dawn")
        self.assertIn("DA:2,2\nDA:3,2\nDA:4,1\nDA:6,1\n", self.lcov())

    def test_only_the_own_package_counts(self):
        self.write("app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\nlib = "vendor"\n')
        self.write("app/vendor/src/theirs.dawn", "pub fn one() -> Int = 1\n")
        self.write("app/src/types.dawn", "pub type Id = { value: Int }\n")
        self.write(
            "app/src/deep/ours.dawn",
            'use lib/theirs\nfn two() -> Int = theirs.one() + 1\ntest "t" { assert two() == 2 }\n',
        )
        result = harness.run(DAWNC, "test", "--coverage", cwd=self.folder / "app/src")
        self.assertRegex(
            result.out, r"\n\.\./src/deep/ours.dawn +1/1 100% .*\nWrote \.\./lcov.info"
        )
        self.assertEqual(list(records_in(self.lcov("app/lcov.info"))), ["ours.dawn"])

    def test_where_it_writes(self):
        for output, path in [("out/all.lcov", "out/all.lcov"), ("out", "out/lcov.info")]:
            self.assertIn(
                f"Wrote {path}\n", self.dawnc("test", "--coverage", "a.dawn", "-o", output).out
            )
            self.assertIn("LH:4\n", self.lcov(path))
        self.assertIn("LH:4\n", self.dawnc("test", "--coverage", "a.dawn", "-o", "-").out)
        self.assertFalse((self.folder / "lcov.info").exists())
        (self.folder / "lcov.info").symlink_to("a.dawn")
        self.assert_fails(self.dawnc("test", "--coverage", "a.dawn"), 2, "would replace the input")
        self.assert_fails(self.dawnc("test", "--coverage", "--stdlib"), 2, "not for `--stdlib`")

    def test_a_run_that_does_not_end_leaves_the_earlier_file(self):
        self.write("lcov.info", "earlier")
        result = self.dawnc("test", "--coverage", "--filter=none", "a.dawn")
        self.assert_fails(result, 1, "no test matches")
        self.write("a.dawn", harness.ENDLESS_RECURSION + 'test "t" { assert deep(0) == [] }\n')
        self.assert_fails(self.dawnc("test", "--coverage", "a.dawn"), 1, "did not run to their end")
        self.write("a.dawn", "fn f() -> Int = true\n")
        self.assert_fails(self.dawnc("test", "--coverage", "a.dawn"), 1, "error[E0301]")
        self.assertEqual(self.lcov(), "earlier")

    def test_each_round_of_a_watch_reports(self):
        output = self.watch("test", "--watch", "--coverage", "--filter=even", "a.dawn")

        def read_round():
            lines = iter(output.readline, "")
            return "".join(itertools.takewhile(lambda line: "waiting" not in line, lines))

        self.assertEqual(read_round(), SUMMARY)
        self.write("next", "\n" + HALF).replace(self.source)
        self.assertEqual(read_round(), "watch: a.dawn changed\n" + SUMMARY)
        self.assertIn("FN:2,half\n", self.lcov())

    def test_a_constant_that_has_just_enough_fuel(self):
        self.write(
            "a.dawn",
            "fn sum(n: Int) -> Int =\n  if n == 0 {\n    0\n  } else {\n    n + sum(n - 1)\n  }\n"
            "const N: Int = sum(100)\n",
        )
        least = next(
            flag
            for flag in (f"--comptime-fuel={fuel}" for fuel in range(400, 4000, 200))
            if self.dawnc("check", flag, "a.dawn").status == 0
        )
        self.assertEqual(self.dawnc("test", "--coverage", least, "a.dawn").status, 0)
        self.assertIn("FNDA:0,sum\n", self.lcov())


if __name__ == "__main__":
    harness.main()
