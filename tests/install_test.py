"""The installed tree: it can be moved, and it says which part of it failed."""

import os
import pty
import shutil
import subprocess

from tests import harness
from tests.harness import HELLO, PREFIX


class Install(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.prefix = shutil.copytree(PREFIX, self.folder / "moved 'tree'")
        self.write("app/src/main.dawn", HELLO)
        (self.folder / "link").symlink_to(self.prefix / "bin/dawnc")

    def replace_pass(self, name, script):
        (self.prefix / "libexec/dawn" / name).unlink()
        self.write_tool(self.prefix / "libexec/dawn" / name, script)

    def test_works_through_a_link_and_writes_only_to_the_cache(self):
        before = set(self.folder.rglob("*"))
        cache = harness.new_folder()
        self.assert_prints(
            self.run_here("./link", "run", "app", env={"XDG_CACHE_HOME": cache}), "hello\n"
        )
        self.assertEqual(set(self.folder.rglob("*")), before)
        self.assertTrue(list(cache.glob("dawn/objects/*.ir")))

    def test_the_manual_is_opened_only_from_a_terminal_on_a_desktop(self):
        shutil.rmtree(self.prefix / "share/doc", ignore_errors=True)
        self.assert_fails(self.run_here("./link", "doc", "--manual"), 1, "the manual is not at")
        url = self.write(self.prefix / "share/doc/dawn/html/index.html", "").resolve().as_uri()
        self.write_tool("tools/xdg-open", 'echo "$1" >>opened')
        plain = {"PATH": str(self.folder / "tools")}
        desktop = plain | {"DISPLAY": "none"}
        self.assert_prints(self.run_here("./link", "doc", "--manual", env=desktop), url + "\n")
        screen, terminal = pty.openpty()
        for env in [plain, desktop]:
            command = ["./link", "doc", "--manual"]
            subprocess.run(command, cwd=self.folder, env=env, stdout=terminal, check=True)
        os.close(terminal)
        os.close(screen)
        self.assertEqual((self.folder / "opened").read_text(), url + "\n")

    def test_a_pass_that_dies_is_named_and_no_other(self):
        self.replace_pass("layout", "kill -KILL $$")
        result = self.run_here("./link", "run", "app")
        self.assertEqual(
            (result.status, result.err),
            (70, "internal error in `layout`: it was stopped: Killed\n"),
        )

    def test_a_missing_pass_is_named(self):
        (self.prefix / "libexec/dawn/own").unlink()
        self.assert_fails(
            self.run_here("./link", "run", "app"), 1, "libexec/dawn/own: No such file"
        )


if __name__ == "__main__":
    harness.main()
