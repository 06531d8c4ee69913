"""Feeds each harness of fuzz/inputs a few of its seeds, and every input that once broke it."""

import itertools
import sys

from tests import harness

FUZZ = harness.ROOT / "fuzz/inputs"
sys.path.append(str(FUZZ))

import campaign  # noqa: E402
import seeds  # noqa: E402


class Replay(harness.FolderTest):
    def inputs(self, name, most_seeds):
        make_seeds, _ = seeds.HARNESSES[name]
        sample = itertools.islice(make_seeds(harness.PREFIX), most_seeds)
        paths = [self.write(f"seed{i}", seed) for i, seed in enumerate(sample)]
        self.assertGreaterEqual(len(paths), 12)
        return paths + sorted(campaign.FOUND.glob(f"{name}/*"))

    def check_package(self, name):
        paths = self.inputs(name, 500)
        result = self.dawnc("run", campaign.IN_DAWN[name], "--", *paths)
        self.assertEqual((result.status, result.err), (0, ""))
        self.assertEqual(len(result.out.split()), len(paths))
        self.assertGreater(result.out.split().count("accepted"), 5)

    def check_harness(self, name):
        paths = self.inputs(name, 12)
        program = campaign.install(name, FUZZ, harness.PREFIX, self.folder)
        result = self.run_here("prlimit", "--cpu=60", program, *paths)
        self.assertEqual(result.status, 0, result.err)
        self.assertEqual(result.err.count("Running: "), len(paths))


for name in seeds.HARNESSES:
    check = Replay.check_package if name in campaign.IN_DAWN else Replay.check_harness
    harness.add_test(Replay, name, check, name)

if __name__ == "__main__":
    harness.main()
