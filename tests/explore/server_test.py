"""The server of `dawnc explore`, with no browser: what it answers, and what it refuses."""

import http.server
import json
import re
import threading
import time
from pathlib import Path

from tests import harness
from tests.explore.explorer import Explorer, answer_on, playground
from tests.harness import HELLO

ASSETS = harness.PREFIX / "share/dawn/explore"
CHAIN = (ASSETS / "examples/chain.dawn").read_text()
KERNEL = (ASSETS / "examples/kernel.dawn").read_text()
SECRET = 'pub fn word() -> String = "swordfish"\n'
USES_SECRET = "use secret\npub fn main() -> Unit !io = println(secret.word())\n"


def rows_of(listing):
    """Each line, with the files and lines that it comes from."""
    return [
        (line, [tuple(at) for at in listing["places"][place]])
        for section in listing["sections"]
        for line, place in zip(section["lines"], section["places"])
    ]


def text_of(listing):
    return "".join(f"{line}\n" for line, _ in rows_of(listing))


def failure_in(build):
    [failed] = [one for one in build["passes"] if one["state"] == "failed"]
    return failed["name"], failed["message"]


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


class ExplorerTest(harness.FolderTest):
    def start(self, *words, **options):
        self.explorer = Explorer(*words, cwd=self.folder, **options)
        self.addCleanup(self.explorer.stop)

    def build(self, program, stage="emit-c", emitter=None, **options):
        program = playground(program) if isinstance(program, str) else {"edits": program}
        emitter = emitter or (stage if stage.startswith("emit-") else "emit-c")
        return self.explorer.ask("build", **program, emitter=emitter, stage=stage, **options)

    def listing(self, *arguments, **options):
        build = self.build(*arguments, **options)
        self.assertIsNotNone(build["view"], build)
        return build["view"]["after"]

    def assert_refused(self, answer, status, message=""):
        self.assertEqual(answer.status, status, answer.body)
        self.assertIn(message, answer.body.decode())

    def files_here(self):
        paths = [*self.folder.rglob("*"), *self.explorer.temporary.rglob("*")]
        return {path: path.is_file() and path.read_bytes() for path in paths}


