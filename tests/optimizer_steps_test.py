"""The optimiser's steps from outside: their flags, and that each has cases of its own."""

from tests import harness
from tests.harness import DAWN_IR, PREFIX, ROOT, joined
from tests.snapshots.case_file import CaseFile, Settings
from tests.snapshots.trial import Trial

OPTIMIZE = PREFIX / "libexec/dawn/optimize"
STEPS = [
    line.split()[0] for line in harness.run(OPTIMIZE, "--list-steps", cwd=PREFIX).out.splitlines()
]
PROGRAM = """use std/list

type Stack = { items: List[Int], depth: Int }

fn pushed(stack: Stack, n: Int) -> Stack =
  if n == 0 { stack } else { pushed(Stack { items: stack.items ++ [n], depth: stack.depth + 1 }, n - 1) }

fn grown(xs: List[Int]) -> (List[Int], Int) = (xs ++ [1], len(xs))

pub fn main() -> Unit !io = {
  var rows = [[1], [2]]
  for i in list.map([0, 1, 0], n => n + len(args())) {
    rows = list.set(rows, i, rows[i] ++ [i])
  }
  var total = 0
  for n in pushed(Stack { items: [], depth: 0 }, 4).items {
    total = total + n
  }
  println("${rows} ${total} ${grown(rows[1])}")
}
"""
PRINTS = "[[1, 0, 0], [2, 1]] 10 ([2, 1, 1], 2)\n"


class Cases(harness.FolderTest):
    def check_step(self, step, must_change):
        """No snapshot takes part, so a refresh cannot bless a step that stops firing."""
        cases = [
            case
            for case in map(CaseFile.read, (ROOT / "passes/optimize/testdata").glob("*.case"))
            if case.settings.words("flags") == ["--steps", step]
            and case.must_not_change != must_change
        ]
        kind = "a case" if must_change else "an `unchanged_` case"
        self.assertTrue(cases, f"passes/optimize/testdata needs {kind} with `--steps {step}`")
        for case in cases:
            shown = " ".join(case.settings.all("show"))
            # With the step skipped nothing may change, or the case proves nothing of the step.
            for flag, changes in [("--verify-steps", must_change), (f"--skip {step}", False)]:
                settings = Settings([f"flags: --steps {step} {flag}", f"show: {shown}"])
                Trial("optimize", case.files, settings).after(changes)


for name in STEPS:
    harness.add_test(Cases, f"{name}_fires", Cases.check_step, name, True)
    harness.add_test(Cases, f"{name}_holds_back", Cases.check_step, name, False)


class Growth(harness.FolderTest):
    def test_a_lazy_structure_is_followed_only_so_far(self):
        """Each branch is a closed call that gives a new constant with code in it."""
        self.write(
            "a.dawn",
            """type Tree = Node(depth: Int, below: List[fn() -> Tree])

fn tree(depth: Int) -> Tree = Node(depth, [() => tree(depth + 1), () => tree(depth + 2)])

fn leaves(node: Tree, limit: Int) -> Int =
  match node {
    Node(depth, _) if depth >= limit -> 1
    Node(_, below) -> leaves(below[0](), limit) + leaves(below[1](), limit)
  }

pub fn main() -> Unit !io = println("${leaves(tree(0), 12 + len(args()))}")
""",
        )
        stream = self.dawnc("build", "--stop-after", "optimize", "-o", "-", "a.dawn").stdout
        self.assert_prints(self.run_here(DAWN_IR, "run", "-", stdin=stream), "377\n")
        text = self.run_here(DAWN_IR, "print", "-", stdin=stream).out
        self.assertIn(text.count("\nfn a.leaves$clone"), range(1, 40))


