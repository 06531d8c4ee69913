"""examples/bazel, built by a Bazel of its own, with nginx on loopback as the remote cache."""

import collections
import json
import shutil
import socket
import subprocess
import time
from pathlib import Path

from tests import harness
from tests.harness import PREFIX

# The example is a workspace of its own, so it is no data of this test's.
CHECKOUT = Path(__file__).resolve().parent.parent
REPORT = "Rectangle(5, 3) covers 15, which has 4 bits set\n"
NGINX = """daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server {{
    listen 127.0.0.1:{port};
    root store;
    dav_methods PUT;
    create_full_put_path on;
    client_max_body_size 0;
  }}
}}
"""
PKG_CONFIG = 'load("@dawn//:defs.bzl", "dawn_pkg_config")\ndawn_pkg_config(name = "zlib")\n'
CALLS_TWO_LIBRARIES = """#include <sqlite3.h>
#include <zlib.h>
#include "dawn_ffi.h"
__attribute__((constructor)) static void start(void) { sqlite3_libversion(); zlibVersion(); }
"""
NOTES_BUILD = """load("@dawn//:defs.bzl", "dawn_binary", "dawn_jvm_binary", "dawn_wasm_binary")
DEPS = ["@dawn//:http", "@dawn//:sqlite"]
dawn_binary(name = "native", srcs = ["main.dawn"], deps = DEPS)
dawn_jvm_binary(name = "jvm", jars = ["sqlite-jdbc.jar"], srcs = ["main.dawn"], deps = DEPS)
dawn_wasm_binary(name = "wasm", srcs = ["main.dawn"], deps = DEPS)
"""
NOTES = """use http/http
use sqlite/sqlite
pub fn main() -> Unit !io = print("${http.with_http_real(() => sqlite.with_db(":memory:", sqlite.last_id))}")
"""


