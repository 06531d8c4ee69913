"""Every editor gives each character the same kind of colour.

In colours.txt, a line of Dawn is followed by the kind of each of its characters, a letter of KINDS.
"""

import json
import os
import re
from pathlib import Path

from tests import harness
from tests.editors import setups
from tests.editors.setups import HERE, INSTALLED

# The TextMate scopes, Vim groups and Helix captures of each kind. The first kind that fits counts.
KINDS = {
    "!": ("invalid", "BadNumber BadEscape", "error"),
    "d": ("comment.line.documentation", "DocComment DocLink", "comment.line.documentation"),
    "c": ("comment", "Comment", "comment"),
    "x": ("constant.character.escape", "Escape", "constant.character.escape"),
    "i": ("punctuation.definition.template-expression", "InterpolationMark", "punctuation.special"),
    "s": ("string", "String Character", "string constant.character"),
    "n": ("constant.numeric", "Number Float", "constant.numeric"),
    "b": ("constant.language", "Boolean", "constant.builtin"),
    "e": ("storage.modifier.effect", "Effect", "type.effect"),
    "k": (
        "storage keyword.control keyword.operator.expression",
        "Keyword Include Java As Conditional Repeat Statement WordOperator",
        "keyword",
    ),
    "o": ("keyword.operator", "Operator", "operator"),
    "f": ("entity.name.function", "Function Declared", "function"),
    "t": ("entity.name.type", "Type", "type"),
    "C": ("variable.other.constant", "Constant", "constant"),
    "m": ("entity.name.namespace", "Path", "namespace"),
}

TABLE = (HERE / "colours.txt").read_text().splitlines()
SAMPLE, SAMPLE_KINDS = TABLE[0::2], TABLE[1::2]
# What is being typed must not recolour the lines below it.
UNFINISHED = ['f("open', 'f("a${b', "f('x", "f(a, [", "use", "for", "fn"]


def spelled_in(pattern, *files):
    checkout = Path(os.environ["DAWN_CHECKOUT"])
    texts = [path.read_text() for file in files for path in checkout.glob(file)]
    return {word for text in texts for word in re.findall(pattern, text)}


KEYWORDS = spelled_in(r'\{"([a-z]+)"', "passes/lib/lexer/spelling.h")
CONTEXTUAL_KEYWORDS = spelled_in(r'Word\("([a-z]+)"', "passes/parse/*.cc")
GRAMMARS = ["vscode/syntaxes/dawn.json", "vim/syntax/dawn.vim", "helix/grammar.js"]
WORDS = sorted(
    KEYWORDS
    | CONTEXTUAL_KEYWORDS
    | {word for name in GRAMMARS for word in re.findall("[a-z]+", (INSTALLED / name).read_text())}
)


def kind_of_scopes(scopes):
    # Code in a string starts afresh.
    inner = re.sub(r".*meta\.embedded\S*", "", " ".join(scopes)).split()
    for kind, (names, _, _) in KINDS.items():
        if any(scope.startswith(f"{name}.") for scope in inner for name in names.split()):
            return kind
    return " "


class Colours:
    """The checks, for a class whose `kinds_of` gives a letter for each character of some lines."""

    def masks_of(self, lines):
        return [
            "".join(" " if text == " " else kind for text, kind in zip(line, kinds)).rstrip()
            for line, kinds in zip(lines, self.kinds_of(lines), strict=True)
        ]

    def test_sample(self):
        masks = self.masks_of(SAMPLE)
        self.assertEqual("\n".join(sum(zip(SAMPLE, masks), ())), "\n".join(TABLE))

    def test_keywords_are_those_of_the_lexer(self):
        masks = self.masks_of([f"({word})" for word in WORDS])
        coloured = {word for word, mask in zip(WORDS, masks) if set(mask) & set("kb")}
        self.assertEqual(coloured, KEYWORDS)

    def test_unfinished_lines(self):
        masks = self.masks_of([line for start in UNFINISHED for line in [start, 'let x = "s"']])
        self.assertEqual(
            dict(zip(UNFINISHED, masks[1::2])), dict.fromkeys(UNFINISHED, "kkk   o sss")
        )


