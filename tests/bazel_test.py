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