class CommonCallees(harness.FolderTest):
    """Each function fills a map. A copy of `map.insert` shows as a digest of its key."""

    STORE = 'm = map.insert(m, "${k}", @)'

    def count_copies(self, count, statement):
        function = (
            "fn f@(n: Int) -> Int = {\nvar m: Map[String, Int] = map.empty()\n"
            f"for k in 0..n {{ {statement} }}\nlen(m) }}"
        )
        self.write(
            "a.dawn",
            "use std/map\n"
            "fn put(m: Map[String, Int], k: Int) -> Map[String, Int] = map.insert(m, show(k), k)\n"
            + joined("\n", function, count)
            + "\npub fn main() -> Unit !io = {\nlet n = 20 + len(args())\n"
            + f'print("${{{joined(" + ", "f@(n)", count)}}}") }}\n',
        )
        stream = self.dawnc("build", "--stop-after", "own", "-o", "-", "a.dawn").stdout
        self.assert_prints(self.run_here(DAWN_IR, "run", "-", stdin=stream), str(20 * count))
        return self.run_here(DAWN_IR, "print", "-", stdin=stream).out.count("string_digest")

    def test_a_few_calls_are_inlined(self):
        self.assertEqual(self.count_copies(4, self.STORE), 4)

    def test_many_calls_share_one_body(self):
        self.assertEqual(self.count_copies(100, self.STORE), 1)

    def test_calls_through_a_helper_are_counted_too(self):
        self.assertEqual(
            self.count_copies(200, "m = put(m, k)"), self.count_copies(100, "m = put(m, k)")
        )

    def test_a_loop_in_a_loop_still_gets_its_copy(self):
        self.assertEqual(self.count_copies(40, f"for _ in 18..n {{ {self.STORE} }}"), 40)


class Flags(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("a.dawn", PROGRAM)
        self.input = self.dawnc("build", "--stop-after", "loops", "-o", "-", "a.dawn").stdout

    def optimize(self, *flags):
        return self.run_here(OPTIMIZE, *flags, stdin=self.input)

    def logged(self, *flags):
        """The output, and the fields of each line of the log."""
        result = self.optimize("--step-log", "log", *flags)
        self.assertEqual((result.status, result.err), (0, ""))
        lines = (self.folder / "log").read_text().splitlines()
        return result.stdout, [line.split("\t") for line in lines]

    def assert_runs(self, stream):
        self.assert_prints(self.run_here(DAWN_IR, "run", "-", stdin=stream), PRINTS)

    def test_watching_changes_nothing(self):
        output, runs = self.logged("--verify-steps")
        self.assertTrue(output == self.optimize().stdout)
        self.assertEqual([run[0] for run in runs], [str(i + 1) for i in range(len(runs))])
        self.assertEqual({run[1] for run in runs}, set(STEPS))
        self.assertEqual({run[3] for run in runs}, {"changed", "unchanged"})

    def test_each_step_runs_alone_and_can_be_skipped(self):
        for step in STEPS:
            for flag, wanted in [("--steps", {step}), ("--skip", set(STEPS) - {step})]:
                with self.subTest(flag=flag, step=step):
                    output, runs = self.logged("--verify-steps", flag, step)
                    self.assertEqual({run[1] for run in runs}, wanted)
                    self.assert_runs(output)

    def test_a_limit_keeps_the_first_runs(self):
        whole, all_runs = self.logged()
        for limit in range(0, len(all_runs), len(all_runs) // 15):
            output, runs = self.logged(f"--step-limit={limit}")
            self.assertEqual(runs, all_runs[:limit])
            self.assert_runs(output)
        self.assertTrue(whole == self.optimize(f"--step-limit={len(all_runs)}").stdout)

    def test_a_dump_shows_what_a_step_changed(self):
        _, runs = self.logged()
        changes = [run for run in runs if run[1:] == ["vacate-elements", "a.main", "changed"]]
        dump = self.optimize("--dump-step", "vacate-elements").err
        self.assertEqual((len(changes), dump.count("# after `vacate-elements`\n")), (1, 1))
        self.assertIn("fn a.main(", dump)
        self.assertIn("array_vacate", dump)

    def test_bad_values(self):
        for flags, message in [
            (["--steps", "inline,"], "`--steps` names ``, which is no step"),
            (["--dump-step", "sinks"], "`--dump-step` names `sinks`, which is no step"),
            (["--step-limit", "-1"], "takes a number from 0 up, not `-1`"),
            (["--step-log", "no/log"], "cannot write no/log: No such file"),
            (["--step-log", "/dev/full"], "cannot write the log of steps"),
        ]:
            result = self.optimize(*flags)
            self.assertEqual(result.status, 2, flags)
            self.assertIn(message, result.err)


if __name__ == "__main__":
    harness.main()
