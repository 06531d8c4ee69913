"""The rows of ir-schema/std_table.inc, against the declarations that they name."""

import shutil

from tests import harness
from tests.harness import PREFIX, STD

CHECK_TABLE = PREFIX.parent / "passes/lib/typed/check_std_table"
SHARE = PREFIX / "share/dawn"


class StdTable(harness.FolderTest):
    def check_rows(self, package, load_flags, check_flags=(), statuses=(0,)):
        stream = b""
        for name, flags in [("load", load_flags), ("parse", []), ("check", check_flags)]:
            step = harness.run(
                PREFIX / "libexec/dawn" / name, *flags, cwd=self.folder, stdin=stream
            )
            self.assertIn(step.status, statuses, step.err)
            stream = step.stdout
        return harness.run(CHECK_TABLE, package, self.write("checked.ir", stream), cwd=self.folder)

    def refusal(self, module, old, new):
        """What std's build says once `old` has become `new`."""
        shutil.copytree(SHARE / "std", self.folder / "std", copy_function=shutil.copyfile)
        text = (SHARE / "std" / module).read_text()
        self.assertIn(old, text)
        self.write("std/" + module, text.replace(old, new))
        # The change may also give later modules errors.
        result = self.check_rows("std", ["--std", "std"], statuses=(0, 1))
        self.assertEqual(result.status, 1)
        return [line for line in result.err.splitlines() if line.startswith("error: ")]

    def test_std_as_it_is(self):
        result = self.check_rows("std", ["--std", SHARE / "std"])
        self.assertEqual((result.status, result.err), (0, ""))

    def test_tileir_as_it_is(self):
        self.write(
            "dawn.toml", 'schema = 1\nname = "app"\n[deps]\ntileir = { shipped = "tileir" }\n'
        )
        self.write("src/main.dawn", harness.HELLO)
        flags = ["--shipped", SHARE / "packages", "--also", "tileir:emit", "."]
        result = self.check_rows("tileir", flags, ["--dep", STD])
        self.assertEqual((result.status, result.err), (0, ""))

    def test_a_changed_signature(self):
        self.assertEqual(
            self.refusal(
                "internal/testing.dawn", "failed: Int) -> Unit", "failed: Int, more: Int) -> Unit"
            ),
            [
                "error: the compiler uses `std:internal/testing.finish` as `fn(Int, Int) -> Unit !io`, "
                "but it is `fn(Int, Int, Int) -> Unit !io`"
            ],
        )

    def test_a_renamed_function(self):
        [error] = self.refusal("internal/vector.dawn", "converted_array", "mapped_array")
        self.assertRegex(error, r"`std:internal/vector.converted_array` .* is not declared$")

    def test_a_moved_constructor(self):
        [error] = self.refusal(
            "internal/control.dawn", "  | NoFrames\n", "  | NoFrames\n  | Spare\n"
        )
        self.assertRegex(error, r"Frames.Frame` .* at position 1, but .* at position 2$")

    def test_swapped_associated_types(self):
        errors = self.refusal(
            "internal/core.dawn", "type Cur\n  type Item", "type Item\n  type Cur"
        )
        self.assertIn("`trait { type Item, type Cur }`", errors[0])


if __name__ == "__main__":
    harness.main()
