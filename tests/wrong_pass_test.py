"""What `dawn-ir bisect` says of a toolchain in which one of its own passes is wrong."""

import shutil

from tests import harness
from tests.harness import DAWN_IR, PREFIX

PROGRAM = """fn double(n: Int) -> Int = n * 2
pub fn main() -> Unit !io = println("${double(len(args()) + 21)}")
"""


def edit(expression):
    return f"'{DAWN_IR}' print - | sed -E '{expression}' | '{DAWN_IR}' parse -"


SPOIL = edit("s/int_multiply/int_add/")


class WrongPass(harness.FolderTest):
    def blame(self, name, script, blamed=None):
        """The script takes the pass's place, and has the true one in `$real`."""
        prefix = shutil.copytree(PREFIX, self.folder / "toolchain")
        (prefix / "libexec/dawn").chmod(0o755)
        (prefix / "libexec/dawn" / name).unlink()
        real = PREFIX / "libexec/dawn" / name
        self.write_tool(prefix / "libexec/dawn" / name, f"real='{real}'\n{script}")
        self.write("a.dawn", PROGRAM)
        result = self.run_here(prefix / "bin/dawn-ir", "bisect", "a.dawn")
        self.assertEqual(result.status, 1, result.err)
        self.assertIn(f"the first wrong pass is `{blamed or name}`", result.out)
        return result.out


class Optimize(WrongPass):
    def once_main_is_inlined_into(self, command):
        return self.blame(
            "optimize",
            'cat >input; "$real" "$@" --step-log seen <input >/dev/null\n'
            '"$real" "$@" <input >output\n'
            f"if grep -q inline.a.main.changed seen; then <output {command}; else cat output; fi",
        )

    def test_a_step_that_changes_the_output(self):
        self.assertIn("wrong step is `inline`, in a.main: ", self.once_main_is_inlined_into(SPOIL))

    def test_a_step_after_which_the_pass_fails(self):
        self.assertIn(
            "wrong step is `inline`, in a.main: ", self.once_main_is_inlined_into("false")
        )

    def test_a_fault_that_is_in_no_step(self):
        self.assertNotIn("wrong step", self.blame("optimize", f'"$real" "$@" | {SPOIL}'))


class Own(WrongPass):
    def test_a_fault_that_the_verifier_sees(self):
        twice = edit(r"s/^  drop .*/&\n&/")
        self.assertIn("is a double drop of %", self.blame("own", f'"$real" | {twice}'))

    def test_a_fault_that_only_a_run_shows(self):
        # It gives up a new string's one count, as if an array held the string.
        lend = edit(
            r"s/^  %([^:]*): ref = (primitive int_to_string.*)/"
            r"  %new\1: ref = \2\n"
            r"  %array\1: ref = constant [int: 0]\n"
            r"  %\1: ref = primitive array_lend <ref>(%array\1, %new\1)\n"
            r"  dup (%\1)/"
        )
        blamed = self.blame("own", f'"$real" | {lend}')
        self.assertRegex(blamed, r"the evaluator stops: use after free of %\d+: `dup` in a.main")


class Represent(WrongPass):
    def test_it_is_judged_with_the_emitter(self):
        blamed = self.blame("represent", f'"$real" | {SPOIL}', blamed="emit-c")
        self.assertIn("the fault may also lie in `represent`", blamed)


if __name__ == "__main__":
    harness.main()
