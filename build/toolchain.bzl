"""Compiles std, and lays out the toolchain as it is installed."""

load("//ir-schema:pipeline.bzl", "MODULE_PASSES")

def _dawn_std_impl(ctx):
    passes = [file.path for file in ctx.files._passes]
    pipeline = " | ".join(["%s --std %s" % (passes[0], ctx.file.prelude.dirname)] + passes[1:])
    ctx.actions.run_shell(
        inputs = ctx.files.srcs + ctx.files._passes + [ctx.file._printer, ctx.file._table_checker],
        outputs = [ctx.outputs.out],
        command = "set -o pipefail; {pipeline} >{out} || {{ {printer} verify {out}; {table_checker} std {out}; exit 1; }}; {table_checker} std {out}".format(
            pipeline = pipeline,
            out = ctx.outputs.out.path,
            printer = ctx.file._printer.path,
            table_checker = ctx.file._table_checker.path,
        ),
        mnemonic = "DawnStd",
    )

dawn_std = rule(
    implementation = _dawn_std_impl,
    doc = "Runs the per-package passes on std's sources, and holds the result against ir-schema/std_table.inc.",
    attrs = {
        "out": attr.output(mandatory = True),
        "prelude": attr.label(allow_single_file = True, doc = "Marks std's folder."),
        "srcs": attr.label_list(allow_files = [".dawn"]),
        # As tools for the execution platform, these would all be compiled twice.
        "_passes": attr.label_list(default = ["//passes/" + name for name in MODULE_PASSES]),
        "_printer": attr.label(default = "//drivers:dawn-ir", allow_single_file = True),
        "_table_checker": attr.label(default = "//passes/lib/typed:check_std_table", allow_single_file = True),
    },
)

def _toolchain_tree_impl(ctx):
    outputs = []
    for target, folder in ctx.attr.folders.items():
        for file in target.files.to_list():
            within = ("/" + file.short_path).partition("/" + target.label.package + "/")[2]

            # In the source, its own name would be a package's or a target's.
            if within.endswith(".in"):
                within = within[:-len(".in")]
            if within.endswith(".so"):
                continue
            output = ctx.actions.declare_file("/".join([ctx.label.name, folder, within]))

            # A copy, as a driver finds its passes from its own real path.
            ctx.actions.run_shell(
                inputs = [file],
                outputs = [output],
                command = 'cp "$1" "$2"',
                arguments = [file.path, output.path],
                mnemonic = "CopyFile",
            )
            outputs.append(output)
    listing = ctx.actions.declare_file(ctx.label.name + ".files")
    ctx.actions.write(listing, "".join([("/" + file.short_path).partition("/" + ctx.label.name + "/")[2] + "\n" for file in outputs]))
    return [DefaultInfo(files = depset(outputs + [listing]), runfiles = ctx.runfiles(outputs + [listing]))]

toolchain_tree = rule(
    implementation = _toolchain_tree_impl,
    doc = "Copies each target's files into a folder of a tree that has this rule's name, and lists them in NAME.files.",
    attrs = {"folders": attr.label_keyed_string_dict(allow_files = True)},
)
