"""The build cache: shared, damaged, read-only, and past its size."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

from tests import harness
from tests.harness import DAWN, DAWNC, HELLO

USES_JAVA = 'use java "java.lang.Math"\npub fn main() -> Unit !io = println("${Math.abs(-1)}")\n'
# Root would write anywhere.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
HOUR = 3600


def zero_the_middle(path):
    content = path.read_bytes()
    third = len(content) // 3
    path.write_bytes(content[:third] + bytes(third) + content[2 * third :])


def make_a_folder(path):
    path.unlink()
    (path / "inner").mkdir(parents=True)


class Cache(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.write("a.dawn", HELLO)
        self.env = {"XDG_CACHE_HOME": self.folder / "cache", "TMPDIR": harness.new_folder()}
        self.objects = self.folder / "cache/dawn/objects"

    def run_program(self, *driver, name="a.dawn", **env):
        return self.run_here(*driver, "run", "-O0", name, env=self.env | env)

    def files(self):
        return {path for path in self.objects.iterdir() if path.is_file()}

    def entries(self):
        return {path for path in self.files() if path.name != "size"}

    def add_program(self, name, hours_ago):
        """Gives the files that it added, which it dates back in the order of their making."""
        before = self.entries() if self.objects.exists() else set()
        self.write(f"{name}.dawn", HELLO.replace("hello", name))
        self.assert_prints(self.run_program(DAWNC, name=f"{name}.dawn"), f"{name}\n")
        added = self.entries() - before
        for path in added:
            os.utime(path, (path.stat().st_mtime - hours_ago * HOUR,) * 2)
        return added

    def test_eight_builds_at_once_with_no_room_to_spare(self):
        self.add_program("0", hours_ago=1)

        def build(i):
            self.write(f"{i}/a.dawn", HELLO.replace("hello", str(i % 3)))
            driver = DAWN if i == 7 else DAWNC
            return self.run_program(driver, name=f"{i}/a.dawn", DAWN_CACHE_SIZE="1K")

        with ThreadPoolExecutor(8) as pool:
            for i, result in enumerate(pool.map(build, range(8))):
                self.assert_prints(result, f"{i % 3}\n")
        self.assertEqual(os.listdir(self.objects / "builds"), [])

    def test_a_damaged_object_or_executable_is_made_again(self):
        self.assert_prints(self.run_program(DAWNC), "hello\n")
        for damage in [
            lambda path: path.write_bytes(b""),
            zero_the_middle,
            lambda path: path.chmod(0o644),
            make_a_folder,
        ]:
            for path in self.entries():
                if path.suffix != ".sum":
                    damage(path)
            self.assert_prints(self.run_program(DAWNC), "hello\n")

    def test_a_damaged_jar_index_or_module_is_made_again(self):
        self.write("java.dawn", USES_JAVA)
        for _ in range(2):
            self.assert_prints(self.run_program(DAWN, name="java.dawn"), "1\n")
            self.assert_prints(
                self.dawnc("run", "-O0", "--target=wasm", "a.dawn", env=self.env), "hello\n"
            )
            self.assertLess({".jar", ".index", ".wasm"}, {path.suffix for path in self.files()})
            for path in self.files():
                if path.suffix != ".sum":
                    zero_the_middle(path)

    def test_a_read_only_cache_is_left_alone(self):
        before = self.add_program("old", hours_ago=1)
        for folder in [self.objects, self.objects / "builds"]:
            folder.chmod(0o555)
            self.addCleanup(folder.chmod, 0o755)
            for driver in [DAWN, DAWNC]:
                self.assert_prints(self.run_program(*AS_A_USER, driver), "hello\n")
        self.assertEqual(self.entries(), before)
        self.assertEqual(os.listdir(self.env["TMPDIR"]), [])

    def test_the_least_recently_used_go_first(self):
        a, b, c, d = (self.add_program(name, 9 - i) for i, name in enumerate("abcd"))
        total = sum(path.stat().st_size for path in self.entries())
        self.assert_prints(self.run_program(DAWNC, name="a.dawn"), "a\n")
        self.assertEqual(self.entries(), a | b | c | d)
        limit = f"{total // 1024 - 1}K"
        self.assert_prints(self.run_program(DAWNC, name="a.dawn", DAWN_CACHE_SIZE=limit), "a\n")
        self.assertEqual(self.entries() & b, set())
        self.assertLessEqual(a | d, self.entries())
        self.assertLessEqual(sum(path.stat().st_size for path in self.entries()), total * 0.8)

    def test_what_has_lain_unused_for_two_weeks_goes(self):
        self.add_program("stale", hours_ago=15 * 24)
        recent = self.add_program("recent", hours_ago=13 * 24)
        os.utime(self.objects / "size", (time.time() - 25 * HOUR,) * 2)
        self.assert_prints(self.run_program(DAWNC, name="recent.dawn"), "recent\n")
        self.assertEqual(self.entries(), recent)

    def test_a_cached_build_equals_a_clean_one(self):
        main = self.write(
            "app/src/main.dawn", 'use a\npub fn main() -> Unit !io = println("${a.f(2)}")\n'
        )
        module = self.write("app/src/a.dawn", "pub fn f(n: Int) -> Int = n + 1\n")

        def edit():
            dated = module.stat()
            module.write_text(module.read_text().replace("+ 1", "* 4"))
            os.utime(module, ns=(dated.st_atime_ns, dated.st_mtime_ns))

        def rename():
            module.rename(module.with_name("b.dawn"))
            main.write_text(main.read_text().replace("use a", "use b").replace("a.f(2)", "b.f(3)"))

        def remove():
            module.with_name("b.dawn").unlink()
            main.write_text(HELLO)

        for change, out in [
            (lambda: None, "3\n"),
            (edit, "8\n"),
            (rename, "12\n"),
            (remove, "hello\n"),
        ]:
            change()
            for name, env in [
                ("cached", self.env),
                ("clean", {"XDG_CACHE_HOME": harness.new_folder()}),
            ]:
                self.assert_prints(self.dawnc("build", "app", "-o", name, env=env), "")
            self.assertEqual(
                (self.folder / "cached").read_bytes(), (self.folder / "clean").read_bytes()
            )
            self.assert_prints(self.run_here("./cached"), out)

    def test_a_size_that_is_no_size(self):
        for size in ["lots", "100", "-1G", "1.5G"]:
            result = self.run_program(DAWNC, DAWN_CACHE_SIZE=size)
            self.assert_fails(result, 2, f"DAWN_CACHE_SIZE is `{size}`")


if __name__ == "__main__":
    harness.main()
