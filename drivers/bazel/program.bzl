"""Links packages into a program, and emits it for each backend."""

load("//ir-schema:pipeline.bzl", "MODULE_PASSES", "line_to")
load(":package.bzl", "runfiles_of")
load(":passes.bzl", "flag_for_each", "quote", "run_plan", "tool_file", "tool_folder")
load(":stubs.bzl", "check_stubs")
load(":tool_flags.bzl", "C_FLAGS", "C_LIBRARIES", "EMITTED_C_FLAGS", "FAST_C_FLAGS", "JVM_FLAGS")

C_ATTRS = {
    "copts": attr.string_list(doc = "More flags for the C compiler."),
    "linkopts": attr.string_list(doc = "More flags for the linker."),
    "_cc_toolchain": attr.label(default = Label("@bazel_tools//tools/cpp:current_cc_toolchain")),
}

USES_C = {
    "fragments": ["cpp"],
    "toolchains": ["@bazel_tools//tools/cpp:toolchain_type"],
}

# Where an emitter looks for an outside tool that has no path.
_PATH = {"PATH": "/usr/local/bin:/usr/bin:/bin"}

def _is_optimised(ctx):
    return ctx.var["COMPILATION_MODE"] != "dbg"

def _emit(ctx, info, target, extension, flags, inputs, env = {}):
    dependencies = info.dependencies.to_list()
    arguments = ["emit", "--target=" + target] + flags + ([] if _is_optimised(ctx) else ["-O0"])
    arguments += flag_for_each("--dep", dependencies) + [info.ir.path]
    passes = line_to("emit-" + target)[len(MODULE_PASSES):]
    output = ctx.actions.declare_file("%s.%s" % (ctx.label.name, extension))
    run_plan(ctx, arguments, passes, [info.ir] + dependencies + inputs, output, "DawnEmit", env)
    return output

def _launcher(ctx, command, files):
    """`command` finds each of the files under $root."""
    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.write(script, is_executable = True, content = """#!/bin/sh
root=${RUNFILES_DIR:-$0.runfiles}
[ -d "$0.runfiles" ] && root=$0.runfiles
root=$root/%s
exec %s "$@"
""" % (quote(ctx.workspace_name), command))
    return DefaultInfo(executable = script, files = depset([files[0], script]), runfiles = runfiles_of(ctx, files))

def _at_root(file):
    return '"$root"/' + quote(file.short_path)

def c_toolchain(ctx):
    """Gives the workspace's CcToolchainInfo and its features, to a rule with C_ATTRS and USES_C."""
    toolchain = ctx.attr._cc_toolchain[cc_common.CcToolchainInfo]
    return toolchain, cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )

def native_program(ctx, info, flags = []):
    """Emits C, and builds it with the workspace's own C toolchain.

    Args:
      ctx: of a rule with PACKAGE_ATTRS and C_ATTRS.
      info: the DawnInfo of the package that has the entry.
      flags: for `dawn-ir emit`.

    Returns:
      A DefaultInfo.
    """
    _, runtime = tool_folder(ctx, "runtime-c")
    source = _emit(ctx, info, "c", "c", flags, runtime)
    toolchain, features = c_toolchain(ctx)
    _, objects = cc_common.compile(
        name = ctx.label.name,
        actions = ctx.actions,
        feature_configuration = features,
        cc_toolchain = toolchain,
        srcs = [source],
        user_compile_flags = C_FLAGS + EMITTED_C_FLAGS + (["-O2"] + FAST_C_FLAGS if _is_optimised(ctx) else []) + ctx.attr.copts,
    )
    linked = cc_common.link(
        name = ctx.label.name,
        actions = ctx.actions,
        feature_configuration = features,
        cc_toolchain = toolchain,
        compilation_outputs = objects,
        linking_contexts = [info.cc_info.linking_context],
        user_link_flags = C_LIBRARIES + ctx.attr.linkopts,
        additional_inputs = check_stubs(ctx, info.stubs, source, toolchain, features),
    )
    return DefaultInfo(executable = linked.executable, runfiles = runfiles_of(ctx))

def jvm_program(ctx, info, flags = []):
    """Emits NAME.jar, and a script that runs it with the packages' jars.

    Args:
      ctx: of a rule with PACKAGE_ATTRS.
      info: the DawnInfo of the package that has the entry.
      flags: for `dawn-ir emit`.

    Returns:
      A DefaultInfo.
    """
    runtime = tool_file(ctx, "share/dawn/runtime.jar")
    jars = [_emit(ctx, info, "jvm", "jar", flags, [runtime])] + info.jars.to_list()
    java = " ".join(['"${JAVA_HOME:+$JAVA_HOME/bin/}java"'] + JVM_FLAGS)
    if info.java_indexes:
        # Without it, a newer JDK warns when a library loads native code.
        java += " --enable-native-access=ALL-UNNAMED"
    return _launcher(ctx, "%s -cp %s dawn.Main" % (java, ":".join([_at_root(jar) for jar in jars])), jars)

def wasm_program(ctx, info):
    """Emits NAME.wasm, and a script that runs it under node.

    Args:
      ctx: of dawn_wasm_binary.
      info: the DawnInfo of the package that has the entry.

    Returns:
      A DefaultInfo.
    """
    _, runtime = tool_folder(ctx, "runtime-c")
    flags = ["--cc=" + ctx.attr.cc] + (["--reactor"] if ctx.attr.reactor else [])
    flags += flag_for_each("--stub", [file for file in ctx.files.stubs if file.extension == "c"])
    flags += ["--library=%s=%s" % need for need in info.libs.to_list()]
    module = _emit(ctx, info, "wasm", "wasm", flags, runtime + ctx.files.stubs, _PATH)
    runner = tool_file(ctx, "share/dawn/runtime-wasm/run.mjs")
    return _launcher(ctx, "node --no-warnings %s %s" % (_at_root(runner), _at_root(module)), [module, runner])

def tile_kernel(ctx, info):
    """Emits the kernel that the rule's `kernel` records.

    Args:
      ctx: of dawn_tile_kernel.
      info: the DawnInfo of the package that has the function.

    Returns:
      A DefaultInfo.
    """
    flags = ["--kernel=" + ctx.attr.kernel]
    if ctx.attr.gpu_name:
        flags += ["--gpu-name=" + ctx.attr.gpu_name, "--tileiras=" + ctx.attr.tileiras, "--nvcc=" + ctx.attr.nvcc]
    kernel = _emit(ctx, info, "tile", "cubin" if ctx.attr.gpu_name else ctx.attr.format, flags, [], _PATH)
    return DefaultInfo(files = depset([kernel]), runfiles = ctx.runfiles([kernel]))
