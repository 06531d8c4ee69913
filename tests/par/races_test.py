"""The parallel programs have no race, use after free or leak, with more threads than cores."""

from tests import harness
from tests.harness import DAWN, DAWNC, ROOT, SANITIZING_CC, Case

STRESS = ROOT / "tests/par/stress.dawn"
# ThreadSanitizer has fixed addresses, which the kernel's random ones may be in the way of.
FIXED_ADDRESSES = ["setarch", "-R"]
WATCHING_THREADS = {"CC": "cc -fsanitize=thread", "DAWN_CORES": 4}


class Races(harness.FolderTest):
    def run_watched(self, target, *flags):
        command = [*FIXED_ADDRESSES, DAWNC, "run", "-O1", *flags, target]
        return self.run_here(*command, env=WATCHING_THREADS)

    def check_program(self, case):
        result = self.run_watched(case.copy(), *case.flags())
        self.assertEqual(result.err, case.read("stderr").decode())
        self.assertEqual(result.out, case.read("expected").decode())
        self.assertEqual(result.status, int(case.directives.get("exit", 0)))

    def test_stress(self):
        self.assert_prints(self.run_watched(STRESS), "60 360 310\n")
        for driver, env in [(DAWNC, {"CC": SANITIZING_CC}), (DAWN, {})]:
            result = self.run_here(driver, "run", "-O1", STRESS, env={**env, "DAWN_CORES": 4})
            self.assert_prints(result, "60 360 310\n")

    def test_a_race_would_be_seen(self):
        self.assertEqual(self.dawnc("emitc", STRESS, "-o", "stress.c").status, 0)
        text = (self.folder / "stress.c").read_text()
        marking = "if (!dawn_mark(task))"
        self.assertIn(marking, text)
        self.write("unmarked.c", text.replace(marking, "if (0)"))
        built = self.run_here("cc", "-fsanitize=thread", "unmarked.c", "-lm", "-pthread")
        self.assertEqual(built.status, 0, built.err)
        env = {"DAWN_CORES": 4, "TSAN_OPTIONS": "halt_on_error=1"}
        self.assertIn("ThreadSanitizer", self.run_here(*FIXED_ADDRESSES, "./a.out", env=env).err)


for found in Case.all_under(ROOT / "corpora/language/parallel"):
    harness.add_test(Races, found.name, Races.check_program, found)

if __name__ == "__main__":
    harness.main()
