"""The language reference covers the language. tests/docs_test.py runs its examples."""

import json
import re

from tests import harness
from tests.harness import ROOT
from tests.page_examples import blocks_of

PAGES = {path.stem: path.read_text() for path in sorted((ROOT / "docs/language").glob("*.md"))}
EXAMPLES = "\n".join(
    block.text
    for page in PAGES.values()
    for block in blocks_of(page)
    if block.language == "dawn" and block.kind != "error"
)
LEXER_ROWS = re.findall(
    r'\{"([^"]+)"(?:, true(?:, (\d+))?)?\}', (ROOT / "passes/lib/lexer/spelling.h").read_text()
)
SPELLINGS = {text for text, _ in LEXER_ROWS}
KEYWORDS = {text for text in SPELLINGS if text.isalpha()}
TOKEN = re.compile(
    r"""#.*|`[^`]*`|'(?:\\.|[^'\\])+'|"{3}|"|\w+|"""
    + "|".join(map(re.escape, sorted(SPELLINGS, key=len, reverse=True)))
)


def tokens_of(code):
    """The tokens of code and of its interpolations, but not the text of strings."""
    closers = []
    at = 0
    while True:
        in_text = closers and closers[-1] != "}"
        found = (re.compile(rf"\\.|\$\{{|{closers[-1]}") if in_text else TOKEN).search(code, at)
        if not found:
            return
        token, at = found[0], found.end()
        if closers and token == closers[-1]:
            closers.pop()
        elif token in ["{", "${"]:
            closers.append("}")
        elif token in ['"', '"""']:
            closers.append(token)
        if not in_text:
            yield token


def section(page, heading):
    return re.search(rf"^## {heading}\n(.*?)(?=^## |\Z)", PAGES[page], re.S | re.M)[1]


def first_column(table):
    """For each row, the code in its first cell."""
    cells = re.findall(r"^\| (`.*?) \| ", table, re.M)
    return [set(re.findall(r"`([^` ]+)`", cell.replace("\\|", "|"))) for cell in cells]


class Reference(harness.FolderTest):
    def test_text_and_comments_hold_no_tokens(self):
        code = 'let "if ${not f("\\" for")} else" # while\n`var` >>> \'%\' """a "use" b""" <-'
        self.assertEqual(
            set(tokens_of(code)) & SPELLINGS, {"let", "not", "(", ")", "}", ">>>", "<-"}
        )

    def test_each_token_is_in_an_example(self):
        self.assertLessEqual({"(", ">>>", "..", "comptime", "not"}, SPELLINGS)
        self.assertEqual(SPELLINGS - set(tokens_of(EXAMPLES)), set())

    def test_each_kind_of_syntax_node_is_in_an_example(self):
        schema = (ROOT / "ir-schema/syntax.proto").read_text()
        kinds = {kind.lower() for kind in re.findall(r"^ +SYNTAX_KIND_(\w+) =", schema, re.M)}
        self.assertIn("handler_arm", kinds)
        # The parser knows no names, so all the examples can be one module.
        self.write("all.dawn", EXAMPLES)
        parsed = self.dawnc("check", "--stop-after", "parse", "--dump-after", "parse", "all.dawn")
        self.assertEqual(parsed.status, 0, parsed.err[-2000:])
        seen = set(re.findall(r"^ *(\w+)", parsed.err, re.M))
        self.assertEqual(kinds - seen, {"none", "error"})

    def test_the_index_has_each_token(self):
        index = section("grammar", "Keywords") + section("grammar", "Symbols")
        self.assertEqual(SPELLINGS - set().union(*first_column(index)), set())

    def test_the_list_of_keywords(self):
        names = section("source", "Names")
        self.assertEqual(set(next(blocks_of(names)).text.split()), KEYWORDS)
        self.assertIn(f"These {len(KEYWORDS)} **keywords**", names)

    def test_the_table_of_precedence(self):
        levels = sorted({int(level) for _, level in LEXER_ROWS if level}, reverse=True)
        binary = [{text for text, own in LEXER_ROWS if own == str(level)} for level in levels]
        _postfix, _prefix, *listed = first_column(section("expressions", "Precedence"))
        self.assertEqual(listed, binary)

    def test_the_page_of_the_prelude_has_each_name(self):
        builtins = json.loads(self.dawnc("doc", "--builtins").out)
        traits = json.loads(self.dawnc("doc", "--stdlib").out)["traits"]
        functions = [function for group in builtins["groups"] for function in group["fns"]]
        names = {entry["name"] for entry in builtins["types"] + traits + functions}
        self.assertLessEqual({"Never", "StagedIter", "bracket"}, names)
        self.assertEqual(names - set(re.findall(r"`(\w+)[`(]", PAGES["prelude"])), set())


if __name__ == "__main__":
    harness.main()
