"""The readable part of what an emitter or `java-index` wrote."""

import re

from tests import harness
from tests.harness import PREFIX
from tests.snapshots.case_file import BadCase
from tests.snapshots.excerpt import chosen, paragraphs

QUICK_JVM = [f"-J{harness.NO_JVM_COUNTERS}", "-J-XX:TieredStopAtLevel=1"]

# The code depends on clang's version. What the module asks for and offers does not.
_WASM_BOUNDARY = """
const compiled = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
const lines = [
  ...WebAssembly.Module.imports(compiled).map((it) => `import ${it.kind} ${it.module}.${it.name}`),
  ...WebAssembly.Module.exports(compiled).map((it) => `export ${it.kind} ${it.name}`),
];
console.log(lines.sort().join("\\n"));
"""

# The index holds each class as bytes. This reads the same bytes as messages.
_OPEN_INDEX = """
syntax = "proto3";
import "ir-schema/java.proto";
option optimize_for = LITE_RUNTIME;
message Index {
  repeated bytes names = 1;
  repeated dawn.proto.JavaClass classes = 2;
  repeated int32 releases = 3;
}
"""


def output_of(*command, cwd, stdin=b""):
    result = harness.run(*command, cwd=cwd, stdin=stdin)
    if result.status != 0:
        raise BadCase(f"{command[0]} failed:\n{result.out}{result.err}")
    return result.out


def _c_functions(paths, settings):
    text = "\n".join(path.read_text() for path in paths)
    functions = re.finditer(r"^(?:#line .*\n)?\w.*?(\w+)\(.*\{\n(?:.*\n)*?\}\n", text, re.M)
    parts = [(function[1], function[0]) for function in functions]
    shown = chosen(parts, settings, lambda name: name.startswith("d_main_"))
    body, data = "".join(shown), ""
    for line, name in reversed(re.findall(r"^(static .*? (constant\d+) = .*\n)", text, re.M)):
        if re.search(rf"\b{name}\b", body + data):
            data = line + data
    return paragraphs([data, *shown] if data else shown)


def _jvm_methods(paths, settings):
    listing = output_of("javap", *QUICK_JVM, "-c", "-p", *paths, cwd=PREFIX)
    parts = []
    for owner, members in re.findall(r"^\w.*?class (\S+).*\{\n((?:.*\n)*?)\}\n", listing, re.M):
        for member in members.split("\n\n"):
            name = re.search(r"([^\s(]+)[(;]", member)[1]
            # A place in the constant pool says nothing, so what is there stands in for it.
            code = re.sub(r"#\d+(, +\d+)? +// (Method |Field |class )?", "", member)
            code = re.sub(r"(?m)^    Code:\n|^  (    )?", "", code)
            parts.append((f"{owner.rpartition('.')[2]}.{name}", code))
    return paragraphs(chosen(parts, settings, lambda name: re.match(r"(src_)?main\$\d+\.\w", name)))


def artifact_text(paths, settings):
    """`paths` are the files of one emitter, which are all of a kind."""
    kind = paths[0].suffix
    if kind == ".c":
        return _c_functions(paths, settings)
    if kind == ".class":
        return _jvm_methods(paths, settings)
    if kind == ".wasm":
        return output_of("node", "-e", _WASM_BOUNDARY, paths[0], cwd=PREFIX)
    if kind == ".tilebc":
        return paths[0].read_bytes().hex("\n", -32) + "\n"
    return "".join(path.read_text() for path in paths)


def java_index_text(index):
    folder = harness.new_folder()
    (folder / "index.proto").write_text(_OPEN_INDEX)
    decode = ["protoc", "-I.", f"-I{PREFIX}/share/dawn", "--decode=Index", "index.proto"]
    text = output_of(*decode, cwd=folder, stdin=index)
    # One line for each member.
    return re.sub(r"\n    |\n  (?=\})", " ", text)