def start_cache():
    folder = harness.new_folder()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "nginx.conf").write_text(NGINX.format(port=port))
    server = subprocess.Popen(["/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "log"])
    while server.poll() is None and not (folder / "nginx.pid").exists():
        time.sleep(0.05)
    return server, f"http://127.0.0.1:{port}"


class Workspace:
    def __init__(self, root, *flags):
        self.folder = shutil.copytree(
            CHECKOUT / "examples/bazel",
            harness.new_folder() / "w",
            ignore=shutil.ignore_patterns("bazel-*"),
        )
        self.start = ["/usr/bin/bazel", f"--output_user_root={root}", "--max_idle_secs=300"]
        self.flags = ["--experimental_repository_disable_download", *flags]

    def bazel(self, command, *arguments):
        words = [*self.start, command, *(self.flags if command != "shutdown" else []), *arguments]
        return harness.run(
            *words, cwd=self.folder, env={"HOME": self.folder.parent, "USER": "dawn"}
        )

    def build(self):
        """The Dawn actions that ran, and how many the remote cache answered."""
        log = self.folder.parent / "log.json"
        result = self.bazel("build", "//...", f"--execution_log_json_file={log}")
        assert result.status == 0, result.err
        text, ran, hits = log.read_text().strip(), [], 0
        while text:
            action, end = json.JSONDecoder().raw_decode(text)
            text = text[end:].lstrip()
            if action["mnemonic"].startswith("Dawn"):
                hits += action["remoteCacheHit"]
                ran += [] if action["remoteCacheHit"] else [action["progressMessage"]]
        return ran, hits

    def edit(self, name, old, new):
        path = self.folder / name
        path.write_text(path.read_text().replace(old, new))


class Rules(harness.FolderTest):
    @classmethod
    def setUpClass(cls):
        server, url = start_cache()
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.terminate)
        prefix = shutil.copytree(PREFIX, harness.new_folder() / "prefix")
        cls.root = harness.new_folder()
        cls.flags = [
            f"--override_repository=dawn={prefix}/share/dawn/bazel",
            f"--remote_cache={url}",
        ]
        cls.first = Workspace(cls.root, *cls.flags)
        cls.addClassCleanup(cls.first.bazel, "shutdown")
        cls.first_actions, _ = cls.first.build()

    def another(self, *flags):
        workspace = Workspace(self.root, *(flags or self.flags))
        self.addCleanup(workspace.bazel, "shutdown")
        return workspace

    def test_each_kind_of_output(self):
        built = self.first.folder / "bazel-bin/app"
        for name in ["native", "jvm", "wasm"]:
            self.assert_prints(self.run_here(built / name), REPORT)
        self.assert_prints(self.run_here(built / "greet"), "Hello from Java, Dawn!\n")
        self.assert_prints(self.run_here(built / "reactor", stdin=b"2\n3\n"), "4\n13\n")
        self.assertIn(b"dawn_turn", (built / "reactor.wasm").read_bytes())
        source = shutil.copy(self.first.folder / "app/kernel.dawn", self.folder)
        self.dawnc("build", "--target", "tile", "--kernel", "kernel.kernel", source)
        self.assertEqual(
            (built / "kernel.tilebc").read_bytes(), (self.folder / "kernel.tilebc").read_bytes()
        )

    def test_a_second_checkout_and_its_edits(self):
        second = self.another()
        self.assertEqual(second.build(), ([], len(self.first_actions)))
        self.assertEqual(second.bazel("test", "//...").status, 0)

        second.edit("geometry/shape.dawn", "side * side", "side + side")
        ran, _ = second.build()
        checked = collections.Counter(
            one.split()[1] for one in ran if one.startswith("DawnCompile")
        )
        self.assertEqual(
            sorted(checked),
            ["//app:jvm", "//app:native", "//app:reactor", "//app:wasm", "//geometry:geometry"],
        )
        result = second.bazel("test", "//geometry:all")
        self.assertEqual((result.status, result.out.count("(left: 6, right: 9)")), (3, 2))

        second.edit("bits/count.c", "int64_t DAWN_EXTERN", "int DAWN_EXTERN")
        for name in ["native", "wasm"]:
            result = second.bazel("build", f"//app:{name}")
            self.assertEqual(result.status, 1)
            self.assertRegex(result.err, "conflicting types for .dawn_x_count_ones")

        second.edit("app/BUILD", '    "//bits",\n', "")
        result = second.bazel("build", "//app:native")
        self.assertIn("there is no module `bits/count`\n --> app/main.dawn:1:5", result.err)
        self.assertIn("its library to `deps`", result.err)

    def test_the_runtime_hides_no_header_of_a_library(self):
        package = self.first.folder / "shadow"
        self.addCleanup(shutil.rmtree, package)
        (package / "include").mkdir(parents=True)
        (package / "include/io.h").write_text("enum { kTheirs };\n")
        (package / "stub.c").write_text(
            '#include <io.h>\n#include "dawn_ffi.h"\nint f(void) { return kTheirs; }\n'
        )
        (package / "BUILD").write_text(
            'cc_library(name = "theirs", hdrs = ["include/io.h"], includes = ["include"])\n'
            'cc_library(name = "stub", srcs = ["stub.c"], deps = ["@dawn//:ffi", ":theirs"])\n'
        )
        result = self.first.bazel("build", "//shadow:stub")
        self.assertEqual(result.status, 0, result.err)

    def test_c_libraries_reach_a_program(self):
        second = self.another()
        second.edit("WORKSPACE", "\ndawn_workspace()\n", "\ndawn_workspace()\n" + PKG_CONFIG)
        second.edit("bits/BUILD", '"@dawn//:ffi"', '"@dawn//:ffi", "@zlib"')
        second.edit("bits/BUILD", "    cdeps =", '    libs = ["sqlite3"],\n    cdeps =')
        second.edit("bits/count.c", '#include "dawn_ffi.h"', CALLS_TWO_LIBRARIES)
        (second.folder / "notes").mkdir()
        (second.folder / "notes/BUILD").write_text(NOTES_BUILD)
        (second.folder / "notes/main.dawn").write_text(NOTES)
        shutil.copy("/usr/share/java/sqlite-jdbc.jar", second.folder / "notes")
        result = second.bazel("build", "//app:native", "//notes:native", "//notes:jvm")
        self.assertEqual(result.status, 0, result.err)
        self.assert_prints(self.run_here(second.folder / "bazel-bin/app/native"), REPORT)
        for name in ["native", "jvm"]:
            self.assert_prints(self.run_here(second.folder / "bazel-bin/notes" / name), "Ok(0)")
        self.assertIn("needs the C library `sqlite3`", second.bazel("build", "//notes:wasm").err)

        second.edit("WORKSPACE", 'name = "zlib"', 'name = "zlib", package = "absent"')
        self.assertIn("the C library `absent`", second.bazel("build", "//bits:stub").err)
        second.edit("notes/BUILD", '"jvm",', '"jvm", libs = ["-o"],')
        self.assertIn("`libs` takes names", second.bazel("build", "//notes:jvm").err)

    def test_every_shipped_package_has_a_target(self):
        names = [path.name.replace("-", "_") for path in (PREFIX / "share/dawn/packages").iterdir()]
        result = self.first.bazel("build", *[f"@dawn//:{name}" for name in names])
        self.assertEqual(result.status, 0, result.err)

    def test_the_toolchain_as_source(self):
        # Building it a second time would double the length of CI, so this stops at analysis.
        result = self.another(f"--override_repository=dawn={CHECKOUT}").bazel(
            "build", "--nobuild", "//..."
        )
        self.assertEqual(result.status, 0, result.err)


if __name__ == "__main__":
    harness.main()
