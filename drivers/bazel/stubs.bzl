"""Holds the stubs in `cdeps` to the signatures of their `extern c` functions.

A cc_library is compiled before any program is known. So each program has the compiler read the
library's sources once more, against its own prototypes.
"""

StubsInfo = provider(
    doc = "The C files of a library, and of its dependencies, that can include dawn_ffi.h.",
    fields = {"stubs": "depset of struct: `file`, its compilation `context`, and its `flags`."},
)

def _flags_of(ctx):
    flags = ["-D" + define for define in getattr(ctx.rule.attr, "local_defines", [])]
    for option in getattr(ctx.rule.attr, "copts", []):
        for name, value in ctx.var.items():
            option = option.replace("$(%s)" % name, value)
        flags += ctx.tokenize(option)
    return tuple(flags)

def _find_stubs_impl(target, ctx):
    if CcInfo not in target:
        return []
    context = target[CcInfo].compilation_context
    own = []
    if any([header.basename == "dawn_ffi.h" for header in context.headers.to_list()]):
        for file in getattr(ctx.rule.files, "srcs", []):
            if file.extension == "c":
                own.append(struct(file = file, context = context, flags = _flags_of(ctx)))
    others = [one[StubsInfo].stubs for one in getattr(ctx.rule.attr, "deps", []) if StubsInfo in one]
    return [StubsInfo(stubs = depset(own, transitive = others))]

find_stubs = aspect(_find_stubs_impl, attr_aspects = ["deps"])

# A stub that does not compile without the prototypes either is its own rule's to report.
_CHECK = """program=$1 mark=$2
shift 2
"$@" -DDAWN_ONLY_PROTOTYPES -include "$program" || ! "$@" 2>/dev/null || exit
: >"$mark"
"""

def check_stubs(ctx, stubs, program, toolchain, features):
    """Adds an action for each stub, which fails if its signature is not the program's.

    Args:
      ctx: the program's.
      stubs: a depset, as in StubsInfo.
      program: the File that emit-c wrote.
      toolchain: the CcToolchainInfo.
      features: its feature configuration.

    Returns:
      A list of File, which the program must depend on.
    """
    marks = []
    for stub in stubs.to_list():
        variables = cc_common.create_compile_variables(
            cc_toolchain = toolchain,
            feature_configuration = features,
            source_file = stub.file.path,
            user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.conlyopts + list(stub.flags) + ["-fsyntax-only", "-w"],
            include_directories = stub.context.includes,
            quote_include_directories = stub.context.quote_includes,
            system_include_directories = stub.context.system_includes,
            preprocessor_defines = stub.context.defines,
        )
        action = {"action_name": "c-compile", "feature_configuration": features}
        marks.append(ctx.actions.declare_file("%s.%d.checked" % (ctx.label.name, len(marks))))
        ctx.actions.run_shell(
            inputs = depset([program, stub.file], transitive = [stub.context.headers, toolchain.all_files]),
            outputs = [marks[-1]],
            command = _CHECK,
            arguments = [program.path, marks[-1].path, cc_common.get_tool_for_action(**action)] +
                        cc_common.get_memory_inefficient_command_line(variables = variables, **action),
            env = cc_common.get_environment_variables(variables = variables, **action),
            use_default_shell_env = True,
            mnemonic = "DawnCheckStub",
            progress_message = "DawnCheckStub %s for %s" % (stub.file.short_path, ctx.label),
        )
    return marks
