"""What Java can do with a library, Dawn can: its hidden types, its generics and its jars."""

import os
import struct
import zipfile

from tests import harness
from tests.package_server import zipped

SOURCES = {
    "shop/Till.java": """package shop;
import java.util.function.*;
abstract class Part implements Supplier<String> {
  public String get() { return "part"; }
  public String secret() { return "secret"; }
  public String note(Object any) { return "any"; }
}
interface Tag {}
public class Till extends Part implements Tag {
  public Till() {}
  public Till(Part part, long number) {}
  public String note(String text) { return "text"; }
  public static Part part() { return new Till(); }
  public static Part[] parts() { return new Part[3]; }
  public static Tag tag() { return new Till(); }
  public static String accept(Part part) { return "accepted"; }
  public static int count(Part... parts) { return parts.length; }
  public double weigh(int grams, Tag tag, Part part) { return grams / 2.0; }

  public interface Text { CharSequence get(); }
  public interface Any { Object get(); }
  public interface Both extends Any, Text {}
  public interface Taker { void accept(String text); }
  public interface Mixed extends Consumer<String>, Taker {}
  public interface Relay<A, B extends CharSequence> extends Function<B, A> { A apply(B b); }
  public interface Upper extends Relay<String, String> { String apply(String text); }
  public interface Maker { Part make(); }
  public interface Tagger { Tag make(); }
  public sealed interface Shut permits Only { void run(); }
  public static final class Only implements Shut { public void run() {} }
  public static String both(Both both) { return "" + ((Any) both).get() + ((Text) both).get(); }
  public static void mixed(Mixed mixed) {
    ((Consumer<String>) mixed).accept("generic");
    ((Taker) mixed).accept("plain");
  }
  public static String upper(Upper upper) {
    return ((Function<String, String>) upper).apply("a") + ((Relay<String, String>) upper).apply("b");
  }
  public static String made(Maker maker) { return maker.make().get(); }
  public static boolean tagged(Tagger tagger) { return tagger.make() instanceof Till; }
  public static void shut(Shut shut) {}

  public static class Box<T> {
    public String put(T value) { return "box"; }
    public <U extends T> String all(U[] values) { return "box"; }
  }
  public static class Middle<V extends Number> extends Box<V> {
    public String put(Number value) { return "middle"; }
  }
  public static class Ints extends Middle<Integer> {}
  public static class Words extends Box<CharSequence> {
    public <U extends CharSequence> String all(U[] values) { return "words"; }
  }
}
""",
    "p/Base.java": 'package p; public class Base { public static String hi() { return "hi"; } }',
    "p/Sub.java": "package p; public class Sub extends Base {}",
}
HEAD = """use java "java.lang.Integer"
use java "shop.Till"
"""
MANIFEST = "META-INF/MANIFEST.MF"


def as_zip64(files):
    """With every size and offset in zip64's fields."""
    limit, zipfile.ZIP64_LIMIT = zipfile.ZIP64_LIMIT, 0
    try:
        archive = zipped({"first": "x", **files})
    finally:
        zipfile.ZIP64_LIMIT = limit
    return archive[:-10] + struct.pack("<IIH", 2**32 - 1, 2**32 - 1, 0)


class LibraryTest(harness.FolderTest):
    classes = None

    def setUp(self):
        super().setUp()
        if LibraryTest.classes is None:
            LibraryTest.classes = harness.new_folder()
            paths = [self.write(path, text) for path, text in SOURCES.items()]
            javac = ["javac", f"-J{harness.NO_JVM_COUNTERS}", "-d", self.classes]
            self.assert_prints(self.run_here(*javac, *paths), "")


