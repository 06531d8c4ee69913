"""A Markdown page whose blocks of IR are made by the passes. docs/internals/testdata.md has the marks."""

import re

from tests.snapshots.case_file import BadCase, CaseFile, Settings
from tests.snapshots.trial import Trial

_BLOCK = re.compile(
    r"^(?:<!-- (?P<mark>[^\n]*) -->\n|`(?P<path>\S+)`:\n\n|(?=```))"
    r"(?:```(?P<language>\w*)\n(?P<text>.*?)^```\n)?",
    re.M | re.S,
)


def _patched(text, diff):
    for old, new in re.findall(r"((?:^-.*\n)+)((?:^\+.*\n)*)", diff, re.M):
        old, new = (re.sub(r"(?m)^.", "", lines) for lines in (old, new))
        if text.count(old) != 1:
            raise BadCase(f"the program must have these lines once:\n{old}")
        text = text.replace(old, new)
    return text


def _listing(text, settings):
    """A function's declared facts would distract from its code, so a page must ask for them."""
    return (
        text if settings.all("facts") else re.sub(r"(?m)^  (from|is|instantiates) .*\n", "", text)
    )


class Page:
    def __init__(self, path):
        self.path = path
        # The passes whose output the page shows, or says to be their input.
        self.passes = set()
        self._files = {}
        self._variants = {}

    def check(self, test, updates):
        """Makes each marked block anew, and has `test` compare."""
        text = _BLOCK.sub(self._block, self.path.read_text())
        if updates:
            self.path.write_text(text)
        test.assertEqual(self.path.read_text(), text, "see `./dev snapshots`")

    def _block(self, block):
        if block["path"] and block["text"]:
            self._files[block["path"]] = block["text"]
        elif block["mark"]:
            text = self._marked(block["mark"], block["text"])
            if text is not None:
                if block["text"] is None or not text:
                    raise BadCase(f"`{block['mark']}` needs a block, and something to put in it")
                return f"<!-- {block['mark']} -->\n```{block['language']}\n{text}```\n"
        elif block["language"] not in ("sh", None):
            raise BadCase(f"nothing checks this block of {self.path.name}:\n{block['text']}")
        return block[0]

    def _marked(self, mark, written):
        """What belongs in the block, or None if the mark only states something."""
        head, *lines = mark.split("; ")
        part, _, subject = head.partition(": ")
        if part == "variant":
            self._variants[subject] = written
            return None
        settings = Settings(lines)
        trial = self._trial(subject, settings)
        if part in trial.files:
            return trial.files[part]
        if part == "before":
            return _listing(trial.before(), settings)
        self.passes.add(trial.name)
        if part == "error":
            return trial.refusal()
        if part == "prints":
            return trial.prints()
        if part not in ("after", "unchanged"):
            raise BadCase(f"`{mark}` names no part of a case")
        after = trial.after(must_change=part == "after")
        return _listing(after, settings) if part == "after" else None

    def _trial(self, subject, settings):
        if subject.endswith(".case"):
            case = CaseFile.read(self.path.parent / "testdata" / subject)
            return Trial(self.path.parent.name, case.files, case.settings.showing(settings))
        files = dict(self._files)
        for variant in settings.words("variant"):
            files["src/main.dawn"] = _patched(files["src/main.dawn"], self._variants[variant])
        return Trial(subject, files, settings)
