"""The targets that @dawn has, whether it is the source or an installed toolchain."""

load(":package.bzl", "PACKAGE_ATTRS", "compile_package")
load(":passes.bzl", "TOOLCHAIN_ATTRS", "index_java", "tool_folder")
load(":program.bzl", "C_ATTRS", "USES_C", "c_toolchain")
load(":tool_flags.bzl", "C_FLAGS")

# Each package that ships with the toolchain, and its dependencies.
_SHIPPED = {
    "csv": [],
    "flags": [],
    "fspath": [],
    "http": [],
    "json": [],
    "random": [],
    "regex": [],
    "safetensors": [":json"],
    "sqlite": [],
    "tea_core": [],
    "tea_dom": [":json", ":tea_core"],
    "tilecard": [":tileir"],
    "tileinterp": [":tileir"],
    "tileir": [],
    "tilekernels": [":tileir"],
    "tileref": [],
    "time": [],
    "web": [":json"],
}

# Those that call C natively, and Java on the JVM.
_SHIPPED_LIBS = {
    "http": ["curl"],
    "sqlite": ["sqlite3"],
}

def _sources_of(ctx, package):
    return tool_folder(ctx, "packages/%s/src" % package.replace("_", "-"))

def _shipped_stubs_impl(ctx):
    _, files = _sources_of(ctx, ctx.attr.package)
    toolchain, features = c_toolchain(ctx)
    common = {"actions": ctx.actions, "cc_toolchain": toolchain, "feature_configuration": features, "name": ctx.label.name}
    _, objects = cc_common.compile(
        srcs = [file for file in files if file.extension == "c"],
        compilation_contexts = [ctx.attr._ffi[CcInfo].compilation_context],
        quote_includes = ["."],
        user_compile_flags = C_FLAGS + ["-O2"],
        **common
    )
    context, _ = cc_common.create_linking_context_from_compilation_outputs(
        compilation_outputs = objects,
        disallow_dynamic_library = True,
        **common
    )
    return [CcInfo(linking_context = context)]

_shipped_stubs = rule(
    _shipped_stubs_impl,
    attrs = dict(dict(TOOLCHAIN_ATTRS, **C_ATTRS), package = attr.string(), _ffi = attr.label(default = Label("//:ffi"))),
    **USES_C
)

def _shipped_impl(ctx):
    root, files = _sources_of(ctx, ctx.label.name)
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
        libs = _SHIPPED_LIBS.get(name, [])
        if libs:
            _shipped_stubs(name = name + "_stubs", package = name, tags = ["manual"])
        stubs = [":%s_stubs" % name] if libs else []
        _shipped(name = name, deps = deps, cdeps = stubs, libs = libs, uses_java = bool(libs), **common)
