"""The package csv reads what Python's csv writes and the reverse, from real files."""

import csv
import random

from tests import harness
from tests.harness import DAWN, DAWNC, ROOT

PROGRAM = ROOT / "tests/data/csv_copy.dawn"
PIECES = ["a", "word", "1,5", "é", "😀", '"', ",", ";", "\t", "\n", "\r\n", "\r", " ", "=", ""]
SAVED_AS = [
    ("utf-8", ",", "\n", csv.QUOTE_ALL),
    ("utf-8-sig", ";", "\r\n", csv.QUOTE_MINIMAL),
    ("utf-16", "\t", "\r\n", csv.QUOTE_MINIMAL),
]


class Csv(harness.FolderTest):
    def test_rows_survive_each_way_of_saving(self):
        pick = random.Random(1)
        rows = [["id", "left, or not", "right"]] + [
            [str(i), *("".join(pick.choices(PIECES, k=pick.randrange(6))) for _ in range(2))]
            for i in range(10_000)
        ]
        for encoding, delimiter, end, quoting in SAVED_AS:
            with (self.folder / "in.csv").open("w", encoding=encoding, newline="") as file:
                csv.writer(
                    file, delimiter=delimiter, lineterminator=end, quoting=quoting
                ).writerows(rows)
            for driver in [DAWNC, DAWN]:
                result = self.run_here(driver, "run", PROGRAM, "--", "in.csv", "out.csv")
                self.assert_prints(result, f"{len(rows)}\n")
                with (self.folder / "out.csv").open(encoding="utf-8", newline="") as file:
                    self.assertTrue(list(csv.reader(file, strict=True)) == rows, encoding)

    def test_errors_name_the_file(self):
        self.write("in.csv", 'a,b\n1,"2\n')
        for source, target, message in [
            ("in.csv", "out.csv", "in.csv:2:3: this quote is never closed\n"),
            ("none.csv", "other.csv", "none.csv: "),
            ("out.csv", "/dev/full", "/dev/full: "),
        ]:
            result = self.dawnc("run", PROGRAM, "--", source, target)
            self.assertEqual((result.out, result.err[: len(message)]), ("", message))
        self.assertEqual((self.folder / "out.csv").read_bytes(), b"a,b\r\n")

    def test_memory_is_flat(self):
        self.assertEqual(self.dawnc("build", "--quick", PROGRAM, "-o", "copy").status, 0)
        self.write("rows.csv", ("x" * 100 + ',"y\n",12\n') * 400_000)
        self.write("unclosed.csv", '"' + "x\n" * 20_000_000)
        for name, said in [("rows.csv", "400000\n"), ("unclosed.csv", "is not closed within")]:
            result = self.run_here("prlimit", f"--data={32 << 20}", "./copy", name, "/dev/null")
            self.assertIn(said, result.out + result.err)


if __name__ == "__main__":
    harness.main()
