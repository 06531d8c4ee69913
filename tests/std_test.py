"""std's own tests, its generated tables, and the examples."""

import itertools
import sys

from tests import harness
from tests.harness import PREFIX, ROOT

MAVEN = {"DAWN_MAVEN_MIRROR": "/usr/share/maven-repo"}


class Std(harness.FolderTest):
    def test_stdlib(self):
        for drive, level in itertools.product([self.dawnc, self.dawn], ["-O0", "-O2"]):
            result = drive("test", level, "--stdlib")
            self.assertRegex(result.out, r"\n[1-9]\d+ passed, 0 failed\n$")
            self.assertEqual(result.status, 0)

    def test_unicode_tables_are_what_the_generator_writes(self):
        committed = (PREFIX / "share/dawn/std/internal/unicode_tables.dawn").read_text()
        self.assert_prints(
            self.run_here(sys.executable, ROOT / "build/unicode_tables.py"), committed
        )

    def test_number_modules_are_what_the_generator_writes(self):
        self.assert_prints(self.run_here(sys.executable, ROOT / "build/number_modules.py", "."), "")
        written = sorted(self.folder.rglob("*.dawn"))
        self.assertEqual(len(written), 8)
        for path in written:
            committed = PREFIX / "share/dawn/std" / path.relative_to(self.folder)
            self.assertEqual(path.read_text(), committed.read_text())

    def test_shipped_packages(self):
        for drive, name in itertools.product(
            [self.dawnc, self.dawn],
            sorted(path.name for path in (PREFIX / "share/dawn/packages").iterdir()),
        ):
            result = drive("test", "-O0", PREFIX / "share/dawn/packages" / name, env=MAVEN)
            self.assertRegex(result.out, r"\n[1-9]\d* passed, 0 failed\n$")

    def test_hello(self):
        self.assert_prints(self.dawnc("run", ROOT / "examples/hello.dawn"), "Hello, Dawn!\n")


if __name__ == "__main__":
    harness.main()