class Sample(harness.FolderTest):
    def test_it_parses(self):
        self.write("a.dawn", "\n".join(SAMPLE) + "\n")
        result = self.dawnc("build", "--stop-after", "parse", "a.dawn", "-o", "a.ir")
        self.assertEqual((result.status, result.err), (0, ""))

    def test_it_has_every_keyword(self):
        shown = {
            line[run.start() : run.end()]
            for line, kinds in zip(SAMPLE, SAMPLE_KINDS)
            for run in re.finditer("[kb]+", kinds)
        }
        self.assertEqual(shown, KEYWORDS | CONTEXTUAL_KEYWORDS)


class TextMate(Colours, setups.EditorTest):
    def kinds_of(self, lines, scope="source.dawn"):
        self.environment["NODE_PATH"] = setups.NODE_MODULES
        command = ["node", HERE / "textmate_scopes.js", INSTALLED / "vscode", scope]
        scopes = json.loads(self.succeed(*command, stdin="\n".join(lines).encode()).out)
        return ["".join(map(kind_of_scopes, line)) for line in scopes]

    def test_bad_literals(self):
        self.assertEqual(self.masks_of(['0b12 1x "\\q";']), ["!!!! !! s!!s!"])

    def test_markdown_fences(self):
        page = [
            *[
                ("```dawn exit=1", ""),
                ("test a {", "kkkk"),
                ("let `open", "kkk sssss"),
                ("```", ""),
            ],
            *[
                ("let", ""),
                ("~~~Dawn", ""),
                ("", ""),
                ("## doc", "dddddd"),
                ("~~~", ""),
                ("let", ""),
            ],
            *[
                ("```dawn", ""),
                ("```", ""),
                ("let", ""),
                ("```dawnish", ""),
                ("let", ""),
                ("```", ""),
            ],
            *[("````text", ""), ("```dawn", ""), ("let", ""), ("```", ""), ("````", "")],
        ]
        lines = [line for line, _ in page]
        kinds = self.kinds_of(lines, "text.html.markdown")
        self.assertEqual(list(zip(lines, map(str.rstrip, kinds))), page)


class Vim(Colours, setups.EditorTest):
    editor = setups.VIM

    def kinds_of(self, lines):
        self.set_up_vims()
        self.write("a.dawn", "\n".join(lines) + "\n")
        self.succeed(*self.editor, "a.dawn", "-S", HERE / "syntax_groups.vim")
        kinds = {f"dawn{group}": kind for kind in KINDS for group in KINDS[kind][1].split()}
        groups = json.loads((self.folder / "groups.json").read_text())
        return ["".join(kinds.get(group, " ") for group in line) for line in groups]

    def test_bad_literals(self):
        self.assertEqual(self.masks_of(['0b12 1x "\\q"']), ["!!!! !! s!!s"])


class OldNeovim(Vim):
    editor = setups.OLD_NEOVIM


class NewNeovim(Vim):
    editor = setups.NEW_NEOVIM


class Helix(Colours, setups.EditorTest):
    """Reads the screen, under a theme in which a colour's number is the code of a kind's letter."""

    def kinds_of(self, lines):
        self.set_up_helix()
        theme = [f'"{name}" = "{ord(kind)}"' for kind in KINDS for name in KINDS[kind][2].split()]
        theme += ['"variable" = "32"', '"ui.selection" = {}']
        self.write(".config/helix/themes/kinds.toml", "\n".join(theme))
        settings = 'theme = "kinds"\n[editor]\ngutters = []\nlsp.enable = false\n'
        self.write(".config/helix/config.toml", settings)
        self.write("a.dawn", "\n".join(lines) + "\n")
        self.start_helix("a.dawn", rows=len(lines) + 4)
        kinds, kind = "", " "
        for codes, text in re.findall(r"\x1b\[([\d;]*)m|(.)", self.screen_with("a.dawn"), re.S):
            if codes.startswith("38;5;"):
                kind = chr(int(codes.split(";")[2]))
            elif codes.split(";")[0] in ["0", "39"]:
                kind = " "
            kinds += text if text in ["", "\n"] else kind
        return kinds.split("\n")[: len(lines)]


if __name__ == "__main__":
    harness.main()
