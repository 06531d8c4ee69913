#!/usr/bin/env python3
"""A pass that makes each function outside std print its name on stderr when it is called.

dawnc run --insert-after link=examples/passes/trace_calls.py app
"""

import importlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

MAGIC = b"DAWNIR\r\n"
REF, BYTE = 0, 3


def load_schema() -> tuple[Any, Any]:
    """The modules that protoc makes of the installed stream.proto and core.proto."""
    driver = shutil.which("dawnc")
    prefix = os.environ.get("DAWN_PREFIX") or (driver and Path(driver).resolve().parent.parent)
    if not prefix:
        sys.exit("put dawnc on PATH, or set DAWN_PREFIX")
    shared = Path(prefix, "share/dawn")
    with tempfile.TemporaryDirectory() as folder:
        protos = [f"ir-schema/{path.name}" for path in shared.glob("ir-schema/*.proto")]
        subprocess.run(["protoc", f"--python_out={folder}", *protos], cwd=shared, check=True)
        sys.path.insert(0, folder)
        stream = importlib.import_module("ir_schema.stream_pb2")
        return stream, importlib.import_module("ir_schema.core_pb2")


def read_messages(source: BinaryIO) -> Iterator[bytes]:
    """Each comes after its length, seven bits to a byte."""
    if source.read(len(MAGIC)) != MAGIC:
        sys.exit("the input is not Dawn IR")
    length = shift = 0
    while byte := source.read(1):
        length |= (byte[0] & 0x7F) << shift
        shift += 7
        if byte[0] < 0x80:
            yield source.read(length)
            length = shift = 0


def write_message(message: bytes, sink: BinaryIO) -> None:
    length = len(message)
    while length >= 0x80:
        sink.write(bytes([length & 0x7F | 0x80]))
        length >>= 7
    sink.write(bytes([length]) + message)


def announce(core: Any, module: Any, function: Any) -> None:
    """Puts `console_write(true, "name\\n")` at the start of the function."""
    flag, text, result = range(len(function.variables), len(function.variables) + 3)
    function.variables.extend([BYTE, REF, BYTE])
    constant, string = len(module.constants), len(module.strings)
    module.constants.add(kind=core.CONSTANT_KIND_SCALAR, layout=BYTE, bits=1)
    module.constants.add(kind=core.CONSTANT_KIND_TEXT, text=f"{function.name}\n".encode())
    module.strings.append("console_write")

    # A function is a column for each part of an instruction, and block 0 comes first.
    function.instruction_counts[0] += 3
    function.ops[:0] = [core.OP_CONSTANT, core.OP_CONSTANT, core.OP_PRIMITIVE]
    function.results[:0] = [flag, text, result]
    function.subjects[:0] = [constant, constant + 1, string]
    function.lines[:0] = [function.location.line] * 3
    function.argument_counts[:0] = [0, 0, 2]
    function.arguments[:0] = [flag, text]
    function.target_counts[:0] = [0, 0, 0]
    function.number_counts[:0] = [0, 0, 0]


def main() -> None:
    stream, core = load_schema()
    sys.stdout.buffer.write(MAGIC)
    for message in read_messages(sys.stdin.buffer):
        record = stream.Record.FromString(message)
        if record.HasField("header"):
            if "link" not in record.header.guarantees or record.header.language != "Core":
                sys.exit("this pass needs Core after `link`")
            record.header.guarantees.append("trace_calls")
        # The program comes in units, each with its own tables.
        for function in record.core.functions:
            if not function.origin.in_std:
                announce(core, record.core, function)
        # Any other record, such as the summary or a diagnostic, goes on as it came.
        write_message(record.SerializeToString(), sys.stdout.buffer)


if __name__ == "__main__":
    main()
