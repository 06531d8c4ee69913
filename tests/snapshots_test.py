"""The runner of testdata refuses what it promises to, even while it refreshes."""

from tests import harness, testdata_test
from tests.snapshots.case_file import BadCase
from tests.snapshots.excerpt import without_numbering
from tests.snapshots.page import Page

FOLDS = "--- main.dawn\nconst N: Int = 2 * 3\n"
STAYS = "--- main.dawn\nfn n() -> Int = 2 * 3\n"
FAILS = '--- main.dawn\nconst N: Int = panic("no")\n'
PAGE = "`main.dawn`:\n\n```dawn\nconst N: Int = 2 * 3\n```\n\n"


class Runner(harness.FolderTest):
    def check(self, path, updates):
        runner = testdata_test.Testdata()
        runner.updates = updates
        runner.check_case("fold", path)

    def test_a_stale_snapshot_fails_until_it_is_refreshed(self):
        path = self.write("a.case", FOLDS + "--- after\nconstant 7\n")
        with self.assertRaisesRegex(AssertionError, "dev snapshots"):
            self.check(path, updates=False)
        self.check(path, updates=True)
        self.assertIn("constant 6", path.read_text())
        self.check(path, updates=False)

    def test_what_a_refresh_cannot_bless(self):
        for name, text, complaint in [
            ("a", FAILS, "only a `fail_` case may fail"),
            ("fail_a", "says: no\n" + FOLDS, "must be refused"),
            ("fail_a", FAILS, "needs a `says:`"),
            ("fail_a", "says: fuel\n" + FAILS, "needs a `says:`"),
            ("fail_a", "says: x\n--- main.dawn\nconst N: Int = x\n", "`check` fails first"),
            ("a", STAYS, "the pass changes it"),
            ("unchanged_a", FOLDS, "leaves it as it is"),
            ("unchanged_a", "show: main.m\n" + STAYS, "names something"),
            ("a", "adds: constant 7\n" + FOLDS, "adds: constant 7"),
            ("a", "removes: return\n" + FOLDS, "removes: return"),
            ("a", "removes: call\n" + FOLDS, "removes: call"),
            ("a", "keeps: int_multiply\n" + FOLDS, "keeps: int_multiply"),
            ("a", "add: constant 6\n" + FOLDS, "sets none of"),
            ("a", "with: own\n" + FOLDS, "takes a pass before"),
            ("a", FOLDS + "--- aftr\n", "neither a file nor a snapshot"),
        ]:
            with self.subTest(complaint):
                path = self.write(f"{name}.case", text)
                with self.assertRaisesRegex(BadCase, complaint):
                    self.check(path, updates=True)
                self.assertEqual(path.read_text(), text)

    def test_numbering_alone_is_no_change(self):
        text = without_numbering("%a.1 = f(%0, %2) -> b1\n")
        self.assertEqual(text, without_numbering("%7 = f(%3, %b.4) -> b2\n"))
        self.assertNotEqual(text, without_numbering("%7 = f(%3, %3) -> b2\n"))

    def test_a_stale_page_fails_until_it_is_refreshed(self):
        path = self.write("a.md", PAGE + "<!-- after: fold -->\n```text\nconstant 7\n```\n")
        with self.assertRaisesRegex(AssertionError, "dev snapshots"):
            Page(path).check(self, updates=False)
        Page(path).check(self, updates=True)
        self.assertIn("constant 6", path.read_text())

    def test_a_page_has_no_unchecked_listing(self):
        path = self.write("a.md", PAGE + "```text\nconstant 7\n```\n")
        with self.assertRaisesRegex(BadCase, "nothing checks this block"):
            Page(path).check(self, updates=True)


if __name__ == "__main__":
    harness.main()
