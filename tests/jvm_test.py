"""The `dawn` driver: its jars, its class path, and the tools that it hands over to."""

import http.client
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

from tests import harness
from tests.harness import DAWN, HELLO, ROOT, Case

SQLITE = "/usr/share/java/sqlite-jdbc.jar"
USES_JAVA = 'use java "java.lang.Math"\npub fn main() -> Unit !io = println("${Math.abs(-1)}")\n'
GREETER = """package lib;
public class Greeter extends Base {
  public static final String WORD = "hi";
  public interface Namer { String name(long id, double share); }
  public static String greet(Namer namer) { return WORD + " " + namer.name(7, 0.5); }
}
class Base { public int inherited() { return 42; } }
"""
USES_GREETER = """use java "lib.Greeter"
pub fn main() -> Unit !io =
  println("${Greeter.greet((id, share) => "${id} ${share}")!} ${Greeter.new().inherited()}")
"""


class JvmTest(harness.FolderTest):
    def build_library(self, source=GREETER):
        self.write("Greeter.java", source)
        quiet, classes = f"-J{harness.NO_JVM_COUNTERS}", "my classes"
        self.assert_prints(self.run_here("javac", quiet, "-d", classes, "Greeter.java"), "")
        self.assert_prints(
            self.run_here("jar", quiet, "cf", "100% lib.jar", "-C", classes, "."), ""
        )
        self.write("a.dawn", USES_GREETER)


class SameAsDawnc(JvmTest):
    def test_arguments_messages_and_exit_codes(self):
        self.write(
            "a.dawn", 'pub fn main() -> Unit !io = print("${args()}")\ntest "no" { assert 1 == 2 }'
        )
        self.write("bad.dawn", "fn f() -> Int = true\n")
        self.write("lib.dawn", "pub fn f() -> Int = 1\n")
        for words in [
            "check a.dawn lib.dawn",
            "check bad.dawn a.dawn",
            "check",
            "run a.dawn -- -o @x * --",
            "run a.dawn x",
            "run -O7 a.dawn",
            "run -O0 --closure --edition 0.67 a.dawn",
            "run lib.dawn",
            "run none.dawn",
            "test -O2 a.dawn",
            "test --filter yes a.dawn",
            "test --stdlib a.dawn",
            "build a.dawn lib.dawn",
            "build --fast a.dawn",
            "build bad.dawn",
        ]:
            with self.subTest(words):
                native = self.dawnc(*words.split())
                native.stderr = re.sub(rb"(usage: |`)dawnc ", rb"\1dawn ", native.stderr)
                self.assertEqual(self.dawn(*words.split()), native)
        self.assert_fails(self.dawn("emitc", "a.dawn"), 2, "a command of `dawnc`")

    def test_text_is_utf8_whatever_the_locale(self):
        self.write(
            "a.dawn",
            """use std/io
pub fn main() -> Unit !io = {
  println("${args()} ${io.getenv("WORD")} ${io.read_line()}")
  println("${io.write_file("été/文.txt", "ü")} ${io.list_dir("été")} ${io.read_file("été/文.txt")}")
  println("${io.run(["echo", "ñ \\$HOME\\n"], "été/out", "")} ${io.read_file("été/out")}")
  println("${io.run(["ñone"], "", "")} ${io.run(["none"], "", "")} ${io.read_file("été")}")
  println("${io.delete("été")} ${io.delete("été/out")} ${io.read_file("été/out")} ${io.cwd()}")
}
""",
        )
        (self.folder / "ici é").mkdir()
        for locale in ["C", "C.UTF-8"]:
            results = [
                harness.run(
                    *[driver, "run", "--edition", "0.67", self.folder / "a.dawn", "--", "é😀", ""],
                    cwd=self.folder / "ici é",
                    stdin="ß\r\n".encode(),
                    env={"LC_ALL": locale, "WORD": "größe"},
                )
                for driver in [harness.DAWNC, DAWN]
            ]
            self.assertIn(
                '["é😀", ""] Some("größe") Some("ß")\nOk(()) Ok(["文.txt"])', results[0].out
            )
            self.assert_prints(results[1], results[0].out)

    def test_stack_overflow_is_the_same_message(self):
        self.write("a.dawn", harness.ENDLESS_RECURSION)
        self.assertEqual(self.dawn("run", "a.dawn"), self.dawnc("run", "a.dawn"))


