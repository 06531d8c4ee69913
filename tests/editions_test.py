"""The table of editions, and the operations that users' handlers must answer."""

import json
import re

from tests import harness
from tests.harness import ROOT

EDITIONS = ["0.67", "0.98", "0.102"]

# These never change: a new operation goes in a new effect, which gets a line here.
REQUIRED = {
    "std/file.Files": "files_open files_read files_read_line files_write files_flush files_sync"
    " files_seek files_close files_sync_path files_info files_set_times files_list",
    "std/gpu.Gpu": "gpu_alloc gpu_copy_from_host gpu_copy_to_host gpu_launch gpu_module_global"
    " gpu_free gpu_sync",
    "std/gpu/device.Device": "device_list device_choose device_current device_load device_pin"
    " device_write device_read device_copy device_record device_elapsed device_forget",
    "std/io.Clock": "clock_wall_ns clock_mono",
    "std/io.Console": "console_print console_println console_eprint console_eprintln",
    "std/io.Env": "env_cwd env_get",
    "std/io.Exit": "exit_now",
    "std/io.Fs": "fs_is_dir fs_exists fs_is_symlink fs_mkdirs fs_read_file fs_write_file"
    " fs_read_bytes fs_write_bytes fs_delete fs_rename fs_temp_dir fs_temp_file"
    " fs_copy_permissions fs_list_names fs_real_path",
    "std/io.Proc": "proc_run",
    "std/io.Random": "random_bytes",
    "std/mem.Mem": "mem_new",
    "std/net.Net": "net_listen net_accept net_connect net_read net_write net_shutdown net_close"
    " net_await_stop net_request_stop",
    "std/task.Tasks": "tasks_scheduler",
    "std/process.Processes": "process_run process_spawn process_wait process_signal process_forget",
}
OPTIONAL = {
    "std/io.Clock": "clock_sleep_ns",
    "std/io.Fs": "fs_append_bytes fs_read_range fs_file_size fs_disk_space",
}


class Editions(harness.FolderTest):
    def test_the_effects_of_std_keep_their_operations(self):
        found = {
            f"{module['path']}.{effect['name']}": [operation["name"] for operation in effect["ops"]]
            for module in json.loads(self.dawnc("doc", "--stdlib").out)["modules"]
            for effect in module["effects"]
        }
        pinned = {name: f"{REQUIRED[name]} {OPTIONAL.get(name, '')}".split() for name in REQUIRED}
        self.assertEqual(found, pinned, "put a new operation in a new effect")

    def test_a_handler_must_answer_all_but_the_optional_operations(self):
        # Only std may handle `Mem`.
        for name in REQUIRED.keys() - {"std/mem.Mem"}:
            module, effect = name.split(".")
            body = f"{{\n  with handle {effect} {{ }}\n  ()\n}}"
            self.write("a.dawn", f"use {module}.{{{effect}}}\nfn f() -> Unit = {body}\n")
            for edition in EDITIONS:
                with self.subTest(effect=name, edition=edition):
                    message = self.dawnc("check", "--edition", edition, "a.dawn").err.split("\n")[0]
                    self.assertIn("this handler has no arm for", message)
                    self.assertEqual(re.findall("`(.*?)`", message), REQUIRED[name].split())

    def test_the_help_and_the_bazel_rules_list_the_rows_of_the_table(self):
        self.write("a.dawn", harness.HELLO)
        refusal = self.dawnc("check", "--edition", "none", "a.dawn").err
        usage = self.dawnc("check", "--help").out
        rules = (harness.PREFIX / "share/dawn/bazel/package.bzl").read_text()
        for line in [
            refusal,
            re.search("--edition .*", usage)[0],
            re.search(r"edition = attr.*?values = (\[.*?\])", rules, re.S)[1],
        ]:
            self.assertEqual(re.findall(r"0\.\d+", line), EDITIONS, line)

    def test_each_feature_is_documented(self):
        header = (ROOT / "ir-schema/syntax/edition.h").read_text()
        page = (ROOT / "docs/internals/editions.md").read_text()
        self.assertEqual(
            re.findall(r"^\| `(k\w+)`", page, re.M), re.findall(r"^  (k\w+),$", header, re.M)
        )


if __name__ == "__main__":
    harness.main()
