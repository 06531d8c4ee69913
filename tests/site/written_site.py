"""Reads a site that `doc --html` wrote."""

import os
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tests import harness

CHECKOUT = Path(__file__).resolve().parent.parent.parent


def write_manual():
    """What `./dev site` writes, and what the command said."""
    site = harness.new_folder() / "the manual"
    flags = ["--html", "--shipped", "--pages", CHECKOUT, "-o", site]
    result = harness.run(harness.DAWNC, "doc", *flags, cwd=site.parent)
    assert result.status == 0, result.err
    return site, result.err


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.links, self.turns = set(), [], [], {}
        self.html, self.pieces = path.read_text(), []
        self.feed(self.html)
        self.text = "".join(self.pieces)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [attributes[key] for key in ["href", "src"] if attributes.get(key)]
        if tag == "a" and "rel" in attributes:
            self.turns[attributes["rel"]] = attributes["href"]

    def handle_data(self, data):
        self.pieces.append(data)


def pages_of(site):
    return {str(path.relative_to(site)): Page(path) for path in sorted(site.rglob("*.html"))}


def target_of(name, link):
    """The file and the anchor that a link in the page `name` leads to."""
    parts = urlsplit(link)
    file = os.path.normpath(os.path.join(os.path.dirname(name), unquote(parts.path)))
    return file if parts.path else name, unquote(parts.fragment)


def dead_links(site, pages, links):
    """Those among the pairs of a page and a link that lead to no file, or to no anchor."""
    files = {str(path.relative_to(site)) for path in site.rglob("*") if path.is_file()}
    dead = []
    for name, link in links:
        file, anchor = target_of(name, link)
        if link.startswith(("https://", "http://")):
            continue
        if file not in files or (anchor and anchor not in pages[file].ids):
            dead.append(f"{name}: {link}")
    return dead


def faults_of(site, pages):
    """Dead links, and ids that differ at most in case."""
    links = [(name, link) for name, page in pages.items() for link in page.links]
    return dead_links(site, pages, links) + [
        f"{name}: two ids are alike"
        for name, page in pages.items()
        if len({one.lower() for one in page.ids}) < len(page.ids)
    ]
