"""The tarball and the .deb, and what comes with them: help, completion, a manual, progress."""

import os
import pty
import re
import subprocess
import sys

from tests import harness
from tests.harness import DAWN, DAWN_IR, DAWNC, PREFIX, ROOT


def commands_of(tool):
    return re.findall(r"^  ([a-z]+) ", harness.run(tool, "--help", cwd=ROOT).out, re.M)


class Packages(harness.FolderTest):
    def test_the_readme_runs_from_each(self):
        made = self.run_here(sys.executable, ROOT / "build/package.py", PREFIX, "dist")
        tarball, deb = made.out.split()
        self.assertIn("wasi-libc", self.run_here("dpkg-deb", "-f", deb, "Depends").out)
        (self.folder / "from tar").mkdir()
        self.run_here("tar", "-xf", tarball, "-C", "from tar")
        self.run_here("dpkg-deb", "-x", deb, "from deb")
        self.assertIn(
            "/usr/share/dawn", (self.folder / "from deb/etc/gdb/gdbinit.d/dawn.gdb").read_text()
        )
        readme = (ROOT / "README.md").read_text()
        console = re.search(r"```console\n(.*?)```", readme, re.S)[1]
        commands = "\n".join(re.findall(r"^\$ (.*)", console, re.M))
        for place in ["from tar", "from deb"]:
            (tools,) = (self.folder / place).glob("*/bin")
            notice = tools.parent / "share/doc/dawn/licences/libjemalloc"
            self.assertIn("Redistribution", notice.read_text())
            manual = tools.parent / "share/doc/dawn/html"
            found = self.run_here(tools / "dawnc", "doc", "--manual")
            self.assert_prints(found, (manual / "index.html").resolve().as_uri() + "\n")
            for page in ["docs/guide/doc.html", "mod-json--parser.html"]:
                self.assertIn("<h1", (manual / page).read_text())
            path = {"PATH": f"{tools}:{os.environ['PATH']}"}
            result = harness.run("sh", "-ec", commands, cwd=harness.new_folder(), env=path)
            self.assertEqual((result.status, result.err), (0, ""))
            self.assertIn("Hello, Dawn!\n" * 3, result.out)


class Help(harness.FolderTest):
    def test_every_command_has_help_a_manual_and_a_suggestion(self):
        for tool in [DAWN, DAWNC, DAWN_IR]:
            page = PREFIX / f"share/man/man1/{tool.name}.1"
            manual = self.run_here("groff", "-man", "-ww", "-Tascii", "-P-cbou", page)
            self.assertEqual(manual.err, "")
            for command in commands_of(tool):
                with self.subTest(f"{tool.name} {command}"):
                    result = self.run_here(tool, command, "--help")
                    self.assertRegex(result.out, rf"^usage: \S+ {command}")
                    for flag in set(re.findall(r"^  (-\S+)", result.out, re.M)) - {"--help"}:
                        self.assertIn(flag, manual.out)
                    self.assert_fails(self.run_here(tool, command + "x"), 2, f"mean `{command}`?")
                    self.assert_fails(self.run_here(tool, command, "--hepl"), 2, "mean `--help`?")

    def test_completion(self):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _dawn "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}"'
        for words, wanted in [
            ([DAWNC, "b"], "build"),
            ([DAWN_IR, "p"], "print parse"),
            ([DAWN, "build", "--n"], "--native"),
            ([DAWNC, "run", "--stop-after", "l"], "load link layout loops"),
            ([DAWNC, "run", "hel"], ""),
        ]:
            file = PREFIX / "share/bash-completion/completions" / words[0].name
            self.assert_prints(self.run_here("bash", "-c", script, file, *words), wanted + "\n")

    def test_a_slow_build_shows_progress_on_a_terminal_alone(self):
        self.write("a.dawn", harness.HELLO)
        self.write_tool("slow", "sleep 3\ncat")
        command = [DAWNC, "check", "--insert-after", "parse=slow", "a.dawn"]
        self.assert_prints(self.run_here(*command), "ok\n")
        screen, terminal = pty.openpty()
        subprocess.run(
            command,
            cwd=self.folder,
            env={"PATH": os.environ["PATH"]},
            stdout=terminal,
            stderr=terminal,
            check=True,
        )
        os.close(terminal)
        shown = b""
        while not shown.endswith(b"ok\r\n"):
            shown += os.read(screen, 4096)
        os.close(screen)
        self.assertRegex(shown.decode(), r"building, \d+ s: pass \./slow.*\r\x1b\[Kok\r\n$")


if __name__ == "__main__":
    harness.main()
