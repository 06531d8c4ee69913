"""The cache of modules: what an edit compiles again, and that the result is a clean build's."""

import os
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

from tests import harness
from tests.changing_project import Project
from tests.harness import PREFIX

BASE = """use std/loc

pub fn twice(n: Int) -> Int = n * 2
pub fn other(n: Int) -> Int = n + 100
pub fn third(n: Int) -> Int = n + 7
pub fn place() -> Int = loc.line(loc.here())
"""
SIZED = """pub type Box = { n: Int } derive Show
pub trait Sized[T] { fn size(it: T) -> Int }
impl Sized[Box] { fn size(it: Box) -> Int = it.n }
"""
MIDDLE = "use base\n\npub const SIX: Int = base.twice(3)\npub fn next() -> Int = base.other(1)\n"
MAIN = 'use middle\n\npub fn main() -> Unit !io = println("${middle.SIX} ${middle.next()}")\n'
CHECK = ["check"]
BUILD = ["build", "--stop-after=fold", "-o", "-"]
# A pass of the user's turns the cache off.
UNCACHED = ["--insert-after=load=cat"]
ALL = ["all"]


class ModuleCacheTest(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.env = {"XDG_CACHE_HOME": self.folder / "cache"}

    def journals(self):
        return sorted(self.folder.glob("cache/dawn/objects/*.modules"))

    def clean(self, command, target="app"):
        # That pass would also make a check lower everything, and so find other errors first.
        if "check" in command:
            return self.dawnc(*command, target, env={"XDG_CACHE_HOME": harness.new_folder()})
        return self.dawnc(*command, *UNCACHED, target)

    def assert_as_clean(self, command, target="app"):
        """Gives the result, and the modules of each run of the passes."""
        result = self.dawnc(*command, "--time-passes", target, env=self.env)
        waves, names = [], ALL
        for line in result.err.splitlines():
            if line.startswith("modules "):
                names = line.partition(": ")[2].split(", ")
            elif re.match(r"parse .* ms cpu", line):
                waves, names = [*waves, names], ALL
        result.stderr = re.sub(rb"(?m)^(modules .*|.* ms cpu .*)\n", b"", result.stderr)
        self.assertEqual(result, self.clean(command, target))
        return result, waves


class Edits(ModuleCacheTest):
    def setUp(self):
        super().setUp()
        for name, text in [("base", BASE), ("middle", MIDDLE), ("main", MAIN)]:
            self.write(f"app/src/{name}.dawn", text)
        self.write("app/src/apart.dawn", "pub fn alone() -> Int = 1\n")
        self.assert_compiles([ALL])

    def edit(self, module, old, new):
        path = self.folder / f"app/src/{module}.dawn"
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def assert_compiles(self, waves, error="", commands=(CHECK, BUILD)):
        for command in commands:
            result, found = self.assert_as_clean(command)
            self.assertEqual((found, result.status), (waves, 1 if error else 0), result.err)
            self.assertIn(error, result.err)

    def test_no_change_compiles_nothing_and_writes_nothing(self):
        before = [path.read_bytes() for path in self.journals()]
        self.assert_compiles([])
        self.assertEqual([path.read_bytes() for path in self.journals()], before)

    def test_an_edit_inside_a_function_compiles_one_module(self):
        self.edit("base", "n + 100", "n + 200")
        self.assert_compiles([["base"]])
        self.assert_prints(self.dawnc("run", "-O0", "app", env=self.env), "6 201\n")

    def test_so_do_new_lines_comments_and_private_functions(self):
        for new in ["\n\n", "## Doubles.\n", "fn helper() -> Bool = true\n"]:
            self.edit("base", "pub fn twice", f"{new}pub fn twice")
            self.assert_compiles([["base"]])

    def test_an_undone_edit_compiles_nothing(self):
        self.edit("base", "pub fn third", "pub fn fourth")
        self.assert_compiles([["base"], ["middle", "main"]])
        self.edit("base", "pub fn fourth", "pub fn third")
        self.assert_compiles([])
        self.edit("base", "n + 100", "n + 200")
        self.assert_compiles([["base"]])

    def test_a_constant_follows_the_bodies_that_it_ran(self):
        self.edit("base", "n * 2", "n * 5")
        self.assert_compiles([["base"], ["middle"]])
        self.assert_prints(self.dawnc("run", "-O0", "app", env=self.env), "15 101\n")
        self.edit("base", "n * 5", "n / (n - 3)")
        self.assert_compiles([["base"], ["middle"]], "this cannot be evaluated")

    def test_a_constant_follows_a_place_that_it_saw(self):
        self.edit("middle", "base.twice(3)", "base.place()")
        self.assert_compiles([["middle"]], commands=[BUILD])
        self.edit("base", "pub fn place", "\npub fn place")
        self.assert_compiles([["base"], ["middle"]], commands=[BUILD])
        self.assert_prints(self.dawnc("run", "-O0", "app", env=self.env), "7 101\n")

    def test_a_check_fetches_a_function_that_no_constant_ran_before(self):
        self.edit("middle", "base.twice(3)", "base.third(3)")
        self.assert_compiles([["middle"], ALL], commands=[CHECK])
        self.edit("middle", "third(3)", "third(4)")
        self.assert_compiles([["middle"]], commands=[CHECK])

    def test_a_check_fetches_an_impl_that_no_constant_needed_before(self):
        self.edit("base", "pub fn twice", SIZED + "pub fn twice")
        self.assert_as_clean(CHECK)
        for sized in ["base.size(base.Box { n: 0 })", 'len("${[base.Box { n: 0 }]}") - 14']:
            self.edit("middle", "= base.twice(3)", f"= 1 / ({sized})")
            self.assertIn("by zero", self.assert_as_clean(CHECK)[0].err)
            self.edit("middle", f"= 1 / ({sized})", "= base.twice(3)")
            self.assert_prints(self.assert_as_clean(CHECK)[0], "ok\n")

    def test_a_function_with_a_constant_literal_keeps_its_body(self):
        self.edit("base", "n + 7", "{\n  let small: Small = 7\n  n + small.n\n}")
        self.edit("base", "pub fn twice", SMALL + "pub fn twice")
        self.assert_as_clean(CHECK)
        self.edit("middle", "base.twice(3)", "1 / (base.third(3) - 10)")
        self.assert_compiles([["middle"], ALL], "by zero", commands=[CHECK])

    def test_an_error_inside_a_function_checks_one_module_at_its_new_place(self):
        self.edit("base", "n + 100", 'n + "text"')
        self.assert_compiles([["base"]], "base.dawn:4:")
        self.edit("base", "pub fn twice", "\npub fn twice")
        self.assert_compiles([["base"]], "base.dawn:5:")

    def test_a_hint_names_a_module_that_is_not_imported(self):
        self.edit("main", "middle.next()", "other(1)")
        self.assert_compiles([["main"]], "add `use base.{other}`")

    def test_errors_are_mended_one_module_at_a_time(self):
        self.edit("base", "pub fn other", "pub fn another")
        self.assert_compiles([["base"], ["middle", "main"]], "has no `other`")
        self.edit("middle", "base.other", "base.an_other")
        self.assert_compiles([["middle"]], "has no `an_other`", commands=[CHECK])
        self.edit("middle", "base.an_other", "base.another")
        self.assert_compiles([["middle"], ["middle", "main"]], commands=[CHECK])

    def test_flags_and_the_edition_are_in_the_key(self):
        self.assert_compiles([ALL], "more than 1 steps", [[*BUILD, "--comptime-fuel=1"]])
        self.assert_compiles([ALL], commands=[[*BUILD, "--edition=0.102"]])

    def test_the_toolchain_and_its_std_are_in_the_key(self):
        tools = self.folder / "tools"
        for name in ["bin/dawnc", "share/dawn/std.ir", "libexec/dawn"]:
            (tools / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(PREFIX / "bin/dawnc", tools / "bin")
        (tools / "libexec/dawn").mkdir()
        linked = [
            "share/dawn/std.ir",
            *(f"libexec/dawn/{name}" for name in harness.line_to("fold")),
        ]
        for name in linked:
            (tools / name).symlink_to(PREFIX / name)

        def reuses():
            result = self.run_here(
                tools / "bin/dawnc", "check", "--time-passes", "app", env=self.env
            )
            self.assertEqual(result.out, "ok\n", result.err)
            return "0 of 4" in result.err

        self.assertEqual([reuses(), reuses()], [False, True])
        for name in ["share/dawn/std.ir", "libexec/dawn/traits"]:
            (tools / name).unlink()
            shutil.copy(PREFIX / name, tools / name)
            self.assertEqual([reuses(), reuses()], [False, True])

    def test_std_from_source_is_followed(self):
        shutil.copytree(PREFIX / "share/dawn/std", self.folder / "std")
        command = [*BUILD, "--std=std"]
        self.assert_compiles([ALL], commands=[command])
        with (self.folder / "std/loc.dawn").open("a") as file:
            file.write("# One more line.\n")
        self.assert_compiles([["std:loc"]], commands=[command])

    def test_the_java_classes_are_in_the_key(self):
        self.write("java.dawn", USES_BOX)
        for result_type, status in [("long", 0), ("boolean", 1), ("long", 0)]:
            self.write("Box.java", BOX.format(result_type))
            self.assert_prints(self.run_here("javac", "-d", "classes", "Box.java"), "")
            result = self.dawn("check", "--cp=classes", "java.dawn", env=self.env)
            self.assertEqual(result.status, status, result.err)

    def test_ir_that_the_user_sees_is_of_every_module(self):
        self.edit("base", "n + 100", "n + 200")
        for flag in ["--dump-after=match", "--dump-after=fold", "--insert-after=fold=cat"]:
            self.assert_compiles([ALL], commands=[[*BUILD, flag]])
        self.assert_compiles([ALL], commands=[["build", "--stop-after=match", "-o", "-"]])

    def test_a_damaged_journal_is_written_again(self):
        chance = random.Random(1)

        def flip_a_bit(content):
            at = chance.randrange(len(content))
            return (
                content[:at] + bytes([content[at] ^ 1 << chance.randrange(8)]) + content[at + 1 :]
            )

        damages = [lambda content: content[: chance.randrange(len(content))], flip_a_bit] * 5
        for damage in [*damages, lambda _: b"", lambda _: b"\xff" * 99]:
            for path in self.journals():
                path.write_bytes(damage(path.read_bytes()))
            for command in [CHECK, BUILD]:
                self.assertNotEqual(self.assert_as_clean(command)[1], [])
            self.assert_compiles([])
        for make in [os.mkfifo, os.mkdir]:
            for path in self.journals():
                path.unlink()
                make(path)
            self.assert_compiles([ALL])
            self.assert_compiles([])

    def test_time_passes_gives_a_pass_its_own_memory(self):
        def megabytes_of_parse():
            result = self.dawnc("check", "--time-passes", "app", env=self.env)
            return float(re.search(r"parse .* cpu +(\S+) MB", result.err)[1])

        self.write("app/src/apart.dawn", "# " + "long " * 8_000_000)
        large = megabytes_of_parse()
        self.edit("base", "n + 100", "n + 200")
        self.assertLess(megabytes_of_parse(), min(large, 40))

    def test_a_journal_does_not_grow_without_end(self):
        filler = harness.joined("\n", "pub fn filler@(n: Int) -> Int = n + @", 400)
        sizes = []
        for i in range(12):
            self.write("app/src/apart.dawn", f"{filler}\npub fn alone() -> Int = {i}\n")
            self.assert_compiles([["apart"]], commands=[BUILD])
            sizes.append(max(path.stat().st_size for path in self.journals()))
        self.assertLess(max(sizes), 4 * sizes[0])
        self.assertEqual(len(self.journals()), 2)


SMALL = """type Small = { n: Int }
impl FromInt[Small] { fn from_int(n: Int) -> Small = Small { n: n } }
"""
BOX = "package shop; public class Box {{ public static {} size() {{ throw new Error(); }} }}"
USES_BOX = 'use java "shop.Box"\nfn size() -> Int !io = Box.size()\n'


class RandomChanges(ModuleCacheTest):
    def follow(self, seed):
        project = Project(self.folder / "app", seed)
        history, statuses, reused = [], [], 0
        for _ in range(40):
            with self.subTest(seed=seed, changes=history[-3:], step=len(history)):
                for command in [CHECK, BUILD]:
                    result, waves = self.assert_as_clean(command)
                    self.assertIn(result.status, [0, 1], result.err)
                    reused += ALL not in waves
            statuses.append(result.status)
            history.append(project.change(is_sound=result.status == 0))
        self.assertEqual((statuses[0], set(statuses)), (0, {0, 1}))
        # Of 80 builds. With too few, the comparison would say little.
        self.assertGreater(reused, 30)

    def test_builds_that_share_a_journal_at_once(self):
        project = Project(self.folder / "app", 100)
        # With other modules to compile, and no room, they also undo each other's work.
        commands = [CHECK, BUILD, [*BUILD, "--closure"], [*BUILD, "--edition=0.102"]]
        env = self.env | {"DAWN_CACHE_SIZE": "1K"}
        for _ in range(10):
            expected = [self.clean(command) for command in commands]
            with ThreadPoolExecutor(8) as pool:
                found = pool.map(lambda command: self.dawnc(*command, "app", env=env), commands * 2)
            self.assertEqual(list(found), expected * 2)
            project.change(is_sound=expected[1].status == 0)


for number in range(int(os.environ.get("DAWN_TEST_SEEDS", "4"))):
    harness.add_test(RandomChanges, f"seed_{number}", RandomChanges.follow, number)

if __name__ == "__main__":
    harness.main()
