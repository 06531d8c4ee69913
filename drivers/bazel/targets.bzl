"""The targets that @dawn has, whether it is the source or an installed toolchain."""

load(":package.bzl", "PACKAGE_ATTRS", "compile_package")
load(":passes.bzl", "TOOLCHAIN_ATTRS", "index_java", "tool_folder")

# Each package that ships with the toolchain, and its dependencies.
_SHIPPED = {
    "fspath": [],
    "json": [],
    "tea_core": [],
    "tea_dom": [":json", ":tea_core"],
    "tileinterp": [":tileir"],
    "tileir": [],
    "tileref": [],
}

def _shipped_impl(ctx):
    root, files = tool_folder(ctx, "packages/%s/src" % ctx.label.name.replace("_", "-"))
    modules = {file.path[len(root) + 1:-len(".dawn")]: file for file in files if file.extension == "dawn"}
    info = compile_package(ctx, ctx.label.name, modules)
    return [info, DefaultInfo(files = depset([info.ir]))]

_shipped = rule(_shipped_impl, attrs = PACKAGE_ATTRS)

def _ffi_impl(ctx):
    folder, files = tool_folder(ctx, "runtime-c")

    # The folder itself stays off the search path, where its io.h or object.h could hide a library's.
    entries = []
    for name in ["dawn.h", "dawn_ffi.h"]:
        entries.append(ctx.actions.declare_file("%s/%s" % (ctx.label.name, name)))
        ctx.actions.write(entries[-1], '#include "%s/%s"\n' % (folder, name))
    return [CcInfo(compilation_context = cc_common.create_compilation_context(
        headers = depset(entries + [file for file in files if file.extension == "h"]),
        system_includes = depset([entries[0].dirname]),
    ))]

_ffi = rule(_ffi_impl, attrs = TOOLCHAIN_ATTRS)

def _jdk_index_impl(ctx):
    output = ctx.actions.declare_file("jdk.index")
    index_java(ctx, ctx.file._modules, output, is_jdk = True)
    return [DefaultInfo(files = depset([output]))]

_jdk_index = rule(
    _jdk_index_impl,
    attrs = dict(TOOLCHAIN_ATTRS, _modules = attr.label(default = "@dawn_jdk//:lib/modules", allow_single_file = True)),
)

# buildifier: disable=unnamed-macro
def dawn_common_targets():
    """Declares `:ffi`, `:jdk_index` and the shipped packages."""

    # A wildcard in the toolchain's own workspace would build it a second time for these.
    common = {"tags": ["manual"], "visibility": ["//visibility:public"]}
    _ffi(name = "ffi", **common)
    _jdk_index(name = "jdk_index", **common)
    for name, deps in _SHIPPED.items():
        _shipped(name = name, deps = deps, **common)
