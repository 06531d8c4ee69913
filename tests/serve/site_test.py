"""`dawnc build --site`."""

import shutil

from tests import harness
from tests.serve.app import WASM_MAGIC, AppTest, speaking

BUILT = [".dawn-site", "app.wasm", "index.html", "tea-dom/app.mjs"]
USES_WIRE = "use tea_dom/wire.{Request}\npub alias Asked = Request\n"
USES_RENDER = """use tea_dom/dsl.{div}
use tea_dom/node.{Node}
use tea_dom/render.{to_html}
pub fn page() -> String = {
  let empty: Node[Int] = div()
  to_html(empty)
}
"""


class Site(AppTest):
    def build(self, folder="site", target="app"):
        return self.dawnc("build", "--site", folder, "-O0", target)

    def files(self, folder="site"):
        root = self.folder / folder
        return {
            str(path.relative_to(root)): path.read_bytes()
            for path in sorted(root.rglob("*"))
            if path.is_file()
        }

    def test_it_has_the_reactor_the_projects_own_host_and_a_page(self):
        self.write("dom/js/more.mjs", "// more\n")
        self.write("dom/js/notes.txt", "")
        self.assert_prints(self.dawnc("build", "--site", "out/my site", "app"), "")
        files = self.files("out/my site")
        self.assertEqual(list(files), [*BUILT, "tea-dom/more.mjs"])
        self.assertEqual(files["tea-dom/app.mjs"], b"// the host\n")
        self.dawnc("build", "--target", "wasm", "--reactor", "-O2", "app", "-o", "same.wasm")
        self.assertEqual(files["app.wasm"], (self.folder / "same.wasm").read_bytes())
        page = files["index.html"].decode()
        self.assertIn("<title>my_app</title>", page)
        self.assertNotRegex(page, r'style\.css|reload|"/')

    def test_a_lone_file_takes_the_shipped_host_and_its_name_stays_text(self):
        self.write("<b>&.dawn", USES_WIRE + harness.HELLO)
        self.assert_prints(self.build(target="<b>&.dawn"), "")
        files = self.files()
        self.assertIn(b"<title>&lt;b&gt;&amp;</title>", files["index.html"])
        host = harness.PREFIX / "share/dawn/packages/tea-dom/js"
        self.assertEqual(
            {name: content for name, content in files.items() if name.startswith("tea-dom/")},
            {f"tea-dom/{path.name}": path.read_bytes() for path in host.glob("*.mjs")},
        )

    def test_web_is_copied_without_its_litter(self):
        kept = ["style.css", "img/café 1.png", "odd\n\\name", ".nojekyll", ".well-known/a"]
        for name in [*kept, ".env", ".git/config", "style.css~", "#style.css#"]:
            self.write(f"app/web/{name}", b"\xef\xbb\xbf\r\n\xff")
        for _ in range(2):
            self.assert_prints(self.build(), "")
            files = self.files()
            self.assertCountEqual(files, BUILT + kept)
        self.assertEqual({files[name] for name in kept}, {b"\xef\xbb\xbf\r\n\xff"})
        self.assertIn(b'<link rel="stylesheet" href="style.css">', files["index.html"])
        shutil.rmtree(self.folder / "app/web")
        self.write("app/web/index.html", "mine")
        self.assert_prints(self.build(), "")
        self.assertEqual(list(self.files()), BUILT)
        self.assertEqual(self.files()["index.html"], b"mine")
        self.assertFalse((self.folder / "site/img").exists())

    def test_only_links_within_web_are_followed(self):
        self.write("app/web/a/real.txt", "real")
        self.write("app/web/.env", "secret")
        links = {"b": "a", "out": "../dawn.toml", "env": ".env", "lost": "nothing", "a/up": ".."}
        for name, target in links.items():
            (self.folder / "app/web" / name).symlink_to(target)
        result = self.build()
        self.assertEqual(result.status, 0)
        for name in ["out", "env", "lost", "a/up"]:
            self.assertIn(f"warning: app/web/{name} is left out", result.err)
        self.assertCountEqual(self.files(), [*BUILT, "a/real.txt", "b/real.txt"])

    def test_a_file_and_a_folder_may_change_places(self):
        for name in ["docs", "docs/deep/page", "docs"]:
            shutil.rmtree(self.folder / "app/web", ignore_errors=True)
            self.write(f"app/web/{name}", "text")
            self.assert_prints(self.build(), "")
            self.assertCountEqual(self.files(), [*BUILT, name])

    def test_the_users_files_stay(self):
        self.write("site/CNAME", "mine")
        self.write("site/equal.txt", "equal")
        for name in ["equal.txt", "edited.txt"]:
            self.write(f"app/web/{name}", "equal")
        self.assert_prints(self.build(), "")
        self.write("site/edited.txt", "edited")
        self.write("site/tea-dom/mine.mjs", "mine")
        shutil.rmtree(self.folder / "app/web")
        self.assert_prints(self.build(), "")
        self.assertCountEqual(
            self.files(), [*BUILT, "CNAME", "equal.txt", "edited.txt", "tea-dom/mine.mjs"]
        )

    def test_a_file_in_the_way_stops_it_before_any_change(self):
        for name in ["index.html", "tea-dom", "app.wasm/inner"]:
            with self.subTest(name):
                shutil.rmtree(self.folder / "site", ignore_errors=True)
                self.write(f"site/{name}", "mine")
                self.assert_fails(self.build(), 2, "is in the way, and no earlier build wrote it")
                self.assertEqual(self.files(), {name: b"mine"})

    def test_it_writes_and_removes_nothing_outside(self):
        self.assert_prints(self.build(), "")
        (self.folder / "site/tea-dom").rename(self.folder / "elsewhere")
        (self.folder / "site/tea-dom").symlink_to("../elsewhere")
        self.write("dom/js/app.mjs", "// a new host\n")
        self.assert_fails(self.build(), 2, "site/tea-dom is in the way")
        (self.folder / "site/tea-dom").unlink()
        listed = self.folder / "site/.dawn-site"
        listed.write_text(listed.read_text().replace("tea-dom/", "../elsewhere/"), newline="\r\n")
        self.assert_prints(self.build(), "")
        self.assertEqual(self.files("elsewhere"), {"app.mjs": b"// the host\n"})

    def test_a_failed_build_leaves_the_site_whole(self):
        self.write("app/web/old.txt", "old")
        self.assert_prints(self.build(), "")
        self.write("site/index.html", "edited")
        before = self.files()
        (self.folder / "app/web/old.txt").unlink()
        self.write("app/src/main.dawn", speaking("other words"))
        self.assert_fails(self.build(), 2, "has changed since an earlier build wrote it")
        self.write("app/src/main.dawn", speaking("${missing}"))
        self.assert_fails(self.build(), 1, "app/src/main.dawn:2")
        self.assertEqual(self.files(), before)
        self.assertEqual(self.build("fresh").status, 1)
        self.assertFalse((self.folder / "fresh").exists())

    def test_it_may_go_in_the_project_but_not_in_what_the_build_reads(self):
        (self.folder / "link").symlink_to("app/src")
        for folder in ["app/web", "app/web/out/", "app/src", "link/out"]:
            self.assert_fails(self.build(folder), 2, "which the build reads")
        self.write("app/web/a.txt", "a")
        for _ in range(2):
            result = harness.run(harness.DAWNC, "build", "--site=.", "-O0", cwd=self.folder / "app")
            self.assert_prints(result, "")
        self.assertCountEqual(
            self.files("app"), [*BUILT, "a.txt", "web/a.txt", "dawn.toml", "src/main.dawn"]
        )
        self.write("app/web/src/more.dawn", "")
        self.assert_fails(self.build("app"), 2, "which the build reads")

    def test_misuse(self):
        self.write("plain.dawn", harness.HELLO)
        self.write("renders.dawn", USES_RENDER + harness.HELLO)
        for words, message in [
            ("--site site plain.dawn", "plain.dawn is no tea-dom app"),
            ("--site site renders.dawn", "renders.dawn is no tea-dom app"),
            ("--site plain.dawn app", "plain.dawn is a file"),
            ("--site= app", "needs a folder's name"),
            ("--site site -o a app", "does not go with `-o`"),
            ("--site site --target tile app", "takes no other `--target`"),
        ]:
            self.assert_fails(self.dawnc("build", *words.split()), 2, message)
        self.write("app/web/app.wasm", WASM_MAGIC)
        self.assert_fails(self.build(), 2, "app/web/app.wasm is in the way")
        self.assertFalse((self.folder / "site").exists())


if __name__ == "__main__":
    harness.main()