class Jars(JvmTest):
    def test_runs_alone_and_is_the_same_each_time(self):
        jars = []
        for folder in ["one", "two"]:
            self.write(f"{folder}/app/src/main.dawn", USES_JAVA)
            built = harness.run(DAWN, "build", "app", cwd=self.folder / folder, env={"TZ": folder})
            self.assert_prints(built, "")
            jars.append((self.folder / folder / "app.jar").read_bytes())
        self.assertEqual(jars[0], jars[1])
        self.assert_prints(self.run_here(*harness.JAVA, "-jar", "one/app.jar"), "1\n")

    def test_a_build_needs_no_java_until_it_uses_java(self):
        self.write("a.dawn", HELLO)
        self.write("b.dawn", USES_JAVA)
        self.assert_prints(self.dawn("build", "a.dawn", env={"PATH": "/none"}), "")
        for words in ["run a.dawn", "check b.dawn"]:
            self.assert_fails(
                self.dawn(*words.split(), env={"PATH": "/none"}), 1, "there is no `java` on PATH"
            )

    def test_every_class_of_the_corpora_verifies(self):
        jars = []
        for corpus in ["faults", "java", "language"]:
            for case in Case.all_under(ROOT / "corpora" / corpus):
                jars.append(self.folder / f"{case.name}.jar")
                self.assert_prints(
                    self.dawn("build", *case.flags(), case.copy(), "-o", jars[-1]), ""
                )
        total = sum(len(zipfile.ZipFile(jar).namelist()) - 1 for jar in jars)
        result = self.run_here(*harness.JAVA, "-Xverify:all", ROOT / "tests/VerifyJars.java", *jars)
        self.assert_prints(result, f"verified {total}\n")

    def test_names_that_differ_only_in_case(self):
        self.write(
            "a.dawn",
            "type T = Ab(n: Int) | AB(x: Float) derive Show\n"
            "fn ab() -> T = Ab(1)\nfn aB() -> T = AB(2.0)\nfn aé() -> Int = 3\nfn aè() -> Int = 4\n"
            'pub fn main() -> Unit !io = print("${ab()} ${aB()} ${aé()} ${aè()}")\n',
        )
        self.assert_prints(self.dawn("build", "-O0", "a.dawn"), "")
        names = zipfile.ZipFile(self.folder / "a.jar").namelist()
        self.assertEqual(len({name.lower() for name in names}), len(names))
        self.assert_prints(self.run_here(*harness.JAVA, "-jar", "a.jar"), "Ab(1) AB(2.0) 3 4")

    def test_an_uncaught_exception_shows_dawn_lines(self):
        self.write(
            "app/src/main.dawn",
            'use java "java.lang.Long"\nfn parse() -> Int !io =\n  Long.parseLong("x")\n'
            'pub fn main() -> Unit !io = println("${parse()}")\n',
        )
        message = 'panic: java.lang.NumberFormatException: For input string: "x"\n'
        self.assert_fails(self.dawn("run", "-O0", "app"), 1, f"{message}  at src/main.dawn:3\n")

    def test_a_cache_that_cannot_be_made(self):
        source = self.write("a.dawn", USES_JAVA)
        self.assert_prints(self.dawn("run", "a.dawn", env={"XDG_CACHE_HOME": source}), "1\n")


class Costs(JvmTest):
    # What a step may allocate. For a field that is the new records, and otherwise nothing.
    IN_PLACE = {"through_calls": 2, "in_a_field": 80, "in_an_element": 2, "in_a_cell": 2}

    def bytes_per_step(self, source):
        self.assert_prints(self.dawn("build", self.write("a.dawn", source)), "")
        # Without escape analysis, the bytes are those that the code asks for.
        result = self.run_here(*harness.JAVA, "-XX:TieredStopAtLevel=1", "-jar", "a.jar")
        self.assertEqual(result.err, "")
        rows = [line.split() for line in result.out.splitlines()]
        self.assertEqual(len(rows), 9)
        return {name: (int(small), int(large)) for name, small, large in rows}

    def assert_no_cliffs(self, costs):
        for name, (small, large) in costs.items():
            with self.subTest(name):
                self.assertLessEqual(large, 2 * small + 16)

    def test_updates_are_in_place_or_cost_little_more_at_ten_times_the_size(self):
        costs = self.bytes_per_step((ROOT / "tests/jvm/allocation.dawn").read_text())
        self.assert_no_cliffs(costs)
        for name, most in self.IN_PLACE.items():
            with self.subTest(name):
                self.assertLessEqual(costs[name][1], most)

    def test_among_threads(self):
        source = (ROOT / "tests/jvm/allocation.dawn").read_text()
        source = source.replace("use std/bytes", 'use java "java.lang.Thread"\nuse std/bytes')
        source = source.replace("  let cases", "  Thread.new(() => ()).run()\n  let cases")
        costs = self.bytes_per_step(source)
        # One thread cannot displace a version that another may be reading.
        del costs["passing_appends"]
        self.assert_no_cliffs(costs)

    def test_an_overflow_takes_little_more_memory_than_the_stack(self):
        self.write(
            "a.dawn",
            "fn down(n: Int) -> Int = 1 + down(n + 1) % 7\n"
            'pub fn main() -> Unit !io = println("${down(0)}")\n',
        )
        self.assert_prints(self.dawn("build", "a.dawn"), "")
        command = [*harness.JAVA, "-jar", self.folder / "a.jar"]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as java:
            self.assertEqual(java.stderr.read(), b"fatal: stack overflow\n")
            self.assertLess(os.wait4(java.pid, 0)[2].ru_maxrss, 1400 << 10)


