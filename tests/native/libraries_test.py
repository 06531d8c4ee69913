"""The libraries and include folders of `[native]`."""

from tests import harness

STUB = """#include <{header}>
#include "dawn_ffi.h"
int64_t DAWN_EXTERN({name})(void) {{ return theirs() + BONUS; }}
"""
MODULE = 'fn own() -> Int !io = extern c "{name}" else 0\npub fn get() -> Int !io = own()\n'
MAIN = 'use middle/m\npub fn main() -> Unit !io = print("${m.get()}")\n'


class Libraries(harness.FolderTest):
    """`app` depends on `middle`, and that on `base`, which names the library."""

    def setUp(self):
        super().setUp()
        self.write("theirs.c", "int theirs(void) { return 40; }\n")
        self.write("their lib/theirs.h", "int theirs(void);\n")
        self.archive()
        folder = str(self.folder / "their lib").replace(" ", "\\ ")
        self.write(
            "pc/theirs-1.0.pc",
            "Name: theirs\nDescription: -\nVersion: 1\n"
            f"Cflags: -I{folder} -DBONUS=2\nLibs: -L{folder} -ltheirs\n",
        )
        self.write("app/dawn.toml", 'schema = 1\nname = "app"\n[deps]\nmiddle = "../middle"\n')
        self.write("app/src/main.dawn", MAIN)
        self.write("base/@in/near.h", "int theirs(void);\n#define BONUS 1\n")
        self.env = {
            "LIBRARY_PATH": self.folder / "their lib",
            "PKG_CONFIG_PATH": self.folder / "pc",
        }

    def archive(self):
        script = "cc -c theirs.c && ar r 'their lib/libtheirs.a' theirs.o"
        self.assertEqual(self.run_here("sh", "-c", script).status, 0)

    def lay_out(self, native='libs = ["theirs"]\ninclude = ["@in"]', header="near.h"):
        for name, rest in [("base", native), ("middle", '[deps]\nbase = "../base"')]:
            head = f'schema = 1\nname = "{name}"\n[native]\nsources = ["src/stub.c"]\n'
            self.write(f"{name}/dawn.toml", f"{head}{rest}\n")
            self.write(f"{name}/src/stub.c", STUB.format(name=name, header=header))
            self.write(f"{name}/src/m.dawn", MODULE.format(name=name))
        both = "use base/m as b\n" + MODULE.format(name="middle").replace(
            "= own()", "= own() + b.get()"
        )
        self.write("middle/src/m.dawn", both + 'test "t" { assert get() > 80 }\n')

    def drive(self, *arguments, **options):
        return self.dawnc(*arguments, env=self.env, **options)

    def test_they_reach_a_dependent_in_every_road(self):
        self.lay_out()
        self.assert_prints(self.drive("run", "app"), "82")
        self.assertEqual(self.drive("test", "middle").status, 0)
        self.assert_prints(
            self.drive("repl", "app", stdin=b"use middle/m\nm.get()\n"), "it: Int = 82\n"
        )
        self.assert_prints(self.drive("build", "-O0", "app", "-o", "a"), "")
        self.assert_prints(self.run_here("./a"), "82")
        script = self.drive("build", "-O0", "--print-pipeline", "app", "-o", "b").out
        self.assert_prints(self.run_here("sh", "-c", script + "./b", env=self.env), "82")
        notes = self.drive("emitc", "-O0", "app", "-o", "a.c").err
        self.assertRegex(notes, r"middle/src/stub.c, with .*base/@in")
        self.assertIn("note: link with -ltheirs\n", notes)

    def test_pkg_config(self):
        self.lay_out('pkg-config = ["theirs-1.0"]', "theirs.h")
        del self.env["LIBRARY_PATH"]
        self.assert_prints(self.drive("run", "app"), "84")
        self.write("theirs.c", "int theirs(void) { return 0; }\n")
        self.archive()
        self.assert_prints(self.drive("run", "app"), "4")

    def test_a_missing_one_is_named_where_it_is_needed(self):
        self.env = {}
        for native, header, name in [
            ('libs = ["m", "theirs"]\ninclude = ["@in"]', "near.h", "theirs"),
            ('libs = ["theirs"]', "theirs.h", "theirs"),
            ('pkg-config = ["theirs-1.0"]', "theirs.h", "theirs-1.0"),
        ]:
            self.lay_out(native, header)
            message = f"the package `base` needs the C library `{name}`"
            self.assert_fails(self.drive("run", "app"), 1, message)
        self.assert_prints(self.drive("check", "app"), "ok\n")
        self.assert_prints(self.dawn("run", "app"), "0")

    def test_a_name_cannot_be_a_flag_or_a_file(self):
        for key in ["libs", "pkg-config"]:
            for name in [
                "-o",
                "z -o",
                "@flags",
                ":libz.a",
                "../z",
                "z.pc",
                "z>1",
                "z,y",
                "",
                "z\\n",
            ]:
                self.lay_out(f'{key} = ["{name}"]')
                self.assert_fails(self.drive("check", "app"), 1, "base/dawn.toml:5:")
        for native in [
            'include = ["../app"]',
            'include = ["absent"]',
            'libs = "z"',
            'libs = ["z", "z"]',
        ]:
            self.lay_out(native)
            self.assert_fails(self.drive("check", "app"), 1, "base/dawn.toml:5:")

    def test_wasm_refuses_only_what_a_program_reaches(self):
        self.lay_out()
        refused = self.drive("build", "--target", "wasm", "app", "-o", "a.wasm")
        self.assert_fails(
            refused, 1, "`own` needs the C library `theirs`, and there is none for wasm"
        )
        self.assertIn("base/src/m.dawn:1:4", refused.err)

        # A bare object serves, where `ar` could not index one for wasm.
        self.run_here("clang", "--target=wasm32-wasi", "-c", "theirs.c", "-o", "libtheirs.a")
        with_library = {"DAWN_WASM_CC": "clang -L."}
        self.assert_prints(self.dawnc("run", "--target", "wasm", "app", env=with_library), "82")

        self.write(
            "a.dawn", 'use sqlite/sqlite\npub fn main() -> Unit !io = print("${sqlite.Integer(1)}")'
        )
        self.assert_prints(self.dawnc("run", "--target", "wasm", "a.dawn"), "Integer(1)")


if __name__ == "__main__":
    harness.main()
