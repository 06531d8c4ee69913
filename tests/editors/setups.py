"""Sets each editor up in a new home folder, by the blocks of docs/guide/editors.md."""

import os
import re
import time
from pathlib import Path

from tests import harness
from tests.harness import PREFIX, ROOT

HERE = ROOT / "tests/editors"
INSTALLED = PREFIX / "share/dawn/editors"
# `./dev test extra` gets both.
CONDA_TOOLS = Path(os.environ["DAWN_EDITORS"]) / "bin"
NODE_MODULES = Path(os.environ["DAWN_NODE_MODULES"])

OLD_NEOVIM = ["/usr/bin/nvim", "--headless", "-n"]
NEW_NEOVIM = [CONDA_TOOLS / "nvim", "--headless", "-n"]
VIM = ["vim", "-N", "-n", "-es", "-V1", "-u", "~/.vimrc"]


def documented(section, language):
    page = (ROOT / "docs/guide/editors.md").read_text()
    text = page.split(f"\n## {section}\n")[1].split("\n## ")[0]
    return re.search(f"```{language}\n(.*?)```", text, re.S)[1]


class EditorTest(harness.FolderTest):
    """The folder is the home of a user who has the toolchain in ~/.local."""

    def setUp(self):
        super().setUp()
        for part in ["bin", "share/dawn"]:
            link = self.folder / ".local" / part
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(PREFIX / part)
        self.environment = {
            "HOME": self.folder,
            "PATH": f"{self.folder}/.local/bin:{os.environ['PATH']}:{CONDA_TOOLS}",
            "LANG": "C.UTF-8",
        }

    def succeed(self, *command, **options):
        result = self.run_here(*command, env=self.environment, **options)
        self.assertEqual(result.status, 0, result.out + result.err)
        return result

    def set_up_vims(self):
        self.succeed("bash", "-ec", documented("Vim", "sh") + documented("Neovim", "sh"))
        self.write(".vimrc", documented("Vim", "vim"))
        self.write(".config/nvim/init.lua", documented("Neovim", "lua"))

    def set_up_helix(self):
        self.write(".config/helix/languages.toml", documented("Helix", "toml"))
        self.succeed("bash", "-ec", documented("Helix", "sh"))

    def tmux(self, *arguments):
        # A relative path, as that of a socket must be short.
        return self.succeed("tmux", "-u", "-f", "/dev/null", "-S", "tmux.socket", *arguments).out

    def start_helix(self, file, rows=40):
        self.tmux("new-session", "-d", "-x", 200, "-y", rows, "hx", file)
        self.addCleanup(self.tmux, "kill-server")

    def screen_with(self, text):
        """Waits until Helix shows the text, and gives its screen with the colours."""
        deadline = time.monotonic() + 120
        while text not in (screen := self.tmux("capture-pane", "-p")):
            self.assertLess(time.monotonic(), deadline, f"no {text!r} in:\n{screen}")
            time.sleep(0.05)
        return self.tmux("capture-pane", "-p", "-e")
