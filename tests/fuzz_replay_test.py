"""Feeds each harness of fuzz/inputs a few of its seeds, and every input that once broke it."""

import itertools
import sys

from tests import harness

FUZZ = harness.ROOT / "fuzz/inputs"
sys.path.append(str(FUZZ))

import campaign  # noqa: E402
import seeds  # noqa: E402


class Replay(harness.FolderTest):
    def check_harness(self, name):
        make_seeds, _ = seeds.HARNESSES[name]
        sample = itertools.islice(make_seeds(harness.PREFIX), 12)
        paths = [self.write(f"seed{i}", seed) for i, seed in enumerate(sample)]
        self.assertEqual(len(paths), 12)
        paths += sorted(campaign.FOUND.glob(f"{name}/*"))
        program = campaign.install(name, FUZZ, harness.PREFIX, self.folder)
        result = self.run_here("prlimit", "--cpu=60", program, *paths)
        self.assertEqual(result.status, 0, result.err)
        self.assertEqual(result.err.count("Running: "), len(paths))


for name in seeds.HARNESSES:
    harness.add_test(Replay, name, Replay.check_harness, name)

if __name__ == "__main__":
    harness.main()
