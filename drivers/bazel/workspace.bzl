"""For a workspace that uses an installed toolchain."""

load(":repositories.bzl", "dawn_rule_repositories")

_BUILD = """
filegroup(
    name = "files",
    srcs = glob(["bin/*", "libexec/dawn/*", "share/dawn/**"]),
    visibility = ["//visibility:public"],
)
"""

def _prefix_impl(ctx):
    prefix = ctx.path(ctx.attr._marker).realpath.dirname.dirname.dirname.dirname
    shared = ["packages", "runtime-c", "runtime-wasm", "runtime.jar", "std.ir"]
    for path in ["bin/dawn-ir", "libexec/dawn"] + ["share/dawn/" + name for name in shared]:
        ctx.symlink("%s/%s" % (prefix, path), path)
    ctx.file("BUILD", _BUILD)

_prefix = repository_rule(
    _prefix_impl,
    local = True,
    attrs = {"_marker": attr.label(default = Label("//:workspace.bzl"))},
)

# buildifier: disable=unnamed-macro
def dawn_workspace():
    """Declares the repositories that the rules need."""
    _prefix(name = "dawn_prefix")
    dawn_rule_repositories()
