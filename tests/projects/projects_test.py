"""`new`, and the commands that take the project around the working folder."""

import os
import subprocess

from tests import harness
from tests.harness import DAWN, DAWNC, HELLO

GREETING = "Hello, Dawn!\n"
REPORT = "PASS  src/main.dawn: greets by name\n1 passed, 0 failed\n"


class ProjectTest(harness.FolderTest):
    def dawnc_in(self, folder, *words, **options):
        return harness.run(DAWNC, *words, cwd=self.folder / folder, **options)

    def listing(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))


class New(ProjectTest):
    def test_the_project_works_in_every_edition(self):
        for edition in ["0.67", "0.98", "0.102"]:
            folder = f"in/{edition}/app"
            self.assertEqual(self.dawnc("new", "--edition", edition, folder).status, 0)
            self.assertIn(f'"{edition}"', (self.folder / folder / "dawn.toml").read_text())
            self.assert_prints(self.dawnc_in(folder, "run"), GREETING)
            self.assert_prints(self.dawnc_in(folder, "test"), REPORT)
            self.assert_prints(self.dawnc_in(folder, "fmt", "--check"), "")

    def test_a_shell_can_follow_the_next_steps(self):
        result = self.dawnc("new", "My $app's")
        self.assertIn("the package is called `my__app_s`", result.err)
        path = f"{DAWNC.parent}:{os.environ['PATH']}"
        steps = result.out.partition("Next:\n")[2]
        self.assert_prints(self.run_here("sh", "-ec", steps, env={"PATH": path}), GREETING + REPORT)

    def test_an_empty_folder(self):
        (self.folder / "here/.git").mkdir(parents=True)
        result = harness.run(DAWN, "new", ".", cwd=self.folder / "here")
        self.assert_prints(
            result, "Created the package `here` in .\n\nNext:\n  dawn run\n  dawn test\n"
        )

    def test_a_keyword_can_be_imported(self):
        self.dawnc("new", "match/")
        self.dawnc("new", "--name", "shapes", "3d")
        self.write("match/src/one.dawn", "pub fn value() -> Int = 1\n")
        self.write("3d/src/user.dawn", "use match/one\npub fn two() -> Int = one.value() + 1\n")
        self.dawnc_in("3d", "add", "../match")
        self.assert_prints(self.dawnc_in("3d", "check"), "ok\n")

    def test_the_name_of_a_shipped_package_gets_a_note(self):
        self.assertIn("a shipped package is also called `web`", self.dawnc("new", "web").err)

    def test_a_refusal_changes_nothing(self):
        self.write("full/notes.txt", "mine")
        self.write("old/src/main.dawn", "mine")
        (self.folder / "dangling").symlink_to("nowhere")
        before = self.listing()
        for words, message in [
            ("full", "is not empty"),
            ("full/notes.txt", "is no folder"),
            ("dangling", "is no folder"),
            ("full/notes.txt/app", "cannot make the folder"),
            ("fresh/../old", "is already there"),
            ("fresh/" + "x" * 300, "cannot make the folder"),
            ("deep/std", "`std` is the standard library"),
            ("3d", "starts with no digit"),
            ("café", "`--name`"),
            ("app --name my-app", "`my-app` cannot be a package's name"),
            ("hello.dawn", "the name of a source file"),
            ("app --edition 2", "unknown edition"),
        ]:
            with self.subTest(words):
                self.assert_fails(self.dawnc("new", *words.split()), 2, message)
                self.assertEqual(self.listing(), before)
        self.assertEqual((self.folder / "old/src/main.dawn").read_text(), "mine")


