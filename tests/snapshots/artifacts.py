"""The readable part of what an emitter, `partition` or `java-index` wrote."""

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


def _machine_code(path, settings):
    symbols = output_of("objdump", "-t", path, cwd=PREFIX)
    functions = re.findall(r"^(\w+) .* F \.text\s+(\w+) (.*)", symbols, re.M)
    named = [(it[2], it) for it in functions]
    texts = []
    for start, size, name in chosen(named, settings, lambda it: it.startswith("main.")):
        options = [f"--start-address=0x{start}", f"--stop-address={int(start, 16) + int(size, 16)}"]
        options += ["-dr", "-Mintel", "--no-show-raw-insn", "--no-addresses"]
        code = output_of("objdump", *options, path, cwd=PREFIX).partition(">:\n")[2]
        # Where other things lie in the object depends on std.
        code = re.sub(r" +# <.*|(?<=\.data)[+-]0x\w+|R_X86_64_\w+\t", "", code)
        texts.append(f"{name}:\n" + code.replace("\t\t\t", "    ").replace("\t", "  "))
    return paragraphs(texts)


def artifact_text(paths, settings):
    """`paths` are the files of one emitter, which are all of a kind."""
    kind = paths[0].suffix
    if kind == ".c":
        return _c_functions(paths, settings)
    if kind == ".class":
        return _jvm_methods(paths, settings)
    if kind == ".o":
        return _machine_code(paths[0], settings)
    if kind == ".wasm":
        return output_of("node", "-e", _WASM_BOUNDARY, paths[0], cwd=PREFIX)
    if kind == ".tilebc":
        return paths[0].read_bytes().hex("\n", -32) + "\n"
    return "".join(path.read_text() for path in paths)


def partition_text(partition):
    decode = ["protoc", "-I.", "--decode=dawn.proto.Partition", "ir-schema/parts.proto"]
    text = output_of(*decode, cwd=PREFIX / "share/dawn", stdin=partition)
    return re.sub(r"  (key|number): .*\n", "", text) or "# no parts\n"


def java_index_text(index):
    folder = harness.new_folder()
    (folder / "index.proto").write_text(_OPEN_INDEX)
    decode = ["protoc", "-I.", f"-I{PREFIX}/share/dawn", "--decode=Index", "index.proto"]
    text = output_of(*decode, cwd=folder, stdin=index)
    # One line for each member.
    return re.sub(r"\n    |\n  (?=\})", " ", text)
