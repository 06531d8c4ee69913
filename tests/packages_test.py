"""Dependencies by path, by URL and from Maven, and the commands that manage them."""

import hashlib
import os
import pty
import shutil
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests import harness
from tests.package_server import Server, content_hash, package, tarred, zipped

HEAD = 'schema = 1\nname = "app"\n'
GREET = package("greet", "1.0.0", 'pub fn text() -> String = "hello"\n')
DEBIAN_MAVEN = Path("/usr/share/maven-repo")


class ProjectTest(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.server = Server()
        self.addCleanup(self.server.stop)
        self.cache = self.folder / "cache"
        self.env = {"XDG_CACHE_HOME": self.cache, "DAWN_MAVEN_MIRROR": DEBIAN_MAVEN}
        self.manifest = self.write("app/dawn.toml", HEAD)
        self.main("use greet/lib", "lib.text()")

    def run_here(self, *command, **options):
        return super().run_here(*command, env=self.env, **options)

    def main(self, imports, text):
        self.write("app/src/main.dawn", f"{imports}\npub fn main() -> Unit !io = print({text})\n")

    def lay_out(self, folder, files):
        for path, content in files.items():
            self.write(f"{folder}/{path}", content)

    def entry(self, alias, files, archive=None, name=None):
        name = name or content_hash(files)[3:11] + ".zip"
        url = self.server.publish(name, zipped(files) if archive is None else archive)
        return f'[deps.{alias}]\nurl = "{url}"\nhash = "{content_hash(files)}"\n'

    def depend(self, text):
        self.manifest.write_text(HEAD + text)

    def add(self, *arguments):
        return self.dawn("add", "--dir", "app", *arguments)

    def stored_packages(self):
        return sorted(self.cache.rglob("d1-*"))


class Archives(ProjectTest):
    def test_the_hash_is_of_the_files_however_they_are_packed(self):
        files = {**GREET, "notes/说明 1.txt": b"\0\xff"}
        for archive in [
            zipped(files),
            zipped(files, "v1/"),
            tarred(files, "./"),
            tarred(files, "v1/"),
        ]:
            shutil.rmtree(self.cache, ignore_errors=True)
            self.depend(self.entry("greet", files, archive))
            self.assert_prints(self.dawnc("run", "-O0", "app"), "hello")

    def test_a_filled_cache_needs_no_network(self):
        self.depend(self.entry("greet", GREET))
        self.assert_prints(self.dawnc("check", "app"), "ok\n")
        self.assert_prints(self.dawn("run", "app"), "hello")
        self.assertEqual(len(self.server.requests), 1)

    def test_a_package_in_a_subfolder_reaches_its_sibling(self):
        outer = package(
            "greet",
            "1.0.0",
            "use word/lib\npub fn text() -> String = lib.text()\n",
            '[deps]\nword = "../word"\n',
        )
        inner = package("word", "1.0.0", 'pub fn text() -> String = "inner"\n')
        files = {f"greet/{p}": c for p, c in outer.items()} | {
            f"word/{p}": c for p, c in inner.items()
        }
        self.depend(self.entry("greet", files) + 'subdir = "greet"\n')
        self.assert_prints(self.dawn("run", "app"), "inner")

    def test_the_highest_version_asked_for_serves_everyone(self):
        def word(version):
            return self.entry(
                "word", package("word", version, f'pub fn text() -> String = "{version}"\n')
            )

        relay = "use word/lib\npub fn text() -> String = lib.text()\n"
        self.depend(
            self.entry("a", package("a", "1.0.0", relay, word("1.9.0")))
            + self.entry("b", package("b", "1.0.0", relay, word("1.10.0")))
            + word("1.2.0")
        )
        self.main(
            "use a/lib as a\nuse b/lib as b\nuse word/lib",
            '"${a.text()} ${b.text()} ${lib.text()}"',
        )
        self.assert_prints(self.dawn("run", "app"), "1.10.0 1.10.0 1.10.0")

    def test_a_folder_stands_in_for_an_archive(self):
        relay = "use greet/lib\npub fn text() -> String = lib.text()\n"
        self.lay_out("fixed", package("greet", "0.1.0", 'pub fn text() -> String = "fixed"\n'))
        middle = package("middle", "1.0.0", relay, self.entry("greet", GREET))
        self.depend('[deps]\ngreet = "../fixed"\n' + self.entry("middle", middle))
        self.main("use middle/lib", "lib.text()")
        self.assert_prints(self.dawn("run", "app"), "fixed")

    def test_builds_at_once_share_the_cache(self):
        self.depend(self.entry("greet", GREET))
        with ThreadPoolExecutor() as pool:
            for result in pool.map(lambda _: self.dawnc("run", "-O0", "app"), range(6)):
                self.assert_prints(result, "hello")
        self.assert_prints(self.dawn("cache", "verify"), "1 package checked, 0 damaged\n")
        self.assertEqual(len(self.stored_packages()), 1)

    def test_verify_finds_a_changed_file(self):
        self.depend(self.entry("greet", GREET))
        self.assert_prints(self.dawn("check", "app"), "ok\n")
        (self.stored_packages()[0] / "src/lib.dawn").write_text("")
        result = self.dawnc("cache", "verify")
        self.assertEqual((result.status, result.out), (1, "1 package checked, 1 damaged\n"))
        self.assertIn(content_hash(GREET)[3:], result.err)

    def test_a_damaged_package_is_fetched_again(self):
        self.depend(self.entry("greet", GREET))
        self.assert_prints(self.dawnc("check", "app"), "ok\n")
        source = self.stored_packages()[0] / "src/lib.dawn"
        source.write_text(source.read_text().replace("hello", "jello"))
        self.assert_prints(self.dawnc("run", "-O0", "app"), "hello")
        self.assert_prints(self.dawn("cache", "verify"), "1 package checked, 0 damaged\n")
        self.assertEqual(len(self.server.requests), 2)

    def test_a_terminal_shows_progress(self):
        self.depend(self.entry("greet", GREET, name="greet.zip"))
        screen, terminal = pty.openpty()
        subprocess.run(
            [harness.DAWNC, "check", self.folder / "app"],
            env={"PATH": os.environ["PATH"], "XDG_CACHE_HOME": str(self.cache)},
            stdout=terminal,
            stderr=terminal,
            check=True,
        )
        self.assertIn(b"downloading greet.zip", os.read(screen, 4096))
        os.close(screen)
        os.close(terminal)


class Refusals(ProjectTest):
    def assert_refused(self, message, *command):
        before = self.manifest.read_bytes()
        result = self.dawn(*(command or ["check", "app"]))
        self.assertNotEqual(result.status, 0)
        self.assertIn(message, result.err)
        self.assertEqual(self.manifest.read_bytes(), before)
        self.assertEqual(self.stored_packages(), [])
        self.assertEqual(list(self.folder.rglob("outside*")), [])

    def check_archive(self, message, archive, name="greet.zip"):
        entry = self.entry("greet", GREET, archive(), name)
        self.assert_refused(message, "add", "--dir", "app", self.server.url(name))
        self.depend(entry)
        self.assert_refused(message)

    def test_a_wrong_hash_names_the_right_one(self):
        other = {**GREET, "extra": b""}
        self.depend(self.entry("greet", GREET, zipped(other)))
        self.assert_refused("theirs is " + content_hash(other))
        self.assert_refused("dawn.toml:3")

    def test_a_good_archive_is_not_kept_beside_a_bad_one(self):
        other = package("other", "1.0.0", "")
        self.depend(self.entry("greet", GREET) + self.entry("other", other, b"<html>"))
        self.assert_refused("no zip or tar.gz")

    def test_a_missing_archive(self):
        self.assert_refused("404", "add", "--dir", "app", self.server.url("absent.zip"))

    def test_another_version_than_the_one_asked_for(self):
        self.depend(self.entry("greet", GREET) + 'version = "2.0.0"\n')
        self.assert_refused("asks for version 2.0.0, but the archive holds 1.0.0")

    def test_an_archive_cannot_depend_on_a_folder_outside_it(self):
        self.lay_out("word", package("word", "1.0.0", ""))
        files = package("greet", "1.0.0", "", f'[deps]\nword = "{self.folder}/word"\n')
        self.depend(self.entry("greet", files))
        self.assert_refused("leaves the archive")

    def test_a_cycle(self):
        self.lay_out("greet", package("greet", "1.0.0", "", '[deps]\napp = "../app"\n'))
        self.assert_refused("app -> greet -> app", "add", "--dir", "app", "../greet")

    def test_a_misspelt_key(self):
        self.depend(self.entry("greet", GREET).replace("hash", "hsah"))
        self.assert_refused("did you mean `hash`?")
        self.assert_refused("did you mean `hash`?", "add", "--dir", "app", "json")

    def test_an_unknown_name_lists_what_ships(self):
        self.assert_refused("fspath, http, json", "add", "--dir", "app", "jsno")

    def test_one_path_for_two_modules(self):
        self.lay_out("greet", GREET)
        self.depend('[deps]\ngreet = "../greet"\n')
        self.write("app/src/greet/own.dawn", "")
        self.assert_prints(self.dawn("check", "app"), "ok\n")
        self.write("app/src/greet/lib.dawn", "")
        self.assert_refused("two modules: src/greet/lib.dawn and ../greet/src/lib.dawn")
        self.main("use greet/own", '""')
        self.assert_refused("the dependency `greet` hides src/greet/own.dawn")
        self.write("app/src/std/str.dawn", "")
        self.main("use std/str", 'str.trim("")')
        self.assert_refused("two modules: src/std/str.dawn and", "check", "app/src/main.dawn")

    def test_dbg_in_a_folder_but_not_in_an_archive(self):
        files = package("greet", "1.0.0", 'pub fn text() -> String = dbg("a")\n')
        self.lay_out("greet", files)
        self.depend('[deps]\ngreet = "../greet"\n')
        result = self.dawnc("run", "app")
        self.assertEqual((result.out, result.err), ("a", '[greet/src/lib.dawn:1:27] "a" = "a"\n'))
        self.depend(self.entry("greet", files))
        self.assert_fails(self.dawnc("check", "app"), 1, "`dbg`")


for name, *arguments in [
    ("a_cut_download", "cannot download", lambda: zipped(GREET), "cut/greet.zip"),
    ("a_cut_zip", "cut short", lambda: zipped(GREET)[:-30]),
    ("a_cut_tar", "cut short", lambda: tarred({**GREET, "x": os.urandom(99999)})[:-5000]),
    ("an_empty_file", "no zip or tar.gz", lambda: b""),
    ("a_path_upward", "leaves the archive", lambda: zipped({**GREET, "a/../../outside": b""})),
    ("an_absolute_path", "leaves the archive", lambda: tarred({**GREET, "/dev/null/a": b""})),
    ("a_symbolic_link", "is a link", lambda: tarred(GREET, link=tarfile.SYMTYPE)),
    ("a_hard_link", "is a link", lambda: tarred(GREET, link=tarfile.LNKTYPE)),
    ("a_file_that_is_a_folder", "cannot unpack", lambda: zipped({**GREET, "dawn.toml/a": b""})),
    ("too_much_content", "more than 256 MiB", lambda: tarred({**GREET, "x": bytes(257 << 20)})),
]:
    harness.add_test(Refusals, name, Refusals.check_archive, *arguments)


class Add(ProjectTest):
    def test_an_archive(self):
        url = self.server.publish("greet.tar.gz", tarred(GREET, "top/"))
        self.assert_prints(self.add(url), f"Added greet as `greet` (version 1.0.0 from {url})\n")
        entry = (
            f'\n[deps.greet]\nurl = "{url}"\nversion = "1.0.0"\nhash = "{content_hash(GREET)}"\n'
        )
        self.assertEqual(self.manifest.read_text(), HEAD + entry)
        self.assert_prints(self.dawn("run", "app"), "hello")
        self.assertEqual(len(self.server.requests), 1)

    def test_a_newer_archive_updates_the_entry_in_place(self):
        def manifest(name, files, version):
            return (
                f'{HEAD}\n[deps.greet] # 问候\n  hash = "{content_hash(files)}"  # why\n'
                f'  url   = "{self.server.publish(name, zipped(files))}"\n'
                f'  version = "{version}"\n# the end\n'
            )

        self.manifest.write_text(manifest("1.zip", GREET, "1.0.0"))
        wanted = manifest("2.zip", package("greet", "1.1.0", ""), "1.1.0")
        self.assertEqual(self.add(self.server.url("2.zip")).status, 0)
        self.assertEqual(self.manifest.read_text(), wanted)

    def check_layout(self, before, after):
        self.lay_out("my greet", GREET)
        self.lay_out("word", package("word", "1.0.0", ""))
        for save in [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n")]:
            self.manifest.write_bytes(save(HEAD + before).encode())
            self.assertEqual(self.add("../my greet").err, "")
            self.assertEqual(self.manifest.read_bytes().decode(), save(HEAD + after))

    def test_a_shipped_package_in_a_project_with_no_manifest(self):
        self.manifest.unlink()
        self.assertEqual(self.add("fspath", "--as", "paths").status, 0)
        self.assertEqual(
            self.manifest.read_text(), HEAD + '\n[deps]\npaths = { shipped = "fspath" }\n'
        )
        self.main("use paths/fspath", 'fspath.join("a", "b")')
        self.assert_prints(self.dawn("run", "app"), "a/b")

    def test_a_maven_coordinate_replaces_the_artifacts_version(self):
        self.depend('[java-deps]\ndb = "org.xerial:sqlite-jdbc:3.0" # old\n')
        self.assertEqual(self.add("org.xerial:sqlite-jdbc:3.1").status, 0)
        wanted = HEAD + '[java-deps]\ndb = "org.xerial:sqlite-jdbc:3.1" # old\n'
        self.assertEqual(self.manifest.read_text(), wanted)


LINE = 'greet = "../my greet"\n'
for name, *arguments in [
    ("no_last_newline", "# note", "# note\n\n[deps]\n" + LINE),
    (
        "a_section_in_the_middle",
        '[deps] # ours\n\tword = "../word" # 词\n\n# Java\n[java-deps]\n',
        f'[deps] # ours\n\tword = "../word" # 词\n{LINE}\n# Java\n[java-deps]\n',
    ),
    (
        "an_old_path",
        "[deps]\ngreet   = '../旧' # keep\n",
        '[deps]\ngreet   = "../my greet" # keep\n',
    ),
]:
    harness.add_test(Add, name, Add.check_layout, *arguments)


class Maven(ProjectTest):
    def setUp(self):
        super().setUp()
        # slf4j-nop brings slf4j-api, whose class the program uses.
        self.depend('[java-deps]\nnop = "org.slf4j:slf4j-nop:debian"\n')
        self.main('use java "org.slf4j.LoggerFactory"', 'LoggerFactory.getLogger("a")!.getName()!')

    def test_jars_are_transitive_and_cached(self):
        self.assert_prints(self.dawn("run", "app"), "NOP")
        self.env["DAWN_MAVEN_MIRROR"] = self.server.url("empty")
        self.assert_prints(self.dawn("run", "app"), "NOP")
        self.assertEqual(self.server.requests, [])

    def test_a_jar_or_its_listing_that_is_cut_short_is_fetched_again(self):
        self.assert_prints(self.dawn("check", "app"), "ok\n")
        for pattern in ["slf4j-api*.jar", "*.listing"]:
            path = next(self.cache.rglob(pattern))
            whole = path.read_bytes()
            path.write_bytes(whole[: whole.rindex(b"org/slf4j/")])
            self.assert_prints(self.dawn("check", "app"), "ok\n")
            self.assertEqual(path.read_bytes(), whole)

    def test_a_cache_whose_path_is_not_ascii(self):
        self.env["XDG_CACHE_HOME"] = self.folder / "缓存 100%"
        self.assert_prints(self.dawn("run", "app"), "NOP")

    def test_a_mirror_over_http(self):
        for path in (DEBIAN_MAVEN / "org/slf4j").rglob("*.*"):
            if path.is_file():
                self.server.publish(str(path.relative_to(DEBIAN_MAVEN)), path.read_bytes())
        self.env["DAWN_MAVEN_MIRROR"] = self.server.url("")
        jar = "org/slf4j/slf4j-api/debian/slf4j-api-debian.jar"
        self.server.publish(jar + ".sha1", b"0" * 40)
        self.assert_fails(self.dawn("run", "app"), 1, "does not have its checksum")
        digest = hashlib.sha1((DEBIAN_MAVEN / jar).read_bytes()).hexdigest()
        self.server.publish(jar + ".sha1", digest.encode())
        self.assert_prints(self.dawn("run", "app"), "NOP")

    def test_a_built_jar_moves_with_its_lib_folder(self):
        self.assertEqual(self.dawn("build", "app", "-o", "out/app.jar").status, 0)
        shutil.rmtree(self.cache)
        (self.folder / "out").rename(self.folder / "moved")
        self.assert_prints(self.run_here(*harness.JAVA, "-jar", "moved/app.jar"), "NOP")

    def test_a_missing_artifact_is_named(self):
        self.depend('[java-deps]\nx = "org.slf4j:slf4j-absent:1.0"\n')
        result = self.dawn("check", "app")
        self.assertNotEqual(result.status, 0)
        self.assertIn("slf4j-absent", result.err)

    def test_dawnc_resolves_nothing(self):
        self.env["DAWN_MAVEN_MIRROR"] = self.server.url("")
        self.main("", '"native"')
        self.assert_prints(self.dawnc("run", "-O0", "app"), "native")
        self.assertEqual(self.server.requests, [])

    def test_a_lock_pins_the_content_of_each_jar(self):
        self.assert_prints(self.dawn("lock", "app"), "Wrote app/dawn.lock\n")
        lock = self.folder / "app/dawn.lock"
        lock.write_bytes(b"\xef\xbb\xbf" + lock.read_bytes().replace(b"\n", b"\r\n"))
        self.assert_prints(self.dawn("lock", "--check", "app"), "ok\n")
        with next(self.cache.rglob("slf4j-api*.jar")).open("ab") as jar:
            jar.write(b"changed")
        for command in [("lock", "--check"), ("run",)]:
            result = self.dawn(*command, "app")
            self.assertNotEqual(result.status, 0)
            self.assertRegex(result.err, r"locked: +artifact \w+ slf4j-api")


if __name__ == "__main__":
    harness.main()
