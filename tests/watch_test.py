"""`--watch`. Each step waits for a line of output, and none for a time."""

import os
import pty
import select
import shutil
import signal
import subprocess
import termios
from pathlib import Path

from tests import harness
from tests.harness import DAWN, DAWNC

# Only a test that fails waits this long.
PATIENCE = 120
WAITING = "; waiting for a change"
MAIN = 'use word\npub fn main() -> Unit !io = println("says ${word.text()}")\n'
# It runs a script, and then waits for a line that never comes.
STARTS_A_SCRIPT = """use std/io
pub fn main() -> Unit !io = {
  let _ = io.with_proc_real(() => io.run(["sh", "script.sh"], "", ""))
  let _ = io.read_line()
}
"""
# One child ends when it is asked to. The other has left its parent and its session, and does not.
SCRIPT = """
mkfifo "ready$$"
sh -c 'trap "echo asked; exit" TERM; echo $$ >$0; sleep 999 & wait' "ready$$" &
read -r polite <"ready$$"
mkfifo "steady$$"
(setsid sh -c 'trap "" TERM; echo $$ >$0; exec sleep 999' "steady$$" &)
read -r stubborn <"steady$$"
echo "started $PPID $polite $stubborn"
"""


def word(text):
    return f'pub fn text() -> String = "{text}"\n'


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Watch(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("app/src/main.dawn", MAIN)
        self.write("app/src/word.dawn", word("one"))

    def start(self, driver, *words, launcher=(), stdin=subprocess.PIPE):
        self.unread = b""
        self.watcher = subprocess.Popen(
            [*launcher, driver, words[0], "--watch", *words[1:]],
            cwd=self.folder,
            env={"PATH": os.environ["PATH"], "XDG_CACHE_HOME": str(self.folder / "cache")},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=not launcher,
            bufsize=0,
        )
        self.enterContext(self.watcher)
        self.addCleanup(self.watcher.terminate)

    def read_until(self, text):
        """Gives the output up to the end of the first line that has the text, or with None all."""
        while text is None or b"\n" not in self.unread.partition(text.encode())[2]:
            ready, _, _ = select.select([self.watcher.stdout], [], [], PATIENCE)
            more = self.watcher.stdout.read(4096) if ready else b""
            if ready and not more and text is None:
                return self.unread.decode()
            self.assertTrue(more, f"no `{text}` in {self.unread!r}")
            self.unread += more
        end = self.unread.index(b"\n", self.unread.index(text.encode())) + 1
        taken, self.unread = self.unread[:end], self.unread[end:]
        return taken.decode()

    def expect(self, text, status=0):
        """A change of several steps may also start rounds on the states between."""
        self.read_until(text)
        self.assertIn(f"it exited with {status}", self.read_until(WAITING))

    def save(self, name, text):
        """In one step, so that it starts one round."""
        self.write("saved.tmp", text).rename(self.folder / name)

    def test_run_in_both_drivers_goes_on_after_errors(self):
        for driver in [DAWNC, DAWN]:
            self.write("app/src/word.dawn", word("one"))
            self.start(driver, "run", "app")
            self.expect("says one")
            self.write("app/src/word.dawn", "pub fn text() -> String = 2\n")
            self.expect("E0301", 1)
            self.write("app/src/word.dawn", 'pub fn text() -> String = panic("oh")\n')
            self.expect("panic: oh", 1)
            self.write("app/src/word.dawn", word("two"))
            self.expect("says two")
            self.doCleanups()

    def test_check_and_test_in_both_drivers(self):
        for driver in [DAWNC, DAWN]:
            for command, sound, wrong in [("check", "ok", "E0301"), ("test", "PASS", "FAIL")]:
                self.write("app/src/t.dawn", 'test "t" { assert 1 == 1 }\n')
                self.start(driver, command, "app")
                self.expect(sound)
                operand = '"2"' if command == "check" else "2"
                self.save("app/src/t.dawn", f'test "t" {{ assert 1 == {operand} }}\n')
                self.expect(wrong, 1)
                self.doCleanups()

    def test_the_ways_in_which_editors_save(self):
        path = self.folder / "app/src/word.dawn"

        def move_aside_and_write(text):
            path.rename(path.with_suffix(".dawn~"))
            path.write_text(text)

        def link(text):
            path.unlink()
            path.symlink_to(self.write("elsewhere/word.txt", text))

        self.start(DAWNC, "run", "-O0", "app")
        self.expect("says one")
        ways = [lambda text: self.save(path, text), move_aside_and_write, path.write_text] * 2
        ways += [link, lambda text: self.save("elsewhere/word.txt", text)]
        for i, way in enumerate(ways):
            way(word(f"way {i}"))
            self.expect(f"says way {i}")

    def test_modules_and_folders_come_and_go(self):
        self.start(DAWNC, "check", "app")
        self.expect("ok")
        self.write("app/src/new/deep/extra.dawn", "fn f() -> Int = first\n")
        self.expect("`first`", 1)
        self.write("app/src/new/deep/extra.dawn", "fn f() -> Int = second\n")
        self.expect("`second`", 1)
        shutil.rmtree(self.folder / "app/src/new")
        self.expect("ok")
        (self.folder / "app/src/word.dawn").unlink()
        self.expect("there is no module `word`", 1)
        (self.folder / "app").rename(self.folder / "away")
        self.expect("there is no file or folder", 2)
        self.write("away/src/word.dawn", "pub fn text() -> String = third\n")
        (self.folder / "away").rename(self.folder / "app")
        self.expect("`third`", 1)

    def test_a_lone_file_and_what_it_imports(self):
        self.write("a.dawn", MAIN.replace("use word", "use lib/word"))
        self.start(DAWNC, "run", "-O0", "a.dawn", "--", "--watch")
        self.expect("there is no module `lib/word`", 1)
        self.write("lib/word.dawn", b"\xff")
        self.expect("is not UTF-8", 1)
        self.write("lib/word.dawn", word("two"))
        self.expect("says two")

    def test_the_manifest_a_path_dependency_and_its_stubs(self):
        self.start(DAWNC, "run", "-O0", "app")
        self.expect("says one")
        self.write("app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\nlib = "../far/lib"\n')
        self.expect("there is no package at ../far/lib", 1)
        self.write("far/lib/dawn.toml", "schema = ")
        self.write(
            "far/lib/src/n.dawn",
            'fn n() -> Int !io = extern c "n"\npub fn get() -> Int !io = n()\n',
        )
        self.expect("dawn.toml:1", 1)
        self.write("far/lib/src/c/n.h", "#define N 1\n")
        stub = '#include "dawn_ffi.h"\n#include "n.h"\nint64_t DAWN_EXTERN(n)(void) { return N; }\n'
        self.write("far/lib/src/c/n.c", stub)
        self.write(
            "far/lib/dawn.toml", 'schema = 1\nname = "lib"\n[native]\nsources = ["src/c/n.c"]\n'
        )
        self.expect("says one")
        self.write(
            "app/src/main.dawn", MAIN.replace("use word", "use lib/n").replace("word.text", "n.get")
        )
        self.expect("says 1")
        self.write("far/lib/src/c/n.h", "#define N 2\n")
        self.expect("says 2")
        self.write("far/lib/src/c/n.c", stub.replace("return N", "return N + 1"))
        self.expect("says 3")
        self.write("far/lib/src/n.dawn", "pub fn get() -> Int = 4\n")
        self.expect("says 4")

    def test_files_that_the_program_writes_start_no_round(self):
        self.write("a.dawn", STARTS_A_SCRIPT.replace("let _ = io.read_line()", "()"))
        self.write("app/src/main.dawn", (self.folder / "a.dawn").read_text())
        self.write(
            "script.sh",
            "mkdir -p out$$ app/src/out$$\n"
            "for name in log made.dawn made.c app/log app/src/log app/src/made.h out$$/a; do\n"
            "  echo $$ >>$name\n"
            "done\n"
            "touch a.dawn app/src/word.dawn\n",
        )
        for target, source in [("a.dawn", "a.dawn"), ("app", "app/src/main.dawn")]:
            self.start(DAWNC, "run", "-O0", target)
            self.assertEqual(self.read_until(WAITING), f"watch: it exited with 0{WAITING}\n")
            # A round that the program had caused would come first, or be named here.
            for _ in range(3):
                self.save(source, (self.folder / source).read_text() + "\n")
                self.assertEqual(
                    self.read_until(WAITING),
                    f"watch: {source} changed\nwatch: it exited with 0{WAITING}\n",
                )
            self.doCleanups()

    def start_a_family(self, driver=DAWNC):
        self.write("script.sh", SCRIPT)
        self.write("a.dawn", STARTS_A_SCRIPT)
        self.start(driver, "run", "-O0", "a.dawn")
        return self.read_family()

    def read_family(self):
        family = self.read_until("started").split()[-3:]
        self.assertEqual([is_running(process) for process in family], [True] * 3)
        return family

    def test_a_change_stops_the_program_and_its_children_first(self):
        for driver in [DAWNC, DAWN]:
            family = self.start_a_family(driver)
            self.save("a.dawn", STARTS_A_SCRIPT + "\n")
            self.assertEqual(self.read_until("changed"), "asked\nwatch: a.dawn changed\n")
            self.assertEqual([is_running(process) for process in family], [False] * 3)
            self.read_family()
            self.doCleanups()

    def test_the_watchers_end_stops_them_too(self):
        for number in [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]:
            for send in [os.kill, os.killpg]:
                family = self.start_a_family()
                send(self.watcher.pid, number)
                # The output ends when all that could write to it are gone.
                self.assertNotIn("error", self.read_until(None))
                self.assertEqual(self.watcher.wait(), -number)
                self.assertEqual([is_running(process) for process in family], [False] * 3)
                self.doCleanups()

    def test_the_program_has_the_terminal_and_leaves_it_as_it_was(self):
        self.write("a.dawn", STARTS_A_SCRIPT)
        self.write("script.sh", 'stty -echo\nread -r line </dev/tty\necho "read $line"\n')
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        self.start(DAWNC, "run", "-O0", "a.dawn", launcher=["setsid", "--ctty"], stdin=terminal)
        os.write(keyboard, b"this\n")
        self.read_until("read this")
        self.assertFalse(termios.tcgetattr(terminal)[3] & termios.ECHO)
        self.save(
            "a.dawn", 'use std/io\npub fn main() -> Unit !io = println("${io.read_line()}")\n'
        )
        self.read_until("changed")
        self.assertTrue(termios.tcgetattr(terminal)[3] & termios.ECHO)
        os.write(keyboard, b"that\n")
        self.expect("that")
        os.write(keyboard, b"\x03")
        self.assertEqual(self.watcher.wait(), -signal.SIGINT)

    def test_misuse_is_told_at_once(self):
        self.assert_fails(self.dawnc("check", "--watch", "absent"), 2, "there is no file or folder")
        self.assert_fails(self.dawnc("build", "--watch", "app"), 2, "unknown option `--watch`")


if __name__ == "__main__":
    harness.main()