class Passes(ExplorerTest):
    def test_each_pass_has_the_size_and_the_text_of_its_real_output(self):
        self.write("main.dawn", CHAIN)
        # With a pass inserted, no call is traced, so the IR is that of any build.
        flags = ["--insert-after", f"emit-c={self.write_tool('same', 'exec cat')}"]
        self.start("main.dawn", *flags)
        build = self.build({})
        self.assertEqual([one["name"] for one in build["passes"]], [*harness.PASSES, "same"])
        for index, one in enumerate(build["passes"][:-1]):
            with self.subTest(one["name"]):
                self.dawnc("build", "--stop-after", one["name"], "-o", "out.ir", "main.dawn")
                self.assertEqual(one["bytes"], (self.folder / "out.ir").stat().st_size)
                self.assertGreater(one["milliseconds"], 0)
                question = {"build": build["build"], "pass": index, "whole": True}
                listed = text_of(self.explorer.ask("listing", **question)["after"])
                dump = self.run_here(harness.DAWN_IR, "print", "out.ir").out
                dump = re.sub(r"  (@\S+|# main.dawn:\S+)$", "", dump, flags=re.M)
                start = re.search(
                    r"^module" if one["language"] == "Core" else r"^(?!# |file |$)", dump, re.M
                )
                self.assertEqual(listed.split(), dump[start.start() :].split())

    def test_instructions_know_their_lines_after_inlining(self):
        self.start()
        square = CHAIN.split("\n").index("fn square(n: Int) -> Int = n * n") + 1
        for stage, word in [
            ("load", "n * n"),
            ("parse", 'binary "*"'),
            ("desugar", "int_multiply"),
            ("match", "int_multiply"),
            ("optimize", "int_multiply"),
            ("emit-c", "dawn_int_multiply"),
            ("emit-jvm", "lmul"),
        ]:
            with self.subTest(stage):
                rows = rows_of(self.listing(CHAIN, stage))
                places = [place[0] for line, place in rows if word in line]
                self.assertEqual(places, [("main.dawn", square)])

    def test_libraries_are_shown_only_if_asked_for(self):
        self.start()
        program = 'pub fn main() -> Unit !io = println(join(args(), "-"))\n'
        for stage, heading in [
            ("link", r"^fn std:"),
            ("emit-c", r"^static \w+ d_std_.*\{$"),
            ("emit-jvm", r"^method dawn/code/std_"),
        ]:
            with self.subTest(stage):
                own, whole = (
                    text_of(self.listing(program, stage, whole=it)) for it in [False, True]
                )
                self.assertIn('"-"' if stage != "emit-jvm" else ".main()", own)
                self.assertNotRegex(own, "(?m)" + heading)
                self.assertRegex(whole, "(?m)" + heading)

    def test_bytecode_is_what_javap_reads(self):
        arms = harness.joined("\n", "    @ -> x * @.5", 9)
        locals_ = harness.joined("\n", "  let a@ = len(args())", 140)
        self.write(
            "main.dawn",
            f"fn pick(n: Int, x: Float) -> Float =\n  match n {{\n{arms}\n    _ -> x\n  }}\n"
            f"pub fn main() -> Unit !io = {{\n{locals_}\n"
            f'  println("${{pick(len(args()), 2.0)}} ${{{harness.joined(" + ", "a@", 140)}}}")\n}}\n',
        )
        self.start("main.dawn", "-O0")
        listed = text_of(self.listing({}, "emit-jvm", whole=True))
        self.assert_prints(self.dawn("build", "-O0", "main.dawn", "-o", "main.jar"), "")
        classes = dict.fromkeys(re.findall(r"^method ([^.]+)\.", listed, re.M))
        read = self.run_here(
            "javap", f"-J{harness.NO_JVM_COUNTERS}", "-c", "-p", "-cp", "main.jar", *classes
        ).out
        # javap gives a wide form its own name, and shows an entry of the pool by its number.
        instruction = r"^ +(\d+): ([a-z]\w*)(?:(?<!ldc) +(-?\d+))?"
        ours, theirs = (
            re.findall(instruction, re.sub(r"(ldc)2?_w|(load|store)_w", r"\1\2", text), re.M)
            for text in [listed, read]
        )
        self.assertEqual(ours, theirs)
        self.assertRegex(listed, r"lload 2[6-9]\d")
        self.assertRegex(listed, r"switch \{\d+: \d+, ")
        self.assertIn("ldc2_w 8.5", listed)

    def test_a_failing_pass_has_its_message_and_those_before_it_still_show(self):
        self.start()
        build = self.build(HELLO.replace('"hello"', "nothing"), "parse")
        name, message = failure_in(build)
        self.assertEqual(name, "check")
        self.assertIn("main.dawn:1:37", message)
        self.assertEqual({one["state"] for one in build["passes"][3:]}, {"unreached"})
        self.assertIn('value_name "nothing"', text_of(build["view"]["after"]))

    def test_flags_are_honoured(self):
        self.start("-O0", "--edition", "0.67", "--comptime-fuel", "10")
        build = self.build(HELLO, "load")
        self.assertNotIn("optimize", [one["name"] for one in build["passes"]])
        self.assertIn("edition 0.67", text_of(build["view"]["after"]))
        slow = "fn f(n: Int) -> Int = if n == 0 { 0 } else { f(n - 1) }\npub const K: Int = f(99)\n"
        self.assertIn("more than 10 steps", failure_in(self.build(slow + HELLO))[1])

    def test_inserted_passes_run_for_the_row_and_for_wasm(self):
        edit = f"{harness.DAWN_IR} print - | sed s/hello/howdy/ | {harness.DAWN_IR} parse - -o -"
        self.start("--insert-after", f"link={self.write_tool('rewrite', f'echo busy >&2; {edit}')}")
        build = self.build(HELLO, "link", after=1, withBefore=True)
        inserted = build["passes"][build["view"]["pass"]]
        self.assertEqual(
            [inserted[key] for key in ["name", "isInserted", "message"]],
            ["rewrite", True, "busy\n"],
        )
        self.assertIn('"hello"', text_of(build["view"]["before"]))
        self.assertIn('"howdy"', text_of(build["view"]["after"]))
        self.assertIn(b"howdy", self.explorer.ask("wasm", **playground(HELLO)))

    def test_a_bad_inserted_pass_is_named(self):
        for script, message in [
            ("echo broken >&2; exit 3", "exited with 3\nbroken"),
            ("echo text", "wrote no IR"),
            ("exec cat /dev/zero", "wrote more than 128 MiB"),
        ]:
            with self.subTest(script):
                self.start("--insert-after", f"own={self.write_tool('bad', script)}")
                name, said = failure_in(self.build(HELLO))
                self.assertEqual(name, "bad")
                self.assertIn(message, said)

    def test_a_program_with_no_main_is_linked_as_its_tests(self):
        self.start()
        library = "pub fn less(n: Int) -> Int = n - 77\n"
        self.assertIn("no `main`", failure_in(self.build(library))[1])
        tested = library + 'test "less" { assert less(78) == 1 }\n'
        for program, is_of_tests in [(tested, True), (tested + HELLO, False)]:
            build = self.build(program, "link")
            self.assertEqual({one["state"] for one in build["passes"]}, {"done"})
            self.assertEqual(build["isOfTests"], is_of_tests)
            self.assertEqual("main.less" in text_of(build["view"]["after"]), is_of_tests)

    def test_tile_ir_is_that_of_a_build(self):
        self.write("main.dawn", KERNEL + "\npub fn other() -> TileProg = kernel()\n")
        self.start("main.dawn")
        self.dawnc("build", "--target=tile", "--kernel=main.kernel", "-o", "k.mlir", "main.dawn")
        build = self.build({}, "emit-tile", kernel="main.other")
        self.assertEqual(
            (build["kernels"], build["kernel"]), (["main.kernel", "main.other"], "main.other")
        )
        self.assertEqual(text_of(build["view"]["after"]), (self.folder / "k.mlir").read_text())
        self.assertIn("has no kernel", failure_in(self.build(HELLO, "emit-tile"))[1])

    def test_every_example_is_offered_and_builds(self):
        self.start()
        offered = re.findall(
            r'name: "(\w+)".*stage: "(.*?)"', (ASSETS / "page/examples.mjs").read_text()
        )
        self.assertCountEqual(
            [name for name, _ in offered], [path.stem for path in ASSETS.glob("examples/*")]
        )
        for name, stage in offered:
            with self.subTest(name):
                text = self.explorer.request(f"examples/{name}.dawn").body.decode()
                self.assertEqual(self.explorer.ask("diagnostics", **playground(text)), [])
                self.assertIn("main", text_of(self.listing(text, "emit-jvm")))
                view = self.build(text, stage, withBefore=True)["view"]
                self.assertNotEqual(text_of(view["before"]), text_of(view["after"]))


