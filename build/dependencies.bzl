"""The Debian packages that the build stands on, as Bazel repositories."""

load("//drivers/bazel:repositories.bzl", "dawn_rule_repositories")

_SYSTEM_BUILD = """
package(default_visibility = ["//visibility:public"])
exports_files(["protoc", "google/protobuf/descriptor.proto"])
cc_library(name = "absl", linkopts = [{absl}, "-pthread"])
cc_library(name = "protobuf", linkopts = ["-l:libprotobuf.a", "-pthread"], deps = [":zlib"])
cc_library(name = "protobuf_lite", linkopts = ["-l:libprotobuf-lite.a", "-pthread"])
proto_library(name = "descriptor_proto", srcs = ["google/protobuf/descriptor.proto"])
proto_lang_toolchain(name = "cc_toolchain", command_line = "--cpp_out=$(OUT)", runtime = ":protobuf", blacklisted_protos = [":descriptor_proto"])
cc_library(name = "utf8proc", linkopts = ["-l:libutf8proc.a"])
cc_library(name = "re2", linkopts = ["-l:libre2.a", "-pthread"], deps = [":absl"])
cc_library(name = "cmark", linkopts = ["-l:libcmark.a"])
cc_library(name = "zlib", linkopts = ["-l:libz.a"])
cc_library(name = "xxhash", linkopts = ["-l:libxxhash.a"])
cc_library(name = "archive", linkopts = ["-l:lib%s.a" % name for name in ["archive", "nettle", "lzma", "zstd", "bz2", "z"]])
filegroup(name = "maven_resolver", srcs = glob(["maven/*.jar"]))
cc_library(name = "gtest_main", testonly = True, linkopts = ["-lgmock_main", "-lgmock", "-lgtest", "-pthread"])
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
    descriptor = ctx.path("/usr/include/google/protobuf/descriptor.proto")
    if not descriptor.exists:
        fail("protobuf not found: apt-get install libprotobuf-dev")
    ctx.symlink(descriptor, "google/protobuf/descriptor.proto")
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
    ctx.file("BUILD", _SYSTEM_BUILD.format(absl = repr(group)))

_system_libraries = repository_rule(_system_libraries_impl, local = True, configure = True)

# buildifier: disable=unnamed-macro
def dawn_dependencies():
    """Declares every repository that the toolchain's build needs."""
    dawn_rule_repositories()
    _system_libraries(name = "sys")

    # proto_library and cc_proto_library look for protoc under this name.
    _system_libraries(name = "com_google_protobuf")
