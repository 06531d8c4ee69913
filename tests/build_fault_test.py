"""Builds that fail for reasons outside the program: see docs/reference/robustness.md."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from tests import harness
from tests.harness import DAWN, DAWNC, HELLO, PREFIX

# Like GCC's driver, it has a child to which it passes no signal. It says when both run.
ENDLESS_TOOL = "#!/bin/sh\nsh -c 'echo $PPID $$ >\"$0\"; exec sleep 600' '{}' 2>&-\nexit\n"


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class BuildFault(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("a.dawn", HELLO)
        self.output = self.write("out", "earlier")
        self.tools = harness.new_folder()
        self.env = {"XDG_CACHE_HOME": harness.new_folder(), "TMPDIR": harness.new_folder()}

    def build(self, *command, **env):
        return self.run_here(*command, "build", "-O0", "a.dawn", "-o", "out", env=self.env | env)

    def tool(self, script):
        path = self.write(self.tools / "tool", script)
        path.chmod(0o755)
        return path

    def assert_nothing_left(self):
        self.assertEqual(self.output.read_text(), "earlier")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.dawn", "out"])
        self.assertEqual(os.listdir(self.env["TMPDIR"]), [])
        self.assertEqual(list(self.env["XDG_CACHE_HOME"].glob("dawn/objects/builds/*")), [])

    def assert_recovers(self):
        self.assert_nothing_left()
        self.assert_prints(self.build(DAWNC), "")
        self.assert_prints(self.run_here("./out"), "hello\n")

    def start_endless_build(self, *options):
        """Gives the driver, and the processes of its tool, once those run."""
        started = self.tools / "started"
        os.mkfifo(started)
        tool = self.tool(ENDLESS_TOOL.format(started))
        # `env` undoes what a shell does to a job in the background.
        driver = subprocess.Popen(
            ["env", "--default-signal", "taskset", "-c", str(min(os.sched_getaffinity(0)))]
            + [DAWNC, "build", "a.dawn", "-o", "out", *(word.format(tool) for word in options)],
            cwd=self.folder,
            env=self.env | {"PATH": os.environ["PATH"], "CC": tool, "DAWN_WASM_CC": tool},
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self.enterContext(driver)
        self.addCleanup(lambda: driver.poll() is None and os.killpg(driver.pid, signal.SIGKILL))
        return driver, started.read_text().split()

    def check_interruption(self, send, number, *options):
        driver, processes = self.start_endless_build(*options)
        send(driver.pid, number)
        _, message = driver.communicate(timeout=300)
        self.assertEqual((driver.returncode, message), (-number, b"error: interrupted\n"))
        # One that the terminal's signal has reached may still be on its way out.
        for _ in range(600):
            if any(map(is_running, processes)):
                time.sleep(0.1)
        self.assertEqual(list(filter(is_running, processes)), [])
        self.assert_recovers()

    def test_the_next_build_clears_up_after_a_killed_one(self):
        driver, _ = self.start_endless_build()
        builds = self.env["XDG_CACHE_HOME"] / "dawn/objects/builds"
        self.assert_prints(self.dawn("run", "a.dawn", env=self.env), "hello\n")
        self.assertEqual(len(os.listdir(builds)), 1)
        os.killpg(driver.pid, signal.SIGKILL)
        driver.wait()
        self.assert_prints(self.build(DAWNC), "")
        self.assertEqual(os.listdir(builds), [])

    def check_compiler(self, script, ending):
        # It must first find the name of its output, which is its last argument.
        compiler = self.tool(f"#!/bin/sh\nfor output do :; done\n{script}\n")
        result = self.build(DAWNC, CC=compiler)
        message = f"error: the C compiler `{compiler}` failed: it {ending}\n"
        self.assertEqual((result.status, result.err), (1, message))
        self.assert_recovers()

    def test_a_pass_that_fails_is_the_one_that_is_named(self):
        prefix = shutil.copytree(PREFIX, self.tools / "prefix")
        # So much that the pass before meets a closed pipe.
        self.write("a.dawn", HELLO + "# padding\n" * 20000)
        for script, ending in [
            ("kill -SEGV $$", "was stopped: Segmentation fault"),
            ("echo no memory >&2; exit 1", "exited with 1: no memory"),
            ("exit 127", "exited with 127"),
        ]:
            shutil.move(self.tool(f"#!/bin/sh\n{script}\n"), prefix / "libexec/dawn/parse")
            # Python's os.system and systemd, for two, hand on ignored signals.
            result = self.build("env", "--ignore-signal=PIPE,CHLD", prefix / "bin/dawnc")
            message = f"internal error in `parse`: it {ending}\n"
            self.assertEqual((result.status, result.err), (70, message))
        self.assert_recovers()

    def test_bad_ir_is_the_fault_of_the_pass_that_wrote_it(self):
        prefix = shutil.copytree(PREFIX, self.tools / "prefix")
        passes = prefix / "libexec/dawn"
        real = shutil.move(passes / "layout", self.tools / "layout")
        for script, message in [
            (f"'{real}' | sed s/console_write/console_wrote/", "damaged"),
            (f"'{real}' | head -c -9", "cut short"),
            ("exec cat", "it needs the output of `layout`"),
        ]:
            shutil.move(self.tool(f"#!/bin/sh\n{script}\n"), passes / "layout")
            for driver in ["dawn", "dawnc"]:
                result = self.build(prefix / "bin" / driver)
                self.assert_fails(result, 70, "internal error in `layout`: its IR is refused\n")
                self.assertIn(message, result.err)
        self.assert_recovers()

    def test_misuse_is_no_internal_error_whatever_it_says(self):
        result = self.dawnc("test", "--filter", "x: invalid (", "a.dawn")
        self.assert_fails(result, 2, "not an RE2 pattern")
        result = self.dawnc("check", "--std", "x: invalid y", "a.dawn")
        self.assert_fails(result, 2, "x: invalid y")

    def test_no_room_for_the_output(self):
        self.assert_prints(self.dawnc("run", "-O0", "a.dawn", env=self.env), "hello\n")
        for driver in [DAWN, DAWNC]:
            result = self.build("prlimit", "--fsize=4096", driver)
            self.assertEqual(
                (result.status, result.err), (2, "error: cannot write out: File too large\n")
            )
        self.assert_recovers()

    def test_no_room_in_the_cache(self):
        self.assert_fails(self.build("prlimit", "--fsize=300", DAWNC), 2, ".c: File too large\n")
        self.assert_recovers()

    def test_no_room_for_what_is_printed(self):
        for words in ["emitc a.dawn", "check a.dawn", "doc a.dawn", "--help"]:
            result = self.run_here(*harness.TO_A_FULL_DISK, DAWNC, *words.split())
            self.assert_fails(result, 2, "cannot write the output: No space left on device")

    def test_an_output_that_is_a_link_stays_one(self):
        self.output.rename(self.tools / "real")
        self.output.symlink_to(self.tools / "real")
        self.assert_prints(self.build(DAWNC), "")
        self.assert_prints(self.run_here(self.tools / "real"), "hello\n")
        self.assertTrue(self.output.is_symlink())


for name, *arguments in [
    ("ctrl_c_in_the_c_compiler", os.killpg, signal.SIGINT),
    ("ctrl_c_in_the_wasm_compiler", os.killpg, signal.SIGINT, "--target=wasm"),
    ("ctrl_c_in_a_pass", os.killpg, signal.SIGINT, "--insert-after=link={}"),
    ("a_signal_to_the_driver_alone", os.kill, signal.SIGTERM),
    ("a_hangup_in_the_wasm_compiler", os.kill, signal.SIGHUP, "--target=wasm"),
]:
    harness.add_test(BuildFault, name, BuildFault.check_interruption, *arguments)

for name, *arguments in [
    ("fails", 'echo half >"$output"; echo why; exit 4', "exited with 4\nwhy"),
    ("is_killed", 'echo half >"$output"; kill -KILL $$', "was stopped: Killed"),
    ("writes_nothing", "", "wrote no file"),
]:
    harness.add_test(BuildFault, f"a_compiler_that_{name}", BuildFault.check_compiler, *arguments)

if __name__ == "__main__":
    harness.main()
