"""What the rules take from the machine: a JDK, and the parts of Debian's Bazel."""

def _jdk_impl(ctx):
    chosen = ctx.os.environ.get("JAVA_HOME")
    java = ctx.path(chosen + "/bin/java") if chosen else ctx.which("java")
    if not java or not java.exists:
        fail("`uses_java` needs a JDK, 17 or newer: put `java` on PATH, or set JAVA_HOME")
    ctx.symlink("%s/lib/modules" % java.realpath.dirname.dirname, "lib/modules")
    ctx.file("BUILD", 'exports_files(["lib/modules"])\n')

_jdk = repository_rule(_jdk_impl, environ = ["JAVA_HOME"], local = True)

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
def dawn_rule_repositories():
    """Declares the JDK. On Debian's Bazel, also what that Bazel would download."""
    _jdk(name = "dawn_jdk")

    # Only Debian's build has no version.
    if native.bazel_version:
        return
    _no_coverage(name = "remote_coverage_tools")
    _debian_rules_cc(name = "rules_cc")
    native.local_repository(name = "bazel_skylib", path = "/usr/share/bazel/tools/skylib")
    native.local_repository(name = "rules_java", path = "/usr/share/bazel/rules/java")
