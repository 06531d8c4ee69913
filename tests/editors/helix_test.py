"""Editing in Helix, in a terminal."""

from tests import harness
from tests.editors import setups


class Helix(setups.EditorTest):
    def test_errors_hover_indentation_and_rename(self):
        self.set_up_helix()
        file = self.write(
            "my app/a.dawn", "## Doubles it.\nfn twice(n: Int) -> Int = n + missing\n"
        )
        self.start_helix(file)
        self.screen_with("● 1")
        self.tmux("send-keys", "]d")
        self.screen_with("there is no value `missing` in scope")

        self.tmux("send-keys", "gg", "j", "fw", "Space", "k")
        self.screen_with("    Doubles it.")
        self.tmux("send-keys", "Space", "r")
        self.screen_with("rename-to:")
        self.tmux("send-keys", "C-u", "doubled", "Enter")
        self.screen_with("fn doubled(")

        self.tmux("send-keys", "o", "fn f() = {", "Enter", "[", "Enter", "1", "Enter", "2")
        self.tmux("send-keys", "Escape")
        self.screen_with("NOR ")
        self.tmux("send-keys", ":write", "Enter")
        self.screen_with("written")
        self.assertEqual(
            file.read_text().split("missing\n")[1], "fn f() = {\n  [\n    1\n    2\n  ]\n}\n"
        )


if __name__ == "__main__":
    harness.main()