class Jdks(JvmTest):
    def test_too_old(self):
        self.write("a.dawn", HELLO)
        self.write_tool("jdk/bin/java", "echo 'java version \"1.8.0_402\"' >&2")
        env = {"JAVA_HOME": self.folder / "jdk"}
        self.assert_fails(
            self.dawn("run", "a.dawn", env=env), 1, "is Java 1.8.0_402, which is too old"
        )
        self.write("jdk/release", 'JAVA_VERSION="11.0.2"\n')
        self.assert_fails(
            self.dawn("run", "a.dawn", env=env), 1, "is Java 11.0.2, which is too old"
        )

    def test_another_jvm_has_the_same_process_id(self):
        self.write("a.dawn", HELLO)
        # `exec` keeps the process id, and the lock on the JVM's file for that id.
        self.write_tool(
            "clash",
            'folder=/tmp/hsperfdata_$(id -un)\nmkdir -p "$folder"\n'
            'exec 9>>"$folder/$$"\nflock -n 9\nexec "$@"',
        )
        self.assert_prints(self.run_here("./clash", DAWN, "run", "a.dawn"), "hello\n")

    def test_a_program_that_calls_java_may_load_native_code(self):
        self.write("a.dawn", USES_JAVA + 'test "t" { main() }\n')
        self.write("b.dawn", HELLO)
        self.assert_prints(self.dawn("build", "a.dawn"), "")
        manifest = zipfile.ZipFile(self.folder / "a.jar").read("META-INF/MANIFEST.MF")
        self.assertIn(b"\nEnable-Native-Access: ALL-UNNAMED\r\n", manifest)
        self.write_tool("jdk/bin/java", 'echo "$@"')
        self.write("jdk/release", 'JAVA_VERSION="25"\n')
        (self.folder / "jdk/lib").symlink_to(
            Path(shutil.which("java")).resolve().parents[1] / "lib"
        )
        for words, count in [("run a.dawn", 1), ("test a.dawn", 1), ("run b.dawn", 0)]:
            said = self.dawn(*words.split(), env={"JAVA_HOME": self.folder / "jdk"}).out
            self.assertIn("dawn.Main", said)
            self.assertEqual(said.count(" --enable-native-access=ALL-UNNAMED "), count)

    def test_behind_a_version_manager(self):
        self.write("a.dawn", USES_JAVA)
        self.write_tool("shims/java", f'exec {shutil.which("java")} "$@"')
        self.assert_prints(self.dawn("run", "a.dawn", env={"PATH": self.folder / "shims"}), "1\n")


class ClassPath(JvmTest):
    def test_jars_and_folders_also_after_a_move(self):
        self.build_library()
        self.assert_fails(self.dawn("check", "a.dawn"), 1, "needs `--cp` and its jar")
        for entry in ["100% lib.jar", "my classes"]:
            self.assert_prints(self.dawn("run", "--cp", entry, "a.dawn"), "hi 7 0.5 42\n")
            self.assert_prints(
                self.dawn("build", "--cp", f"{SQLITE}:{entry}", "a.dawn", "-o", "out/a.jar"), ""
            )
            moved = shutil.copytree(self.folder, harness.new_folder(), dirs_exist_ok=True)
            self.assert_prints(
                self.run_here(*harness.JAVA, "-jar", moved / "out/a.jar"), "hi 7 0.5 42\n"
            )

    def test_the_index_is_kept_until_its_classes_change(self):
        self.build_library()
        cache = harness.new_folder()
        env = {"XDG_CACHE_HOME": cache}
        for entry in ["100% lib.jar", "my classes"] * 2:
            self.assert_prints(self.dawn("check", "--cp", entry, "a.dawn", env=env), "ok\n")
        self.assertEqual(len(list(cache.rglob("*.index"))), 3)
        self.build_library(GREETER.replace("greet(", "greets("))
        for entry in ["100% lib.jar", "my classes"]:
            self.assert_fails(
                self.dawn("check", "--cp", entry, "a.dawn", env=env), 1, "did you mean `greets`?"
            )

    def test_an_entry_that_is_missing_or_damaged(self):
        self.build_library()
        self.assert_fails(
            self.dawn("run", "--cp", "none.jar", "a.dawn"), 2, "none.jar, and there is no such"
        )
        self.write("cut.jar", (self.folder / "100% lib.jar").read_bytes()[:300])
        self.assert_fails(
            self.dawn("run", "--cp", "cut.jar", "a.dawn"), 2, "cut.jar: it is not a zip archive"
        )


