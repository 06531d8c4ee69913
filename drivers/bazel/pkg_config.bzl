"""A library of this machine, as pkg-config describes it."""

_BUILD = """
cc_library(
    name = %r,
    hdrs = glob(["include/**"]),
    includes = %r,
    defines = %r,
    linkopts = %r,
    visibility = ["//visibility:public"],
)
"""

def _ask(ctx, question):
    name = ctx.attr.package or ctx.name
    answer = ctx.execute([ctx.os.environ.get("PKG_CONFIG", "pkg-config"), question, "--", name])
    if answer.return_code:
        fail("pkg-config does not find the C library `%s`\n%s" % (name, answer.stderr))

    # It prints for a shell, with a backslash before a space in a word.
    words = answer.stdout.strip().replace("\\ ", "\n").split(" ")
    return [word.replace("\n", " ").replace("\\", "") for word in words if word]

def _as_options(words):
    """Bazel splits an option as a shell does, after it expands `$`."""
    return ["'%s'" % word.replace("$", "$$").replace("'", "'\\''") for word in words]

def _pkg_config_impl(ctx):
    folders = []
    defines = []
    for flag in _ask(ctx, "--cflags"):
        if flag.startswith("-I"):
            # An action may read only what is in a repository.
            folders.append("include/%d" % len(folders))
            ctx.symlink(flag[2:], folders[-1])
        elif flag.startswith("-D"):
            defines.append(flag[2:])
    ctx.file("BUILD", _BUILD % (ctx.name, folders, _as_options(defines), _as_options(_ask(ctx, "--libs"))))

dawn_pkg_config = repository_rule(
    _pkg_config_impl,
    doc = "A repository whose one `cc_library`, `@NAME`, has a library's headers and flags.",
    attrs = {"package": attr.string(doc = "Its name for pkg-config. The default is the repository's.")},
    environ = ["PKG_CONFIG", "PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"],
    local = True,
)
