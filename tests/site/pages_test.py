"""The manual as a site, and the sites that `doc --html --pages` writes for other projects."""

import json
import re
import unittest

from tests import harness
from tests.harness import PREFIX
from tests.site import written_site
from tests.site.written_site import CHECKOUT, faults_of, pages_of, target_of


class Manual(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        cls.site, cls.messages = written_site.write_manual()
        cls.pages = pages_of(cls.site)
        script = (cls.site / "entries.js").read_text()
        cls.entries = json.loads(script[script.index("[") : script.rindex(";")])

    def entry(self, page, anchor):
        html = self.pages[page].html
        return html[html.index(f'id="{anchor}"') :].split("<section")[0]

    def test_every_link_and_anchor_leads_somewhere(self):
        self.assertNotIn("warning", self.messages)
        self.assertEqual(faults_of(self.site, self.pages), [])
        results = [("index.html", entry[4]) for entry in self.entries]
        self.assertGreater(len(results), 2000)
        self.assertEqual(written_site.dead_links(self.site, self.pages, results), [])

    def test_every_page_can_be_reached_from_the_first(self):
        reached, waiting = set(), ["index.html"]
        while waiting:
            name = waiting.pop()
            if name in self.pages and name not in reached:
                reached.add(name)
                waiting += [target_of(name, link)[0] for link in self.pages[name].links]
        self.assertEqual(reached, set(self.pages))
        for source in CHECKOUT.glob("docs/**/*.md"):
            self.assertIn(str(source.relative_to(CHECKOUT).with_suffix(".html")), reached)

    def test_next_follows_the_reading_order(self):
        order = (CHECKOUT / "docs/README.md").read_text()
        listed = re.findall(r"^\|[^\[\n]*\[[^]]*\]\(([\w/-]+)\.md\)", order, re.M)
        followed = ["docs/README.html"]
        while link := self.pages[followed[-1]].turns.get("next"):
            followed.append(target_of(followed[-1], link)[0])
        wanted = [f"docs/{name}.html" for name in dict.fromkeys(listed)]
        self.assertGreater(len(wanted), 40)
        self.assertEqual(followed[1 : len(wanted) + 1], wanted)

    def test_every_shipped_package_is_there(self):
        shipped = {path.name for path in (PREFIX / "share/dawn/packages").iterdir()}
        found = {entry[1].replace("_", "-") for entry in self.entries if entry[0] == "package"}
        self.assertEqual(found, shipped)
        self.assertIn("dawnc add tea-dom", self.pages["mod-tea_dom--dsl.html"].text)

    def test_an_entry_says_how_to_use_it(self):
        entry = self.entry("mod-std--io.html", "fn.read_file")
        for part in ["<code>use std/io</code>", "#fn.with_fs_real", "mod-std--memfs.html#fn."]:
            self.assertIn(part, entry)
        self.assertIn('class="block dawn"', entry)
        self.assertIn("#fn.with_http_real", self.entry("mod-http--http.html", "fn.get"))
        self.assertIn("No <code>use</code> is needed", self.entry("mod-std--list.html", "fn.sort"))

    def test_basic_types_lead_to_their_modules(self):
        entry = self.entry("mod-std--str.html", "fn.repeat") + self.entry(
            "mod-std--str.html", "fn.split"
        )
        links = {name: url for url, name in re.findall(r'href="([^"]*)"><span[^>]*>(\w+)', entry)}
        for name, module in [("String", "str"), ("List", "list"), ("Int", "math")]:
            self.assertEqual(links[name], f"mod-std--{module}.html")
            self.assertIn(f"type.{name}", self.pages[links[name]].ids)

    def test_a_constant_is_not_the_type_of_its_name(self):
        self.assertIn(">const</span>", self.entry("mod-std--int-i32.html", "const.I32"))
        self.assertIn(">type</span>", self.entry("mod-std--int-i32.html", "type.I32"))

    def test_no_default_is_left_out(self):
        for name, page in self.pages.items():
            for signature in re.findall(r'<pre class="signature">(.*?)</pre>', page.html, re.S):
                self.assertNotIn("= ...", signature, name)


class ProjectPages(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("p/src/shapes.dawn", "## The area.\npub fn area() -> Int = 1\n")
        self.write("p/README.md", "# Shapes\n")

    def write_site(self):
        self.result = self.dawnc("doc", "--html", "--pages", "p", "-o", "site", "p")
        self.assertEqual(self.result.status, 0, self.result.err)
        pages = pages_of(self.folder / "site")
        self.assertEqual(faults_of(self.folder / "site", pages), [])
        return pages

    def test_the_api_alone(self):
        self.write(
            "p/src/shapes.dawn",
            "## Has *some* [`Ab`]s, such as `a. b`. More.\n\n"
            "## <script>alert(1)</script> &\n##\n## [go](javascript:alert(1)) ![far](https://example.com/a)\n"
            "##\n## <img src=x onerror=alert(1)>\n"
            "pub fn ab(x: Ab) -> Option[Int] = None\n"
            "pub type Ab = Round | ROund\npub type AB = { x: Int }\n"
            "test ab { assert ab(Round) == None }\n",
        )
        self.assert_fails(self.dawnc("doc", "--html", "-o", "my site", "p"), 0, "index.html")
        pages = pages_of(self.folder / "my site")
        self.assertEqual(faults_of(self.folder / "my site", pages), [])
        shapes = pages["mod-shapes.html"]
        for text in ["<script>alert(1)</script> &", "<img src=x", "test ab { assert ab(Round)"]:
            self.assertIn(text, shapes.text)
        for markup in ["<img src=x", '="javascript', 'src="https']:
            self.assertNotIn(markup, shapes.html)
        for link in [
            "mod-std--option.html",
            "mod-shapes.html#type.Ab",
            "mod-shapes.html#type.AB-2",
        ]:
            self.assertIn(link, shapes.links)
        self.assertIn("Has some Abs, such as a. b.\n", pages["index.html"].text)

    def test_order_anchors_and_files(self):
        self.write("p/docs/README.md", "# All\n## Start\n- [Second](<b 2.md>)\n- [a.md](a.md)\n")
        self.write("p/docs/b 2.md", "\ufeff# B\r\n\r\n| Code |\r\n|---|\r\n| [one](e/1.md) |\r\n")
        self.write("p/docs/e/1.md", "# One\n")
        self.write("p/docs/dot.png", b"\x89PNG\xff")
        self.write(
            "p/docs/a.md",
            "# A\n## `x |> f`, Über\n## Same\n## Same\n<!-- unseen -->\n\n"
            "[up](#x--f-über) [b](b%202.md#b) [src](../src) ![dot](dot.png) `shapes.area`\n",
        )
        pages = self.write_site()
        page = pages["docs/a.html"]
        self.assertEqual(page.ids[-4:], ["a", "x--f-über", "same", "same-1"])
        self.assertEqual(page.turns, {"prev": "../docs/b%202.html"})
        self.assertIn("../mod-shapes.html#fn.area", page.links)
        self.assertNotIn("unseen", page.html)
        self.assertIn("table", pages["docs/b 2.html"].tags)
        self.assertIn('class="parent"><a href="../../docs/b%202.html"', pages["docs/e/1.html"].html)
        self.assertIn("pub fn area() -> Int = 1", pages["files/src/shapes.dawn.html"].text)
        self.assertEqual((self.folder / "site/files/docs/dot.png").read_bytes(), b"\x89PNG\xff")

    def test_highlighting_changes_no_text(self):
        code = 'with x <- f("a # ${g("<b>")} \\n", \'c\') # why\nlet with = """\n  é\n  """ @ "open'
        self.write("p/README.md", f"# Shapes\n```dawn exit=1\n{code}\n```\n```output\n<i>\n```\n")
        page = self.write_site()["index.html"]
        self.assertIn(code, page.text)
        for style, text in [("keyword", "with"), ("comment", "# why"), ("string", "a # ")]:
            self.assertEqual(page.html.count(f'<span class="{style}">{text}</span>'), 1)
        self.assertIn('<div class="block output"><pre><code>&lt;i&gt;', page.html)

    def test_text_stays_text(self):
        self.write(
            "p/README.md",
            "# <b>x</b>\n<script>alert(1)</script>\n\n[go](javascript:alert(1)) "
            '![far](https://example.com/a.png)\n```"><b>\n<b>\n```\n',
        )
        page = self.write_site()["index.html"]
        self.assertIn("<script>alert(1)</script>", page.text)
        for markup in ["<b>", '="javascript', 'src="https']:
            self.assertNotIn(markup, page.html)

    def test_only_the_folders_own_files_are_copied(self):
        for name in ["outside.txt", "p/src/.hidden.dawn", "p/src/key.pem"]:
            self.write(name, "s3cret")
        (self.folder / "p/link.txt").symlink_to("../outside.txt")
        self.write("p/README.md", "# S\n[a](../outside.txt) [b](link.txt) [c](gone.md) [d](src)\n")
        pages = self.write_site()
        warned = re.findall(r"warning: p/README.md links to (\S+),", self.result.err)
        self.assertEqual(warned, ["../outside.txt", "link.txt", "gone.md"])
        self.assertIn("a b c d", pages["index.html"].text)
        self.assertEqual([name for name, page in pages.items() if "s3cret" in page.text], [])

    def test_a_folder_without_a_readme(self):
        result = self.dawnc("doc", "--html", "--pages", "p/src", "-o", "site")
        self.assert_fails(result, 2, "p/src has no README.md")


if __name__ == "__main__":
    harness.main()