class NoTarget(ProjectTest):
    def setUp(self):
        super().setUp()
        self.dawnc("new", "app")
        self.write("app/notes/old/todo.txt", "near")

    def test_from_any_folder_of_the_project(self):
        code = self.dawnc("emitc", "-O0", "app").out
        for folder in ["app", "app/src", "app/notes/old"]:
            with self.subTest(folder):
                self.assert_prints(self.dawnc_in(folder, "check"), "ok\n")
                self.assert_prints(self.dawnc_in(folder, "run"), GREETING)
                self.assert_prints(self.dawnc_in(folder, "test"), REPORT)
                self.assert_prints(self.dawnc_in(folder, "emitc", "-O0"), code)
        self.assert_prints(harness.run(DAWN, "test", cwd=self.folder / "app/notes/old"), REPORT)

    def test_the_nearest_project_wins_and_needs_no_manifest(self):
        self.write("app/notes/src/main.dawn", HELLO)
        self.assert_prints(self.dawnc_in("app/notes/old", "run"), "hello\n")

    def test_a_folder_of_other_sources_is_no_project(self):
        self.write("app/notes/src/stub.c", "")
        self.assert_prints(self.dawnc_in("app/notes/src", "run"), GREETING)
        self.write("src/checkout/a.dawn", "fn  f() = 1")
        for words in ["check", "run", "run -- a", "build", "test", "emitc", "fmt", "add json"]:
            with self.subTest(words):
                self.assert_fails(self.dawnc_in("src", *words.split()), 2, "`dawnc new NAME`")
        self.assert_fails(harness.run(DAWN, "lock", cwd=self.folder / "src"), 2, "`dawn new NAME`")

    def test_a_program_gets_its_arguments_and_the_working_folder(self):
        self.write(
            "app/src/main.dawn",
            "use std/io\npub fn main() -> Unit !io =\n"
            '  println("${args()} ${io.with_fs_real(() => io.exists("todo.txt"))}")\n',
        )
        result = self.dawnc_in("app/notes/old", "run", "--", "--help", "--", "a.dawn")
        self.assert_prints(result, '["--help", "--", "a.dawn"] true\n')

    def test_paths_start_at_the_working_folder(self):
        self.write("app/src/part.dawn", "fn  f() -> Int = true\n")
        self.assert_fails(self.dawnc_in("app", "check"), 1, "--> src/part.dawn:1:")
        self.assert_fails(self.dawnc_in("app/notes/old", "test"), 1, "--> ../../src/part.dawn:1:")
        result = self.dawnc_in("app/notes", "fmt", "--check")
        self.assert_prints(result, "../src/part.dawn\n", status=1)

    def test_build_writes_in_the_projects_folder(self):
        self.assert_prints(self.dawnc_in("app", "build", "--quick"), "")
        self.assert_fails(self.dawnc_in("app/src", "build", "--quick"), 0, "executable is ../app\n")
        self.assert_prints(self.run_here("app/app"), GREETING)
        self.assert_prints(self.dawnc_in("app/notes", "build", "--quick", "-o", "mine"), "")
        self.assert_prints(self.run_here("app/notes/mine"), GREETING)

    def test_build_spares_what_has_the_programs_name(self):
        script = self.write("app/app", "#!/bin/sh\n")
        self.assert_fails(self.dawnc_in("app", "build", "--quick"), 2, "app is in the way")
        self.assertEqual(script.read_text(), "#!/bin/sh\n")
        script.unlink()
        script.mkdir()
        self.assert_fails(self.dawnc_in("app", "build", "--quick"), 0, "executable is app/app\n")

    def test_add_lock_and_repl(self):
        self.write("lib/src/one.dawn", "pub fn value() -> Int = 1\n")
        self.write("app/src/two.dawn", "use lib/one\npub fn value() -> Int = one.value() + 1\n")
        self.assertEqual(self.dawnc_in("app/notes/old", "add", "../../../lib").status, 0)
        self.assertIn('lib = "../lib"', (self.folder / "app/dawn.toml").read_text())
        result = harness.run(DAWN, "lock", cwd=self.folder / "app/notes")
        self.assert_prints(result, "Wrote ../dawn.lock\n")
        result = self.dawnc_in("app/notes", "repl", stdin=b"use two\ntwo.value()\n")
        self.assert_prints(result, "it: Int = 2\n")

    def test_watch(self):
        folder = self.folder / "app/notes/old"
        output = self.watch("run", "--watch", cwd=folder, stderr=subprocess.DEVNULL)
        self.assertEqual(output.readline(), GREETING)
        self.write("next", HELLO).replace(self.folder / "app/src/main.dawn")
        self.assertEqual(output.readline(), "hello\n")


if __name__ == "__main__":
    harness.main()
