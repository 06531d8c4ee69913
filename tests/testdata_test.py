"""Checks passes/NAME/testdata. docs/internals/testdata.md has the format and the rules.

usage: testdata_test.py [--update] [PASS...] [-k PATTERN]
"""

import sys
import unittest

from tests import harness
from tests.harness import ROOT
from tests.snapshots.case_file import PRINTS, SNAPSHOTS, CaseFile
from tests.snapshots.excerpt import excerpt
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
        snapshots = (self.refusal if case.must_fail else self.rewrite)(case, trial)
        if self.updates:
            kept = {key: text for key, text in case.sections.items() if key not in SNAPSHOTS}
            case.sections = kept | snapshots
            case.write()
        for key in SNAPSHOTS:
            self.assertEqual(
                case.sections.get(key, ""), snapshots.get(key, ""), "see `./dev snapshots`"
            )

    def refusal(self, case, trial):
        self.assertIn(trial.result.status, (1, 2), "a `fail_` case must be refused")
        errors = trial.errors()
        self.assertTrue(case.settings.all("says"), f"add a `says:` for\n{errors}")
        for text in case.settings.all("says"):
            self.assertIn(text, errors)
        return {"error": errors}

    def rewrite(self, case, trial):
        if trial.result.status != 0:
            self.fail(f"only a `fail_` case may fail:\n{trial.errors()}")
        settings = case.settings
        before = self.text_of(trial, trial.before, settings) if trial.before else ""
        after = self.text_of(trial, trial.result.stdout, settings)
        self.assertTrue(after, "`show:` names nothing")
        self.check_claims(case, before, after)
        if PRINTS in case.sections:
            ran = trial.tool("run", "-", stream=trial.result.stdout)
            self.assertEqual(ran.out + ran.err, case.sections[PRINTS])
        snapshots = {"before": before} if "before" in case.sections else {}
        # Core that stays as it is needs no second copy.
        if not (case.must_not_change and "input.core" in case.files):
            snapshots["after"] = after
        return snapshots

    def check_claims(self, case, before, after):
        """These hold against the pass's input, so no refresh can bless their failure."""
        if case.must_not_change:
            self.assertEqual(before, after, "an `unchanged_` case must not change")
        else:
            self.assertNotEqual(before, after, "only an `unchanged_` case may stay as it is")
        for text in case.settings.all("adds"):
            self.assertGreater(after.count(text), before.count(text), f"adds: {text}\n{after}")
        for text in case.settings.all("removes"):
            self.assertTrue(text in before and text not in after, f"removes: {text}\n{after}")
        for text in case.settings.all("keeps"):
            self.assertTrue(text in before and text in after, f"keeps: {text}\n{after}")

    def text_of(self, trial, stream, settings):
        printed = trial.tool("print", "-", stream=stream)
        self.assertEqual((printed.status, printed.err), (0, ""))
        return excerpt(printed.out, settings)


def add_tests_of(name):
    paths = sorted((ROOT / "passes" / name / "testdata").glob("*"))
    harness.add_test(Testdata, f"{name}_has_cases", Testdata.check_has_cases, paths)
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