class NativeImage(JvmTest):
    def build(self):
        env = {"GRAALVM_HOME": self.folder / "graal"}
        return self.dawn("build", "--native", "--cp", SQLITE, "a.dawn", "-o", "out/app", env=env)

    def test_command_line(self):
        self.write("a.dawn", HELLO)
        script = 'printf "%s\\n" "$@" >words; cp "${3%%:*}" seen.jar; echo image >"$6"; echo so >"${6%/*}/libawt.so"'
        self.write_tool("graal/bin/native-image", script)
        self.assert_prints(self.build(), "")
        expected = rf"^--no-fallback\n-cp\n/.*\.jar:{SQLITE}\ndawn\.Main\n-o\n/.*/app\n$"
        self.assertRegex((self.folder / "words").read_text(), expected)
        self.assert_prints(self.run_here(*harness.JAVA, "-cp", "seen.jar", "dawn.Main"), "hello\n")
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["app", "libawt.so"])
        self.assertTrue(os.access(self.folder / "out/app", os.X_OK))

    def test_missing_or_failing(self):
        self.write("a.dawn", HELLO)
        output = self.write("out/app", "earlier")
        self.assert_fails(
            self.dawn("build", "--native", "a.dawn", env={"PATH": "/none"}),
            1,
            "graalvm.org/downloads",
        )
        self.write_tool("graal/bin/native-image", 'echo half >"$6"; echo "out of memory"; exit 3')
        self.assert_fails(self.build(), 1, "`native-image` failed\nout of memory\n")
        self.assertEqual(output.read_text(), "earlier")

    def test_the_jar_uses_no_reflection(self):
        self.assert_prints(self.dawn("build", ROOT / "corpora/java/callbacks.dawn"), "")
        jar = zipfile.ZipFile(self.folder / "callbacks.jar")
        # Only a call with a value whose class is not public goes through `Handles`, and only a
        # program in parts through `PartLoader`. Only `net.await_stop` makes `StopSignals` reflect.
        excused = {f"dawn/rt/{name}.class" for name in ["Handles", "PartLoader", "StopSignals"]}
        names = set(jar.namelist()) - excused
        content = b"".join(jar.read(name) for name in names)
        self.assertIn(b"java/lang/Runnable", content)
        self.assertEqual(
            re.findall(
                rb"java/lang/reflect|forName|ClassLoader|VarHandle|rt/Handles|PartLoader", content
            ),
            [],
        )


class Examples(JvmTest):
    def test_sqlite(self):
        planets = '[Planet { name: "Mars", moons: 2 }, Planet { name: "Earth", moons: 1 }]'
        self.assert_prints(
            self.dawn("run", "--cp", SQLITE, ROOT / "examples/sqlite.dawn"),
            f"added Venus\nadded Earth\nadded Mars\nrefused Earth: org.sqlite.SQLiteException\n{planets}\n",
        )

    def test_http_server(self):
        source = ROOT / "examples/http_server.dawn"
        self.assertEqual(self.dawn("test", source).out.splitlines()[-1], "1 passed, 0 failed")
        self.assert_prints(self.dawn("build", source), "")
        with subprocess.Popen(
            [*harness.JAVA, "-jar", self.folder / "http_server.jar"], stdout=subprocess.PIPE
        ) as server:
            try:
                port = int(server.stdout.readline().split(b":")[-1])
                client = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
                for method, path, body, answer in [
                    ("GET", "/hello/Zo%C3%AB", "", (200, "Hello, Zoë!\n")),
                    ("POST", "/shout", "très bien", (200, "TRÈS BIEN\n")),
                    ("GET", "/other", "", (404, "There is nothing at /other.\n")),
                ]:
                    client.request(method, path, body.encode())
                    reply = client.getresponse()
                    self.assertEqual((reply.status, reply.read().decode()), answer)
                client.close()
            finally:
                server.terminate()


if __name__ == "__main__":
    harness.main()