class Targets(ExplorerTest):
    def write_project(self):
        self.write("my app/dawn.toml", 'schema = 1\nname = "app"\n\n[deps]\nwords = "../words"\n')
        self.write(
            "my app/src/main.dawn", "use parts/a\npub fn main() -> Unit !io = println(a.text())\n"
        )
        self.write(
            "my app/src/parts/a.dawn", "use words/secret\npub fn text() -> String = secret.word()\n"
        )
        self.write("words/dawn.toml", 'schema = 1\nname = "words"\n')
        self.write("words/src/secret.dawn", SECRET)

    def test_a_project_is_built_under_the_edits_and_no_file_is_written(self):
        self.write_project()
        self.start("my app")
        before = self.files_here()
        target = self.explorer.ask("target")
        self.assertEqual(
            (target["entry"], target["files"]),
            ("src/main.dawn", ["src/main.dawn", "src/parts/a.dawn"]),
        )
        text = self.explorer.ask("file", name="src/parts/a.dawn")
        edits = {"src/parts/a.dawn": text.replace("word()", 'word() ++ " and chips"')}
        rows = rows_of(self.listing(edits, "match"))
        self.assertEqual(
            [place for line, place in rows if "chips" in line], [[("src/parts/a.dawn", 2)]]
        )
        self.assertIn(b"and chips", self.explorer.ask("wasm", edits=edits))
        self.assertEqual(self.files_here(), before)

    def test_with_no_target_it_takes_the_project_around_it(self):
        self.write_project()
        self.write("bare/dawn.toml", "")
        for folder, path in [("my app/src/parts", "my app"), (".", None), ("bare", None)]:
            with self.subTest(folder):
                explorer = Explorer(cwd=self.folder / folder)
                self.addCleanup(explorer.stop)
                target = explorer.ask("target")
                self.assertEqual(target and Path(target["path"]).name, path)

    def test_a_listing_that_is_cut_starts_with_the_open_file(self):
        self.write("app/src/main.dawn", HELLO)
        for name in "ab":
            self.write(f"app/src/{name}.dawn", "#\n" * 40_000)
        self.start("app")
        listing = self.listing({}, "load", file="src/b.dawn")
        rows = rows_of(listing)
        self.assertEqual((len(rows), len(rows) + listing["leftOut"]), (50_000, 80_004))
        self.assertEqual(rows[40_000], ("#", [("src/b.dawn", 40_000)]))

    def test_only_own_files_are_read_and_edited(self):
        self.write_project()
        self.write("my app/notes.dawn", SECRET)
        self.start("my app")
        outside = str(self.folder / "words/src/secret.dawn")
        for name in [
            "dawn.toml",
            "notes.dawn",
            "src/new.dawn",
            "src/../notes.dawn",
            "../words/src/secret.dawn",
            outside,
        ]:
            with self.subTest(name):
                for kind, question in [
                    ("file", {"name": name}),
                    ("diagnostics", {"edits": {name: ""}}),
                ]:
                    self.assert_refused(
                        self.explorer.request(f"api/{kind}", question), 400, "own files"
                    )

    def test_a_use_typed_in_the_page_reaches_no_neighbour(self):
        for folder in ["", "src/"]:
            with self.subTest(folder):
                self.write(f"{folder}secret.dawn", SECRET)
                self.write(f"{folder}json/mine.dawn", 'pub fn word() -> String = "mine"\n')
                self.write(
                    f"{folder}a.dawn",
                    "use json/mine\npub fn main() -> Unit !io = println(mine.word())\n",
                )
                self.start(f"{folder}a.dawn")
                self.assertEqual(
                    self.explorer.ask("target")["files"],
                    [f"{folder}a.dawn", f"{folder}json/mine.dawn"],
                )
                self.assertIn('"mine', text_of(self.listing({}, "own")))
                for program in [{f"{folder}a.dawn": USES_SECRET}, USES_SECRET]:
                    build = self.build(program, "load", whole=True)
                    self.assertIn("`secret`", failure_in(build)[1])
                    self.assertNotIn("swordfish", json.dumps(build))
                problems = self.explorer.ask("diagnostics", edits={f"{folder}a.dawn": USES_SECRET})
                self.assertIn("`secret`", problems[0]["message"])

    def test_diagnostics_count_as_the_editor_does(self):
        text = 'use b\npub fn main() -> Unit !io = println(b.f() ++ "é😀" ++ nothing)\n'
        self.write("a.dawn", "\ufeff" + text.replace("\n", "\r\n"))
        self.write("b.dawn", '\ufeffpub fn f() -> String = { let idle = 1\r\n  "" }\r\n')
        self.start("a.dawn")
        for edits in [{}, {"a.dawn": text}]:
            found = [
                (one["file"], *one["range"]["start"].values(), one["severity"])
                for one in self.explorer.ask("diagnostics", edits=edits)
            ]
            self.assertCountEqual(found, [("a.dawn", 1, 54, 1), ("b.dawn", 0, 29, 4)])

    def test_an_error_in_the_manifest_has_its_short_name(self):
        self.write("app/src/main.dawn", HELLO)
        self.write("app/dawn.toml", "[")
        self.start("app")
        [problem] = self.explorer.ask("diagnostics", edits={"src/main.dawn": HELLO})
        self.assertEqual(problem["file"], "dawn.toml")

    def test_nothing_is_downloaded(self):
        asked = []

        class Recorder(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_error(404)

            def log_message(self, *_):
                pass

        mock = http.server.HTTPServer(("127.0.0.1", 0), Recorder)
        threading.Thread(target=mock.serve_forever, daemon=True).start()
        self.addCleanup(mock.server_close)
        self.addCleanup(mock.shutdown)
        url = f"http://127.0.0.1:{mock.server_port}"
        self.write("app/src/main.dawn", HELLO)
        for table, status in [
            (f'[deps.far]\nurl = "{url}/far.zip"\nversion = "1.0.0"\nhash = "d1:{"0" * 64}"', 422),
            ('[java-deps]\nfar = "org.example:far:1.0"', 200),
        ]:
            self.write("app/dawn.toml", f'schema = 1\nname = "app"\n{table}\n')
            self.start("app", env={"DAWN_MAVEN_MIRROR": url})
            self.explorer.ask("diagnostics", edits={})
            self.build({}, "emit-jvm")
            self.assertEqual(self.explorer.request("api/wasm", {"edits": {}}).status, status)
            self.assertEqual(asked, [])
            self.dawn("check", "app", env={"DAWN_MAVEN_MIRROR": url})
            self.assertNotEqual(asked, [])
            asked.clear()

    def test_misuse(self):
        for words, message in [
            ("missing.dawn", "there is no file or folder missing.dawn"),
            ("a b", "usage: dawnc explore"),
            ("--time-limit 0", "takes from 1"),
            ("--insert-after nowhere=/bin/cat", "names no pass"),
            ("-O0 --insert-after optimize=/bin/cat", "names no pass"),
        ]:
            with self.subTest(words):
                self.assert_fails(self.dawnc("explore", "--no-open", *words.split()), 2, message)


class Guards(ExplorerTest):
    def test_it_wants_its_own_token_host_and_origin(self):
        self.start()
        request, question = self.explorer.request, {**playground(HELLO), "emitter": "emit-c"}
        self.assertEqual(request("api/build", question).status, 200)
        other_token = re.sub(r"\w", "0", self.explorer.address.path)
        for path in ["/", "/page/main.mjs", other_token]:
            self.assert_refused(request(path), 403)
        for path in ["/api/build", f"{other_token}api/build"]:
            self.assert_refused(request(path, question), 403)
        for headers in [
            {"Host": f"example.org:{self.explorer.address.port}"},
            {"Origin": "http://example.org"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
        ]:
            with self.subTest(headers):
                self.assert_refused(request("api/build", question, headers), 403)

    def test_it_serves_the_page_and_nothing_beside_it(self):
        self.write("a.dawn", HELLO)
        self.start("a.dawn")
        page = self.explorer.request("")
        self.assertIn("default-src 'none'", page.getheader("Content-Security-Policy"))
        self.assertNotIn("unsafe-inline", page.getheader("Content-Security-Policy"))
        self.assertEqual(page.getheader("Referrer-Policy"), "same-origin")
        for path in re.findall(r'(?:src|href)="(.*?)"', page.body.decode()):
            self.assertEqual(self.explorer.request(path).status, 200, path)
        self.assertIn(b"Marijn Haverbeke", self.explorer.request("codemirror/copyright").body)
        for path in [
            "a.dawn",
            "../std.ir",
            "%2e%2e/std.ir",
            "page/../../std.ir",
            "page",
            "api/target",
        ]:
            self.assertIn(self.explorer.request(path).status, [403, 404], path)

    def test_bad_questions_are_refused(self):
        self.start()
        built = self.build(HELLO)["build"]
        for kind, body in [
            ("build", b"{"),
            ("build", b"[" * 100_000),
            ("build", {"edits": {}, "emitter": "emit-c"}),
            ("build", {**playground(HELLO), "emitter": "/bin/sh"}),
            ("build", {**playground(5), "emitter": "emit-c"}),
            ("wasm", {"playground": True, "edits": {"../main.dawn": HELLO}}),
            ("listing", {"build": built, "pass": 99}),
            ("listing", {"build": "../1", "pass": -1}),
            ("run", {}),
        ]:
            with self.subTest(str(body)[:60]):
                self.assert_refused(self.explorer.request(f"api/{kind}", body), 400)
        self.assert_refused(self.explorer.request("api/build", playground("#" * (5 << 20))), 413)
        self.assertIsNone(self.explorer.ask("listing", **{"build": 999, "pass": 0}))

    def test_the_program_is_not_run(self):
        self.start()
        mark = self.folder / "ran"
        write = f'io.with_fs_real(() => io.write_file("{mark}", ""))'
        program = f"use std/io\npub fn main() -> Unit !io = {{ let _ = {write} }}\n"
        self.assertIn("main", text_of(self.listing(program)))
        self.assertEqual(self.explorer.ask("wasm", **playground(program))[:4], b"\0asm")
        constant = f"{program}pub const K: Bool = {write} == Ok(())\n"
        self.assertIn("io", failure_in(self.build(constant))[1])
        self.assertFalse(mark.exists())
        self.assert_prints(self.dawnc("run", self.write("a.dawn", program)), "")
        self.assertTrue(mark.exists())

    def test_a_kernel_is_held_to_the_limits_of_a_constant(self):
        self.start("--comptime-fuel", "100000")
        endless = KERNEL.replace("  let grid", "  while len([1]) > 0 {}\n  let grid")
        self.assertIn("more than 100000 steps", failure_in(self.build(endless, "emit-tile"))[1])

    def test_a_kernel_can_do_no_io_even_in_the_package_that_records_it(self):
        shipped = harness.PREFIX / "share/dawn/packages/tileir"
        for path in [shipped / "dawn.toml", *shipped.glob("src/**/*.dawn")]:
            self.write(Path("tileir", path.relative_to(shipped)), path.read_text())
        self.write("tileir/src/main.dawn", KERNEL.replace("tileir/", ""))
        self.start("tileir")
        self.assertIn("entry @blend", text_of(self.listing({}, "emit-tile")))
        text = self.explorer.ask("file", name="src/emit.dawn")
        edits = {"src/emit.dawn": text.replace("args())", '{ println("io")\n args() })')}
        self.assertIn("it performs io", failure_in(self.build(edits, "emit-tile"))[1])

    def test_the_name_of_a_stub_cannot_carry_c(self):
        self.start()
        header = self.write("secret.h", "#error swordfish\n")
        stub = f'fn f() -> Int !io = extern c "f)\\n#include <{header}>\\n"\n'
        answer = self.explorer.request(
            "api/wasm", playground(stub + HELLO.replace("hello", "${f()}"))
        )
        self.assert_refused(answer, 422, "main.dawn:1:")
        self.assertNotIn(b"swordfish", answer.body)

    def start_with_stuck_pass(self, *words, first="cat >/dev/null"):
        self.started = self.folder / "started"
        stuck = self.write_tool(
            "stuck", f"{first}; echo $$ $(ulimit -d) >>{self.started}; exec sleep 999"
        )
        self.start("--insert-after", f"own={stuck}", *words)

    def test_a_build_has_limited_time_and_memory(self):
        self.start_with_stuck_pass("--time-limit", "5")
        name, message = failure_in(self.build(HELLO))
        self.assertEqual(name, "stuck")
        self.assertIn("time limit", message)
        process, kibibytes = self.started.read_text().split()
        self.assertFalse(Path("/proc", process).exists())
        self.assertLessEqual(int(kibibytes), 4 << 20)

    def test_a_pass_that_hangs_after_its_output_is_named(self):
        self.start_with_stuck_pass("--time-limit", "5", first="cat; exec >&-")
        name, message = failure_in(self.build(HELLO))
        self.assertEqual(name, "stuck")
        self.assertIn("time limit", message)

    def test_a_newer_question_cancels_the_same_tabs_last(self):
        self.start_with_stuck_pass()
        stuck, quick = ({**playground(HELLO), "emitter": name} for name in ["emit-c", "emit-jvm"])
        older = self.explorer.send("api/build?tab=a", stuck)
        wait_until(lambda: self.started.exists() and self.started.read_text())
        process = Path("/proc", self.started.read_text().split()[0])
        self.assertEqual(self.explorer.request("api/build?tab=b", quick).status, 200)
        self.assertTrue(process.exists())
        self.assertEqual(self.explorer.request("api/build?tab=a", quick).status, 200)
        self.assertEqual(answer_on(older).status, 503)
        self.assertFalse(process.exists())


if __name__ == "__main__":
    harness.main()
