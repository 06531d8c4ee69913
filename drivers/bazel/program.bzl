"""Links packages into a program, and emits it for each backend."""

load(":package.bzl", "dependency_flags", "runfiles_of")
load(":passes.bzl", "flag_for_each", "quote", "run_passes", "tool_file", "tool_folder")
load(":stubs.bzl", "check_stubs")

C_ATTRS = {
    "copts": attr.string_list(doc = "More flags for the C compiler."),
    "linkopts": attr.string_list(doc = "More flags for the linker."),
    "_cc_toolchain": attr.label(default = Label("@bazel_tools//tools/cpp:current_cc_toolchain")),
}

# Where an emitter looks for an outside tool that has no path.
_PATH = {"PATH": "/usr/local/bin:/usr/bin:/bin"}

def _is_optimised(ctx):
    return ctx.var["COMPILATION_MODE"] != "dbg"

def _emit(ctx, info, name, link_flags, last_steps, inputs, optimize = ["optimize"], env = {}):
    flags, files = dependency_flags(ctx, info.dependencies.to_list())
    steps = [["link"] + flags + link_flags, ["closures"], ["layout"], ["loops"]]
    if optimize and _is_optimised(ctx):
        steps.append(optimize)
    output = ctx.actions.declare_file(name)
    run_passes(ctx, steps + [["resumable"]] + last_steps, files + inputs, output, "DawnEmit", info.ir, True, env)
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

def native_program(ctx, info, link_flags = []):
    """Emits C, and builds it with the workspace's own C toolchain.

    Args:
      ctx: of a rule with PACKAGE_ATTRS and C_ATTRS.
      info: the DawnInfo of the package that has the entry.
      link_flags: for `link`.

    Returns:
      A DefaultInfo.
    """
    runtime, runtime_files = tool_folder(ctx, "runtime-c")
    steps = [["unwind"], ["own"], ["emit-c", "--runtime=" + runtime]]
    source = _emit(ctx, info, ctx.label.name + ".c", link_flags, steps, runtime_files)
    toolchain = ctx.attr._cc_toolchain[cc_common.CcToolchainInfo]
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )

    # A fused multiply-add would change a Float's last bit.
    copts = ["-std=c11", "-ffp-contract=off", "-fno-strict-aliasing", "-w"]
    _, objects = cc_common.compile(
        name = ctx.label.name,
        actions = ctx.actions,
        feature_configuration = features,
        cc_toolchain = toolchain,
        srcs = [source],
        user_compile_flags = copts + (["-O2"] if _is_optimised(ctx) else []) + ctx.attr.copts,
    )
    linked = cc_common.link(
        name = ctx.label.name,
        actions = ctx.actions,
        feature_configuration = features,
        cc_toolchain = toolchain,
        compilation_outputs = objects,
        linking_contexts = [info.cc_info.linking_context],
        user_link_flags = ["-lm", "-pthread"] + ctx.attr.linkopts,
        additional_inputs = check_stubs(ctx, info.stubs, source, toolchain, features),
    )
    return DefaultInfo(executable = linked.executable, runfiles = runfiles_of(ctx))

def jvm_program(ctx, info, link_flags = []):
    """Emits NAME.jar, and a script that runs it with the packages' jars.

    Args:
      ctx: of a rule with PACKAGE_ATTRS.
      info: the DawnInfo of the package that has the entry.
      link_flags: for `link`.

    Returns:
      A DefaultInfo.
    """
    runtime = tool_file(ctx, "share/dawn/runtime.jar")
    steps = [["split"], ["emit-jvm", "--runtime=" + runtime.path]]
    jars = [_emit(ctx, info, ctx.label.name + ".jar", link_flags + ["--without-c"], steps, [runtime])] + info.jars.to_list()

    # Sandboxes repeat process ids, so JVMs would clash over a file of counters. By default they warn on stdout.
    java = '"${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:-UsePerfData -Xlog:all=off -Xlog:all=warning:stderr'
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
    runtime, runtime_files = tool_folder(ctx, "runtime-c")
    emit = ["emit-wasm", "--runtime=" + runtime, "--cc=" + ctx.attr.cc]
    emit += flag_for_each("--stub", [file for file in ctx.files.stubs if file.extension == "c"])
    size = ["--size"] if ctx.attr.reactor else []
    emit += size + (["--reactor"] if ctx.attr.reactor else []) + ([] if _is_optimised(ctx) else ["--quick"])
    steps = [["unwind"], ["own"], emit]
    module = _emit(ctx, info, ctx.label.name + ".wasm", [], steps, runtime_files + ctx.files.stubs, ["optimize"] + size, _PATH)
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
    emit = ["emit-tile", "--format=" + ctx.attr.format]
    if ctx.attr.gpu_name:
        emit += ["--gpu-name=" + ctx.attr.gpu_name, "--tileiras=" + ctx.attr.tileiras, "--nvcc=" + ctx.attr.nvcc]
    name = "%s.%s" % (ctx.label.name, "cubin" if ctx.attr.gpu_name else ctx.attr.format)
    kernel = _emit(ctx, info, name, ["--kernel=" + ctx.attr.kernel], [emit], [], None, _PATH)
    return DefaultInfo(files = depset([kernel]), runfiles = ctx.runfiles([kernel]))
