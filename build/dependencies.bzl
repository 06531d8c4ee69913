"""The Debian packages that the build stands on, as Bazel repositories."""

_SYSTEM_BUILD = """
package(default_visibility = ["//visibility:public"])
exports_files(["protoc"])
cc_library(name = "absl", linkopts = [{absl}, "-pthread"])
cc_library(name = "protobuf", linkopts = ["-l:libprotobuf-lite.a", "-pthread"])
proto_lang_toolchain(name = "cc_toolchain", command_line = "--cpp_out=$(OUT)", runtime = ":protobuf")
cc_library(name = "re2", linkopts = ["-l:libre2.a", "-pthread"])
cc_library(name = "cmark", linkopts = ["-l:libcmark.a"])
cc_library(name = "zlib", linkopts = ["-l:libz.a"])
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
    for name in _MAVEN_RESOLVER:
        jar = ctx.path("/usr/share/java/%s.jar" % name)
        if not jar.exists:
            fail("Maven Resolver not found: apt-get install libmaven3-core-java")
        ctx.symlink(jar, "maven/%s.jar" % name)
    group = ",".join(["-Wl", "--start-group"] + archives + ["--end-group"])
    ctx.file("BUILD", _SYSTEM_BUILD.format(absl = repr(group)))

_system_libraries = repository_rule(_system_libraries_impl, local = True, configure = True)

def _debian_rules_cc_impl(ctx):
    if ctx.execute(["cp", "-RL", "/usr/share/bazel/rules/cc/.", "."]).return_code:
        fail("rules_cc not found: apt-get install bazel-rules-cc")

    # Debian's rules_cc calls use_cpp_toolchain, which Debian's Bazel lacks.
    for name in ["compiler_flag.bzl", "cc_flags_supplier.bzl"]:
        path = "cc/private/rules_impl/" + name
        text = ctx.read(path).replace(', "use_cpp_toolchain"', "")
        ctx.file(path, text.replace("use_cpp_toolchain()", '["@bazel_tools//tools/cpp:toolchain_type"]'))

_debian_rules_cc = repository_rule(_debian_rules_cc_impl)

def _no_coverage_impl(ctx):
    # Every test rule names these two tools, which Bazel would download.
    ctx.file("BUILD", "".join([
        'filegroup(name = "%s", srcs = ["absent.sh"], visibility = ["//visibility:public"])\n' % name
        for name in ["coverage_report_generator", "lcov_merger"]
    ]))
    ctx.file("absent.sh", "#!/bin/sh\necho 'coverage is not available offline' >&2; exit 1\n")

_no_coverage = repository_rule(_no_coverage_impl)

# buildifier: disable=unnamed-macro
def dawn_dependencies():
    """Declares every repository that the toolchain's build needs."""
    _no_coverage(name = "remote_coverage_tools")
    _debian_rules_cc(name = "rules_cc")
    native.local_repository(name = "bazel_skylib", path = "/usr/share/bazel/tools/skylib")
    native.local_repository(name = "rules_java", path = "/usr/share/bazel/rules/java")
    _system_libraries(name = "sys")

    # proto_library and cc_proto_library look for protoc under this name.
    _system_libraries(name = "com_google_protobuf")
