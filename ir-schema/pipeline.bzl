"""The one table of passes.

The C++ `Stage` and the editor's list of passes are generated from it. The toolchain's build and
the Bazel rules load it. The tests run it as Python, so it keeps to what both languages have.
"""

def _row(name, language, scope, guarantee, after = None, optional = False, function = None):
    """Describes the pass in passes/NAME.

    Args:
      name: its folder's, and its executable's.
      language: what it writes: Sources, Syntax, Typed, Core or Artifact.
      scope: what it takes at a time: a `module`, the linked `program`, or that program's `units`.
      guarantee: what is true of its output.
      after: its predecessor, where the line forks. Otherwise that is the row above.
      optional: whether it may be skipped or repeated. `-O0` skips it.
      function: for a pass that rewrites modules between `check` and `link`. It is declared in
        passes/NAME/NAME.h, and the language server calls it.

    Returns:
      A dict of the same.
    """
    return {
        "after": after,
        "function": function,
        "guarantee": guarantee,
        "language": language,
        "name": name,
        "optional": optional,
        "scope": scope,
    }

_ROWS = [
    _row("load", "Sources", "module", "every module is found, read and in dependency order"),
    _row("parse", "Syntax", "module", "each module is a syntax tree"),
    _row("check", "Typed", "module", "names, types, effects, traits and matches are sound"),
    _row("desugar", "Typed", "module", "no operators, `for`, `while`, `?`, interpolation, list literals, or named and default arguments", function = "Desugar"),
    _row("traits", "Typed", "module", "no bounds or trait methods: dictionaries are arguments", function = "PassDictionaries"),
    _row("evidence", "Typed", "module", "no handlers or operations: evidence is an argument", function = "PassEvidence"),
    _row("match", "Core", "module", "no patterns, nested expressions or mutable locals", function = "LowerToCore"),
    _row("fold", "Core", "module", "each `const` and `comptime` block is its value"),
    _row("link", "Core", "program", "a summary and its units hold all that the entry reaches"),
    _row("closures", "Core", "program", "a function value is a code label and its captures"),
    _row("layout", "Core", "program", "no type parameters"),
    _row("loops", "Core", "units", "no self tail calls"),
    _row("optimize", "Core", "program", "the same behaviour, sooner", optional = True),
    _row("resumable", "Core", "units", "no suspension: a suspended function saves its frame and returns"),
    _row("flatten", "Core", "program", "no value layouts, but rows as results and in arrays", optional = True),
    _row("split", "Core", "program", "every function fits a JVM method"),
    _row("emit-jvm", "Artifact", "program", "the program is class files"),
    _row("unwind", "Core", "units", "no `raise` or `try`: a failure is a flag", after = "flatten"),
    _row("own", "Core", "units", "every reference is counted"),
    _row("represent", "Core", "units", "offsets, allocation and the tests of counts are explicit", optional = True),
    _row("emit-c", "Artifact", "program", "the program is C11"),
    _row("emit-wasm", "Artifact", "program", "the program is a WebAssembly module", after = "represent"),
    _row("emit-x64", "Artifact", "program", "the program is an ELF object of x86-64 code", after = "represent"),
    _row("emit-tile", "Artifact", "program", "the program is the GPU kernel that it records", after = "resumable"),
]

# By name. Each row but the first names its predecessor.
PIPELINE = {
    row["name"]: dict(row, after = row["after"] or above["name"])
    for above, row in zip([{"name": None}] + _ROWS, _ROWS)
}

def line_to(last):
    """Gives the names of the passes from `load` to `last`, in the order in which they run.

    Args:
      last: a pass's name.

    Returns:
      A list of string.
    """
    names = [last]
    for _ in PIPELINE:
        if PIPELINE[names[0]]["after"]:
            names.insert(0, PIPELINE[names[0]]["after"])
    return names

# The passes that compile one package.
MODULE_PASSES = line_to(PIPELINE["link"]["after"])
