"""Checks the testdata and README of passes. docs/internals/testdata.md has the format.

usage: testdata_test.py [--update] [PASS...] [-k PATTERN]
"""

import sys
import unittest

from tests import harness
from tests.harness import ROOT
from tests.snapshots.case_file import PRINTS, SNAPSHOTS, CaseFile
from tests.snapshots.page import Page
from tests.snapshots.trial import Trial


class Testdata(unittest.TestCase):
    maxDiff = None
    updates = False

    def check_has_cases(self, paths):
        self.assertTrue(paths, "every pass needs a `.case` file in its testdata/")
        self.assertEqual([path.name for path in paths if path.suffix != ".case"], [])

    def check_case(self, name, path):
        case = CaseFile.read(path)
        trial = Trial(name, case.files, case.settings)
        snapshots = {"before": trial.before()} if "before" in case.sections else {}
        if case.must_fail:
            snapshots["error"] = trial.refusal()
        else:
            after = trial.after(must_change=not case.must_not_change)
            # Core that stays as it is needs no second copy.
            if not (case.must_not_change and "input.core" in case.files):
                snapshots["after"] = after
        if PRINTS in case.sections:
            self.assertEqual(trial.prints(), case.sections[PRINTS])
        if self.updates:
            kept = {key: text for key, text in case.sections.items() if key not in SNAPSHOTS}
            case.sections = kept | snapshots
            case.write()
        for key in SNAPSHOTS:
            self.assertEqual(
                case.sections.get(key, ""), snapshots.get(key, ""), "see `./dev snapshots`"
            )

    def check_readme(self, name):
        page = Page(ROOT / "passes" / name / "README.md")
        self.assertTrue(page.path.exists(), "every pass needs a README.md")
        page.check(self, self.updates)
        self.assertEqual(page.passes, {name}, "the README must show what the pass writes")


def add_tests_of(name):
    paths = sorted((ROOT / "passes" / name / "testdata").glob("*"))
    harness.add_test(Testdata, f"{name}_has_cases", Testdata.check_has_cases, paths)
    harness.add_test(Testdata, f"{name}_readme", Testdata.check_readme, name)
    for path in paths:
        harness.add_test(Testdata, f"{name}_{path.stem}", Testdata.check_case, name, path)


if __name__ == "__main__":
    every_pass = sorted(path.name for path in (ROOT / "passes").iterdir() if path.name != "lib")
    Testdata.updates = "--update" in sys.argv
    named = [word for word in sys.argv if word in every_pass]
    sys.argv = [word for word in sys.argv if word not in ("--update", *named)]
    for found in named or every_pass:
        add_tests_of(found)
    harness.main()