class Types(LibraryTest):
    def assert_gives(self, expressions, imports=""):
        body = "".join(f'  println("${{{expression}}}")\n' for expression in expressions)
        self.write("a.dawn", f"{imports}pub fn main() -> Unit !io = {{\n{body}}}\n")
        expected = "".join(f"{value}\n" for value in expressions.values())
        self.assert_prints(self.dawn("run", "--cp", self.classes, "a.dawn"), expected)

    def test_classes_that_are_not_public(self):
        self.assert_gives(
            {
                "Till.accept(Till.new())!": "accepted",
                "Till.accept(Till.part()!)!": "accepted",
                "Till.count(Till.parts()!)": 3,
                "Till.new(Till.part()!, 1).weigh(3, Till.tag()!, Till.part()!)": 1.5,
                "Till.new().secret()!": "secret",
                "Till.part()!.get()!.toString()!": "part",
                "Till.tag()!.equals(Integer.valueOf(1)!)": "false",
                "Till.made(() => Till.new())!": "part",
                "Till.tagged(() => Till.tag()!)": "true",
            },
            HEAD,
        )

    def test_a_callback_has_every_signature_that_it_inherits(self):
        self.assert_gives(
            {
                'Till.both(() => "x")!': "xx",
                'Till.mixed(text => print(text ++ " "))': "generic plain ()",
                'Till.upper(text => text ++ "!")!': "a!b!",
            },
            'use java "shop.Till"\n',
        )

    def test_an_override_is_one_method_and_an_overload_is_another(self):
        self.assert_gives(
            {
                "Ints.new().put(Integer.valueOf(1)!)!": "middle",
                'Words.new().all(Pattern.compile(",")!.split("a")!)!': "words",
                'Till.new().note("a")!': "text",
                "Till.new().note(Till.new())!": "any",
            },
            HEAD
            + 'use java "java.util.regex.Pattern"\n'
            + 'use java "shop.Till.Ints"\nuse java "shop.Till.Words"\n',
        )

    def test_what_java_refuses_too(self):
        errors = {
            "Till.part()!.secret()": "the class is not public",
            "Till.count(Till.new())": "an array of a class that is not public",
            "Till.made(() => Till.part()!)": "it must give a public class that is a `Part`",
            "Till.shut(() => ())": "no overload of `Till.shut`",
            "let _ = [Ok(Till.part()!), cast(Till.new())]": "as that class is not public",
        }
        functions = [f"fn f{i}() -> Unit !io = {{ {call} }}\n" for i, call in enumerate(errors)]
        self.write("a.dawn", 'use java "shop.Till"\n' + "".join(functions))
        result = self.dawn("check", "--cp", self.classes, "a.dawn")
        for message in errors.values():
            self.assert_fails(result, 1, message)


class Entries(LibraryTest):
    def setUp(self):
        super().setUp()
        self.base = {"p/Base.class": (self.classes / "p/Base.class").read_bytes()}
        self.sub = {"p/Sub.class": (self.classes / "p/Sub.class").read_bytes()}
        self.both = self.base | self.sub
        self.write("a.dawn", 'use java "p.Sub"\npub fn main() -> Unit !io = print(Sub.hi()!)\n')

    def assert_taken(self, entry):
        self.assert_prints(self.dawn("run", "--cp", entry, "a.dawn"), "hi")

    def assert_lacks(self, entry, message):
        self.assert_fails(self.dawn("check", "--cp", entry, "a.dawn"), 1, message)

    def test_the_shapes_of_a_jar(self):
        for name, jar in {
            "zip64": as_zip64(self.both),
            "launcher": b"#!/bin/sh\n" + zipped(self.both),
            "comment": zipped(
                self.both, comment=b"PK\5\6 and other words after it, of some length"
            ),
            "padded": zipped(self.both) + bytes(100),
            "strays": zipped(self.both | {"p/._Base.class": b"\0\5", "p/Empty.class": b""}),
        }.items():
            with self.subTest(name):
                self.write("empty.jar", zipped({}))
                self.assert_taken(f"empty.jar:{self.write(name + '.jar', jar)}")

    def test_a_multi_release_jar(self):
        def versioned(release, files):
            return {f"META-INF/versions/{release}/{path}": c for path, c in files.items()}

        def renamed(name):
            return {"p/Base.class": self.base["p/Base.class"].replace(b"\0\2hi", b"\0\2" + name)}

        files = renamed(b"h8") | versioned(9, renamed(b"h9")) | versioned(17, self.both)
        files |= versioned(999, renamed(b"hx"))
        self.assert_taken(self.write("a.jar", zipped(files | {MANIFEST: "multi-release: true\n"})))
        self.assert_lacks(self.write("b.jar", zipped(files)), "there is no Java class")

    def test_what_a_manifest_lists(self):
        listed = "Class-Path: absent.jar junk.jar ../a.jar sub/mid\r\n dle%20one.jar\r\n\r\n"
        self.write("lib/real/a.jar", zipped(self.sub | {MANIFEST: listed}))
        self.write("lib/real/junk.jar", "junk")
        middle = {MANIFEST: "Class-Path: ../a.jar ../classes/\n"}
        self.write("lib/real/sub/middle one.jar", zipped(middle))
        (self.folder / "link.jar").symlink_to("lib/real/a.jar")
        self.assert_lacks("link.jar", "has no static method `hi`")
        self.write("lib/real/classes/p/Base.class", self.base["p/Base.class"])
        self.assert_taken("link.jar")
        self.assert_prints(self.dawn("build", "--cp", "link.jar", "a.dawn"), "")
        self.assert_prints(self.run_here(*harness.JAVA, "-jar", "a.jar"), "hi")

    def test_a_folder_with_links_and_strays(self):
        self.write("classes/folder.class/._Base.class", b"\0")
        for name, target in [("p", self.classes / "p"), ("loop", "."), ("Gone.class", "nowhere")]:
            os.symlink(target, self.folder / "classes" / name)
        self.assert_taken("classes")

    def test_every_jar_of_a_folder(self):
        self.write("lib/base.jar", zipped(self.base))
        self.write("lib/sub.JAR", zipped(self.sub))
        self.write("lib/notes.txt", "")
        self.assert_taken("lib/*")


if __name__ == "__main__":
    harness.main()
