"""Each line marked `# error` gets one error, no other line gets any, and the text is the snapshot.

With `--update` it rewrites the snapshots. The marks are still checked, so an
update cannot bless a new or a lost error.
"""

import re
import sys
from pathlib import Path

from tests import harness
from tests.harness import PREFIX, ROOT, Case

CASES = Case.all_under(ROOT / "corpora/refused")


def marked_lines(target):
    files = (
        sorted([*target.rglob("*.dawn"), *target.rglob("*.toml")]) if target.is_dir() else [target]
    )
    return [
        (path.relative_to(target.parent), number)
        for path in files
        for number, line in enumerate(path.read_bytes().split(b"\n"), 1)
        if line.rstrip().endswith(b"# error")
    ]


class Refused(harness.FolderTest):
    def check_case(self, case, updates):
        target = case.copy()
        # Only `link` can miss a `main`, and it looks only when nothing else is wrong.
        arguments = ["build", "--stop-after", "link", *case.flags(), target.name]
        drivers = case.directives.get("only", "dawnc dawn").split()
        results = [
            harness.run(PREFIX / "bin" / name, *arguments, cwd=target.parent) for name in drivers
        ]
        result = results[0]
        self.assertEqual(results[-1], result)
        self.assertEqual((result.status, result.out), (1, ""), result.err)
        places = re.findall(r"^ *--> (.+):(\d+):\d+$", result.err, re.M)
        reported = sorted((Path(path), int(line)) for path, line in places)
        self.assertEqual(reported, marked_lines(target), result.err)
        if updates:
            case.companion("expected").write_bytes(result.stderr)
        self.assertEqual(result.err, case.read("expected").decode(), "see `./dev snapshots`")

    def test_every_code_has_a_snapshot(self):
        registry = (ROOT / "passes/lib/diagnostics/error_codes.h").read_text()
        declared = {int(number) for number in re.findall(r"= (\d+),", registry)}
        snapshots = b"".join(case.read("expected") for case in CASES)
        shown = {int(number) for number in re.findall(rb"^error\[E(\d+)\]", snapshots, re.M)}
        # Only a build has these: wasm_test.py shows the first two, and tile_test.py the last.
        self.assertEqual(shown | {9, 11, 1001}, declared)


if __name__ == "__main__":
    is_update = "--update" in sys.argv
    sys.argv = [word for word in sys.argv if word != "--update"]
    for found in CASES:
        harness.add_test(Refused, f"case_{found.name}", Refused.check_case, found, is_update)
    harness.main()
