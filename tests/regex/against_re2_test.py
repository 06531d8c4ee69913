"""The package accepts the patterns that RE2 accepts, and finds the same groups."""

import functools
import itertools
import os
import re
import sys
from pathlib import Path

from tests import harness
from tests.harness import DAWN, DAWNC, JAVA, PREFIX, ROOT
from tests.regex import cases

HERE = ROOT / "tests/regex"
PATTERNS = int(os.environ.get("PATTERNS", "1000"))
SEED = int(os.environ.get("SEED", "1"))
UNICODE = Path("/usr/share/unicode")


@functools.cache
def built(name):
    """The command that runs the oracle, or the package on one backend."""
    folder = harness.new_folder()
    build, command = {
        "re2": (["g++", HERE / "oracle.cc", "-lre2"], []),
        "native": ([DAWNC, "build", "--quick", HERE / "matcher"], []),
        "jvm": ([DAWN, "build", HERE / "matcher"], [*JAVA, "-jar"]),
    }[name]
    result = harness.run(*build, "-o", folder / name, cwd=folder)
    assert result.status == 0, result.err
    return [*command, folder / name]


def unicode_rows(name):
    """The first and the last code point of each row of a file, and its value."""
    rows = re.findall(r"^(\w+)(?:\.\.(\w+))? *; (\S+)", (UNICODE / name).read_text(), re.M)
    return [(int(first, 16), int(last or first, 16), value) for first, last, value in rows]


def old_characters():
    """Those that every RE2 in use knows: the ends of each run of one script and category."""
    old = {
        code
        for first, last, age in unicode_rows("DerivedAge.txt")
        if float(age) <= 14
        for code in range(first, last + 1)
    }
    ends = {code for first, last, _ in unicode_rows("Scripts.txt") for code in (first, last)}
    return "".join(map(chr, sorted(ends & old)))


class AgainstRe2(harness.FolderTest):
    def answers(self, name, requests):
        lines = "".join(f"{kind}{text.encode().hex()}\n" for kind, text, _ in requests)
        result = self.run_here(*built(name), stdin=lines.encode())
        self.assertEqual((result.status, result.err), (0, ""))
        return result.out.splitlines()

    def compare(self, backend, searches):
        """Gives RE2's answers."""
        requests = []
        for pattern, texts in searches:
            requests += [("P", pattern, pattern), *(("T", text, pattern) for text in texts)]
        expected = self.answers("re2", requests)
        differences = [
            f"{pattern!r} on {text[:80]!r}: {ours[:200]!r}, but RE2 gives {theirs[:200]!r}"
            for (_, text, pattern), ours, theirs in zip(
                requests, self.answers(backend, requests), expected, strict=True
            )
            if ours != theirs
        ]
        self.assertFalse(len(differences), "\n" + "\n".join(sorted(differences, key=len)[:20]))
        return expected

    def check_generated(self, backend):
        answers = self.compare(backend, cases.generated(SEED, PATTERNS))
        for kind in ["true", "false"]:
            self.assertGreater(sum(answer.startswith(kind) for answer in answers), PATTERNS)

    def check_scrambled(self, backend):
        refused = self.compare(backend, cases.scrambled(SEED, 2 * PATTERNS)).count("refused")
        self.assertTrue(PATTERNS / 2 < refused < 3 * PATTERNS / 2, refused)

    def check_long_matches(self, backend):
        self.compare(backend, cases.long_matches(SEED))

    def test_named_classes(self):
        scripts = {name for _, _, name in unicode_rows("Scripts.txt")} - {"Kawi", "Nag_Mundari"}
        categories = {name for _, _, name in unicode_rows("extracted/DerivedGeneralCategory.txt")}
        names = sorted(scripts | categories | {name[0] for name in categories})
        posix = (
            "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit"
        )
        of_ascii = [f"[[:{name}:]]" for name in posix.split()] + [rf"\{one}" for one in "dDsSwW"]
        characters = [old_characters()]
        self.compare("native", [(rf"\p{{{name}}}+", characters) for name in names])
        self.compare("native", [(one, ["".join(map(chr, range(256)))]) for one in of_ascii])

    def test_case_folding(self):
        rows = re.findall(r"^(\w+); [CS]; (\w+);", (UNICODE / "CaseFolding.txt").read_text(), re.M)
        cased = "".join(sorted({chr(int(code, 16)) for row in rows for code in row}))
        batches = [cased[start::41] for start in range(41)]
        self.compare("native", [(f"(?i)[{batch}]", [cased]) for batch in batches])

    def test_the_tables_are_what_the_generator_writes(self):
        committed = PREFIX / "share/dawn/packages/regex/src/internal/unicode_tables.dawn"
        written = self.run_here(sys.executable, "-B", ROOT / "build/regex_tables.py")
        self.assert_prints(written, committed.read_text())


for way, kind in itertools.product(["native", "jvm"], ["generated", "scrambled", "long_matches"]):
    harness.add_test(AgainstRe2, f"{kind}_{way}", getattr(AgainstRe2, f"check_{kind}"), way)

if __name__ == "__main__":
    harness.main()
