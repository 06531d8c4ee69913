"""Writes C++ from the tables that Starlark shares with it."""

load("//ir-schema:pipeline.bzl", "PIPELINE")

def _text_file_impl(ctx):
    ctx.actions.write(ctx.outputs.out, "".join([line + "\n" for line in ctx.attr.lines]))

text_file = rule(
    _text_file_impl,
    doc = "A file with those lines.",
    attrs = {"lines": attr.string_list(), "out": attr.output(mandatory = True)},
)

def _constant(name):
    return "k" + "".join([word.capitalize() for word in name.split("-")])

def _stage(name):
    return "Stage::" + _constant(name)

def stage_enumerators():
    """Gives the lines of the body of `enum class Stage`."""
    return [_constant(name) + "," for name in PIPELINE]

def stage_rows():
    """Gives a `StageInfo` for each pass, in the order of the enumerators."""
    return [
        "{%s}," % ", ".join([
            _stage(name),
            repr(name),
            repr(row["language"]),
            repr(row["guarantee"]),
            "PassScope::" + _constant(row["scope"]),
            _stage(row["after"]) if row["after"] else "std::nullopt",
            "true" if row["optional"] else "false",
        ])
        for name, row in PIPELINE.items()
    ]
