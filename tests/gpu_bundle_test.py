"""All that `./dev test gpu` packs for Hopper, under the stand-in driver."""

from tests import harness
from tests.gpu import bundle, on_host


class WholeBundle(harness.FolderTest):
    def test_every_candidate_is_packed_and_runs(self):
        names = ["library", "transformer", "timing"]
        checks = bundle.Bundle(self.folder / "checks", names, "small")
        checks.prepare(["sm_90"])
        checks.write_sources(self.folder / "sources", names)
        settings = on_host.build_driver(self.folder)
        settings |= on_host.build_twins(self.folder.glob("sources/*/*.cu"), self.folder / "twins")
        result = self.run_here(checks.folder / "run.sh", "sm_90", "small", env=settings)
        self.assertEqual((result.status, result.err), (0, ""), result.out)
        self.assertEqual(result.out.count("agree with the reference and the interpreter"), 24)


if __name__ == "__main__":
    harness.main()
