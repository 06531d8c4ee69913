"""Writes C++ from the tables that Starlark shares with it."""

load("//ir-schema:pipeline.bzl", "PIPELINE", "line_to")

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

def _lowering_passes():
    line = line_to(PIPELINE["fold"]["after"])
    names = line[line.index("check") + 1:]
    for name in names:
        if not PIPELINE[name]["function"]:
            fail("the row of `%s` in ir-schema/pipeline.bzl needs a `function`" % name)
    return names

def lowering_libraries():
    """Gives the labels of the libraries that `lowering_header` needs."""
    return ["//passes/%s:library" % name for name in _lowering_passes()]

def lowering_header():
    """Gives a header that hands a visitor the function of each pass between `check` and `fold`.

    Returns:
      A list of lines.
    """
    names = _lowering_passes()
    includes = ['#include "passes/%s/%s.h"' % (name, name) for name in names]
    calls = ["  visit(%s, %s);" % (_stage(name), PIPELINE[name]["function"]) for name in names]
    start = ["namespace dawn {", "template <typename Visitor>", "void ForEachLoweringPass(Visitor& visit) {"]
    return ["#pragma once", '#include "ir-schema/pipeline/pipeline.h"'] + includes + start + calls + ["}", "}  // namespace dawn"]

def constants_header(**lists):
    """Gives a header with an array of C strings for each named list."""
    arrays = ["inline constexpr const char* %s[] = {%s};" % (name, repr(words)[1:-1]) for name, words in lists.items()]
    return ["#pragma once", "namespace dawn {"] + arrays + ["}  // namespace dawn"]
