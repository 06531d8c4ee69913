"""What the docs link to, and each file of the project that they or a comment name, exists."""

import os
import re
import unittest
from pathlib import Path

from tests import harness

CHECKOUT = Path(__file__).resolve().parent.parent
FOLDERS = (
    "build|corpora|docs|drivers|examples|fuzz|ir-schema|packages|passes|runtime-[a-z]+|std|tests"
)
SOURCES = {".cc", ".h", ".c", ".inc", ".proto", ".java", ".py", ".bzl", ".sh"}
# Its paths are those of another repository.
FOREIGN_PAGE = CHECKOUT / "docs/reference/compatibility.md"


def files():
    for folder, subfolders, names in os.walk(CHECKOUT):
        subfolders[:] = [name for name in subfolders if name[0] != "." and name != "dist"]
        yield from (Path(folder, name) for name in names)


FILES = sorted(files())
PAGES = [path for path in FILES if path.suffix == ".md"]


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.S | re.M)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", prose_of(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def links_of(page):
    """Each relative link, as the file and the anchor that it leads to."""
    without_code = re.sub(r"``.*?``|`.*?`", "code", prose_of(page))
    for path, anchor in re.findall(r"\]\((?!\w+://)([^)#]*)#?([^)]*)\)", without_code):
        yield (page.parent / path).resolve() if path else page, anchor


def exists(path):
    """`*`, `<name>` and `NAME` stand for any name, and `std/list.set` for its module's file."""
    pattern = re.sub(r"<\w+>|\b(?!README|BUILD|WORKSPACE)[A-Z]{4,}\b", "*", path).rstrip("/")
    module = re.match(r"std/[\w/]+", pattern)
    if module and (CHECKOUT / f"{module[0]}.dawn").exists():
        return True
    return any(CHECKOUT.glob(pattern)) or is_generated(path)


def is_generated(path):
    build = (CHECKOUT / path).with_name("BUILD")
    return build.exists() and re.search(rf'outs = \[[^]]*"{Path(path).name}"', build.read_text())


def shown(path):
    return os.path.relpath(path, CHECKOUT)


class Links(unittest.TestCase):
    maxDiff = None

    def test_links_and_anchors(self):
        links = [(page, *link) for page in PAGES for link in links_of(page)]
        self.assertGreater(len(links), 100)
        broken = [
            f"{shown(page)}: {shown(target)}#{anchor}"
            for page, target, anchor in links
            if not target.exists() or (anchor and anchor not in anchors_of(target))
        ]
        self.assertEqual(broken, [])

    def test_paths_in_the_docs(self):
        named = [
            (page, path)
            for page in PAGES
            if page != FOREIGN_PAGE
            for path in re.findall(rf"`((?:{FOLDERS})/[\w\-./*<>]*)`", prose_of(page))
        ]
        self.assertGreater(len(named), 50)
        self.assertEqual([f"{shown(page)}: {path}" for page, path in named if not exists(path)], [])

    def test_paths_in_comments(self):
        named = [
            (source, path)
            for source in FILES
            if source.suffix in SOURCES
            for comment in re.findall(r'(?:// |# |\* |""").*', source.read_text())
            for path in re.findall(rf"(?<![\w/-])(?:{FOLDERS})/[\w\-/]+\.\w+", comment)
            if Path(path).suffix in SOURCES | {".md", ".dawn"}
        ]
        self.assertGreater(len(named), 20)
        self.assertEqual([f"{shown(file)}: {path}" for file, path in named if not exists(path)], [])

    def test_both_indexes_have_every_page(self):
        order = CHECKOUT / "docs/README.md"
        # The list of error codes leads to their pages.
        pages = [
            shown(page)
            for page in PAGES
            if page.parent.parent == order.parent and page.parent.name != "errors"
        ]
        for index in [order, CHECKOUT / "README.md"]:
            listed = {shown(target) for target, _ in links_of(index)}
            self.assertEqual([page for page in pages if page not in listed], [], shown(index))


if __name__ == "__main__":
    harness.main()
