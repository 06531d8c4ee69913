"""The Debian packages that the build stands on, as Bazel repositories."""

load("//drivers/bazel:repositories.bzl", "dawn_rule_repositories")

def _library(package, header, archives = [], deps = []):
    return struct(package = package, header = header, archives = archives, deps = deps)

# Each is the target @sys//:NAME. One with no archives is all in its headers.
_LIBRARIES = {
    "archive": _library("libarchive-dev", "archive.h", ["archive", "lzma", "bz2"], ["nettle", "zlib", "zstd"]),
    "asmjit": _library("libasmjit-dev", "asmjit/x86.h", ["asmjit"]),
    "cmark_gfm": _library("libcmark-gfm-extensions-dev", "cmark-gfm-core-extensions.h", ["cmark-gfm-extensions", "cmark-gfm"]),
    "edit": _library("libedit-dev", "histedit.h", ["edit", "tinfo", "bsd", "md"]),
    "event": _library("libevent-dev", "event2/http.h", ["event"]),
    "jemalloc": _library("libjemalloc-dev", "jemalloc/jemalloc.h", ["jemalloc"]),
    "nettle": _library("nettle-dev", "nettle/sha2.h", ["nettle"]),
    "nlohmann_json": _library("nlohmann-json3-dev", "nlohmann/json.hpp"),
    "protobuf": _library("libprotobuf-dev", "google/protobuf/descriptor.proto", ["protobuf"], ["zlib"]),
    "protobuf_lite": _library("libprotobuf-dev", "google/protobuf/message_lite.h", ["protobuf-lite"]),
    "re2": _library("libre2-dev", "re2/re2.h", ["re2"], ["absl"]),
    "tomlplusplus": _library("libtomlplusplus-dev", "toml++/toml.h"),
    "utf8proc": _library("libutf8proc-dev", "utf8proc.h", ["utf8proc"]),
    "xxhash": _library("libxxhash-dev", "xxhash.h", ["xxhash"]),
    "zlib": _library("zlib1g-dev", "zlib.h", ["z"]),
    "zstd": _library("libzstd-dev", "zstd.h", ["zstd"]),
}

_SYSTEM_BUILD = """
package(default_visibility = ["//visibility:public"])
exports_files(["protoc", "google/protobuf/descriptor.proto"])
proto_library(name = "descriptor_proto", srcs = ["google/protobuf/descriptor.proto"])
proto_lang_toolchain(name = "cc_toolchain", command_line = "--cpp_out=$(OUT)", runtime = ":protobuf", blacklisted_protos = [":descriptor_proto"])
filegroup(name = "maven_resolver", srcs = glob(["maven/*.jar"]))
cc_library(name = "gtest_main", testonly = True, linkopts = ["-lgmock_main", "-lgmock", "-lgtest", "-pthread"])
cc_library(name = "absl", linkopts = [{absl}, "-pthread"])
{libraries}
"""

_MAVEN_RESOLVER = [
    "atinject-jsr330-api",
    "commons-lang3",
    "maven-resolver-api",
    "maven-resolver-connector-basic",
    "maven-resolver-impl",
    "maven-resolver-spi",
    "maven-resolver-util",
    "maven3-artifact",
    "maven3-builder-support",
    "maven3-model",
    "maven3-model-builder",
    "maven3-repository-metadata",
    "maven3-resolver-provider",
    "plexus-interpolation",
    "plexus-utils2",
    "slf4j-api",
    "slf4j-nop",
]

def _library_target(ctx, name, library):
    if not ctx.path("/usr/include/" + library.header).exists:
        fail("%s not found: apt-get install %s" % (library.header, library.package))
    return "cc_library(name = %r, linkopts = %r, deps = %r)" % (
        name,
        ["-l:lib%s.a" % archive for archive in library.archives] + ["-pthread"],
        library.deps,
    )

def _system_libraries_impl(ctx):
    multiarch = ctx.execute(["cc", "-print-multiarch"]).stdout.strip()
    archives = sorted([
        "-l:" + path.basename
        for path in ctx.path("/usr/lib/" + multiarch).readdir()
        if path.basename.startswith("libabsl_") and path.basename.endswith(".a")
    ])
    if not archives:
        fail("Abseil not found: apt-get install libabsl-dev")
    protoc = ctx.which("protoc")
    if not protoc:
        fail("protoc not found: apt-get install protobuf-compiler")
    ctx.symlink(protoc, "protoc")
    libraries = [_library_target(ctx, name, library) for name, library in _LIBRARIES.items()]
    ctx.symlink("/usr/include/google/protobuf/descriptor.proto", "google/protobuf/descriptor.proto")
    for name in _MAVEN_RESOLVER:
        jar = ctx.path("/usr/share/java/%s.jar" % name)
        if not jar.exists:
            fail("Maven Resolver not found: apt-get install libmaven3-core-java")
        ctx.symlink(jar, "maven/%s.jar" % name)

    # The resolver has needed it since version 1.7.
    locks = ctx.path("/usr/share/java/maven-resolver-named-locks.jar")
    if locks.exists:
        ctx.symlink(locks, "maven/" + locks.basename)
    group = ",".join(["-Wl", "--start-group"] + archives + ["--end-group"])
    ctx.file("BUILD", _SYSTEM_BUILD.format(absl = repr(group), libraries = "\n".join(libraries)))

_system_libraries = repository_rule(_system_libraries_impl, local = True, configure = True)

# What `dawnc explore` serves of the editor, by the name that it is installed under.
CODEMIRROR_FILES = {
    path.rpartition("/")[2]: "/usr/share/" + path
    for path in [
        "doc/libjs-codemirror/copyright",
        "javascript/codemirror/addon/comment/comment.js",
        "javascript/codemirror/addon/dialog/dialog.css",
        "javascript/codemirror/addon/dialog/dialog.js",
        "javascript/codemirror/addon/edit/matchbrackets.js",
        "javascript/codemirror/addon/mode/simple.js",
        "javascript/codemirror/addon/search/search.js",
        "javascript/codemirror/addon/search/searchcursor.js",
        "javascript/codemirror/lib/codemirror.css",
        "javascript/codemirror/lib/codemirror.js",
    ]
}

def _codemirror_impl(ctx):
    for name, path in CODEMIRROR_FILES.items():
        if not ctx.path(path).exists:
            fail("%s not found: apt-get install libjs-codemirror" % path)
        ctx.symlink(path, name)
    ctx.file("BUILD", "filegroup(name = 'files', srcs = %r, visibility = ['//visibility:public'])" % CODEMIRROR_FILES.keys())

_codemirror = repository_rule(_codemirror_impl, local = True, configure = True)

# buildifier: disable=unnamed-macro
def dawn_dependencies():
    """Declares every repository that the toolchain's build needs."""
    dawn_rule_repositories()
    _system_libraries(name = "sys")
    _codemirror(name = "codemirror")

    # proto_library and cc_proto_library look for protoc under this name.
    _system_libraries(name = "com_google_protobuf")
