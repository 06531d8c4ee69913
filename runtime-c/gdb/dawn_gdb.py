"""Lets gdb print the values of a Dawn program as `show` would.

`dawnc build -g` names this file in the executable. It only reads memory, so it works on a core
dump too. docs/internals/objects.md gives the layouts that it reads.
"""

from __future__ import annotations

import math
import re
import struct
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import gdb  # type: ignore[import]
from gdb.FrameDecorator import FrameDecorator  # type: ignore[import]

# ---- Types

TYPE_PREFIX = "dawn_type_"
SCALAR_LAYOUTS = {"Int": "int", "Float": "float", "Bool": "byte", "Unit": "byte"}
LONGEST_TYPE_NAME = 400


@dataclass(frozen=True, eq=False)
class Term:
    """A type, or a part of a declaration. passes/match/type_describer.h lists the heads."""

    head: str
    parts: tuple[Term, ...] = ()

    def applied(self, arguments: tuple[Term, ...]) -> Term:
        if re.fullmatch(r"#\d+", self.head):
            return arguments[int(self.head[1:])]
        return Term(self.head, tuple(part.applied(arguments) for part in self.parts))

    def spelling(self, room: int = LONGEST_TYPE_NAME) -> str:
        names = []
        for part in self.parts:
            names.append(part.spelling(room - 2) if room > 0 else "...")
            room -= len(names[-1]) + 2
        if self.head == "Tuple":
            return f"({', '.join(names)})"
        if self.head == "Function":
            return f"fn({', '.join(names[:-1])}) -> {names[-1]}"
        if self.head == "Cell":
            return names[0]
        name = "?" if self.head.startswith("?") else self.head.rpartition(".")[2]
        return f"{name}[{', '.join(names)}]" if names else name


class Types:
    """The table `dawn_types` of one executable."""

    def __init__(self, table: str) -> None:
        self.rows = {}
        for line in table.split("\n"):
            keys, _, head = line.partition("\t")
            key, *parts = keys.split()
            self.rows[key] = (head, parts)
        self.terms: dict[str, Term] = {}
        self.bodies = {name.head: body for name, body in self.parts_of("$declaration")}

    def term(self, key: str) -> Term:
        if key not in self.terms:
            head, parts = self.rows[key]
            self.terms[key] = Term(head, tuple(map(self.term, parts)))
        return self.terms[key]

    def parts_of(self, wanted: str) -> list[tuple[Term, ...]]:
        return [self.term(key).parts for key, (head, _) in self.rows.items() if head == wanted]

    def target(self, kind: Term) -> Term | None:
        """What an opaque type stands for."""
        body = self.bodies.get(kind.head)
        return body.parts[0].applied(kind.parts) if body and body.head == "opaque" else None

    def layout(self, kind: Term) -> str:
        if target := self.target(kind):
            return self.layout(target)
        if kind.head.startswith("?"):
            return kind.head[1:]
        body = self.bodies.get(kind.head)
        if body and len(body.parts) <= 256 and not any(one.parts for one in body.parts):
            return "byte"
        return SCALAR_LAYOUTS.get(kind.head, "ref")


# ---- Memory

WORD = 8
FIRST_SEQUENCE_TAG = 0xFFFC
MOST_FLAT_FIELDS = 32
# With this many references, a word before them holds their number.
MANY = 255


@dataclass(frozen=True)
class Value:
    kind: Term
    # An address, or a scalar's bits as a signed number.
    bits: int


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def load(address: int, layout: str = "int") -> int:
    form = "=B" if layout == "byte" else "=q"
    return int(struct.unpack(form, read(address, struct.calcsize(form)))[0])


def tag_of(address: int) -> int:
    return int(struct.unpack("=H", read(address + 4, 2))[0])


def extent_of(sequence: int) -> tuple[int, int]:
    """Its length, and the address of its first element."""
    return load(sequence + WORD), load(sequence + 3 * WORD)


def load_fields(address: int, layouts: list[str]) -> list[int]:
    at = address + WORD * (2 if layouts.count("ref") >= MANY else 1)
    fields = [0] * len(layouts)
    for wanted in ["ref", "int", "float", "byte"]:
        for index, layout in enumerate(layouts):
            if layout == wanted:
                fields[index] = load(at, layout)
                at += 1 if layout == "byte" else WORD
    return fields


def load_field_tree(address: int, layouts: list[str]) -> list[int]:
    """The fields of a type's only constructor, which are in groups if there are many."""
    if len(layouts) <= MOST_FLAT_FIELDS:
        return load_fields(address, layouts)
    size = 1
    while size * 16 < len(layouts):
        size *= 8
    fields = []
    for index, first in enumerate(range(0, len(layouts), size)):
        group = load(address + WORD * (index + 1))
        fields += load_field_tree(group, layouts[first : first + size])
    return fields


class Heap:
    """Takes values apart, std's collections among them."""

    def __init__(self, types: Types) -> None:
        self.types = types

    def elements_of_tuple(self, value: Value) -> list[Value]:
        layouts = [self.types.layout(part) for part in value.kind.parts]
        return list(map(Value, value.kind.parts, load_fields(value.bits, layouts)))

    def opened(self, value: Value) -> tuple[str, dict[str, Value]]:
        """The name of its constructor, and its fields."""
        constructors = self.types.bodies[value.kind.head].parts
        if self.types.layout(value.kind) == "byte":
            return constructors[value.bits].head, {}
        constructor = constructors[tag_of(value.bits)]
        kinds = [field.parts[0].applied(value.kind.parts) for field in constructor.parts]
        load_all = load_field_tree if len(constructors) == 1 else load_fields
        fields = load_all(value.bits, [self.types.layout(kind) for kind in kinds])
        names = [field.head for field in constructor.parts]
        return constructor.head, dict(zip(names, map(Value, kinds, fields)))

    def element(self, array: int, kind: Term, index: int) -> Value:
        layout = self.types.layout(kind)
        size = 1 if layout == "byte" else WORD
        return Value(kind, load(extent_of(array)[1] + index * size, layout))

    def array(self, array: int, kind: Term, window: range | None = None) -> Iterator[Value]:
        for index in range(extent_of(array)[0]) if window is None else window:
            yield self.element(array, kind, index)

    def list_items(self, value: Value) -> Iterator[Value]:
        """See std/internal/vector.dawn."""
        kind = value.kind.parts[0]
        if tag_of(value.bits) >= FIRST_SEQUENCE_TAG:
            yield from self.array(value.bits, kind)
            return
        _, tree = self.opened(value)
        yield from self.array(tree["front"].bits, kind)
        pending = [tree["middle"]]
        while pending:
            name, node = self.opened(pending.pop())
            if name == "Fork":
                pending += [node["right"], node["left"]]
            elif name == "Leaf":
                first = node["from"].bits
                window = range(first, first + node["size"].bits)
                yield from self.array(node["items"].bits, kind, window)
        yield from self.array(tree["back"].bits, kind)

    def changed_entries(self, changes: Value) -> dict[int, int | None]:
        """The pair of each rank that has changed, or None if it is removed."""
        name, fields = self.opened(changes)
        pending = [fields["root"]] if name == "Changed" else []
        pairs: dict[int, int | None] = {}
        while pending:
            name, node = self.opened(child := pending.pop())
            if name == "Branch":
                pending += self.array(node["children"].bits, child.kind)
            elif name == "Entry":
                pending.append(node["next"])
                if node["rank"].bits < 0:
                    pairs[node["code"].bits & 0xFFFFFFFF] = None
                else:
                    pairs[node["rank"].bits] = node["item"].bits
        return pairs

    def map_entries(self, value: Value) -> Iterator[list[Value]]:
        """Each key with its value. See std/internal/table.dawn."""
        _, table = self.opened(value)
        name, gaps = self.opened(table["gaps"])
        words = list(self.array(gaps["words"].bits, Term("Int"))) if name == "Marked" else []
        pairs = self.changed_entries(table["changes"])
        arrays = [table["keys"].bits, table["values"].bits]
        count = extent_of(arrays[0])[0]

        def pair_at(address: int) -> list[Value]:
            return self.elements_of_tuple(Value(Term("Tuple", value.kind.parts), address))

        for rank in range(count):
            is_gap = rank // 64 < len(words) and words[rank // 64].bits >> rank % 64 & 1
            if pair := pairs.get(rank):
                yield pair_at(pair)
            elif rank not in pairs and not is_gap:
                yield [self.element(*column, rank) for column in zip(arrays, value.kind.parts)]
        for rank, pair in sorted(pairs.items()):
            if rank >= count and pair:
                yield pair_at(pair)


# ---- Text

ESCAPES = {"\n": r"\n", "\t": r"\t", "\r": r"\r", "\\": r"\\"}
# The text of a value, and the values within it that are still to be spelled.
Pieces = Iterator["str | Value"]


def float_text(bits: int) -> str:
    number = struct.unpack("=d", struct.pack("=q", bits))[0]
    if not math.isfinite(number):
        return str(Decimal(number))
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    # Where one digit would do, `show` gives the closest two.
    digits = len(Decimal(repr(number)).normalize().as_tuple().digits)
    text = f"{Decimal(repr(number)).normalize():E}" if digits > 1 else f"{number:.1E}"
    mantissa, exponent = text.split("E")
    return f"{mantissa}E{int(exponent)}"


def quoted(text: str, quote: str) -> str:
    escapes = ESCAPES | {quote: "\\" + quote}
    return quote + "".join(escapes.get(letter, letter) for letter in text) + quote


def printable(text: str) -> str:
    """With an escape for a NUL, and for what the terminal's character set lacks."""
    try:
        text.encode(gdb.target_charset())
        lacking = "\0"
    except (LookupError, UnicodeError):
        lacking = "[^\x01-\x7f]"
    return re.sub(lacking, lambda found: f"\\u{{{ord(found[0]):x}}}", text)


class Shower:
    """Spells one value, with at most `print elements` elements and turns of a recursive type."""

    def __init__(self, types: Types) -> None:
        self.types = types
        self.heap = Heap(types)
        self.limit = gdb.print_options()["max_elements"] or math.inf
        self.spent = 0
        self.open_types: Counter[str] = Counter()

    def text(self, value: Value) -> str:
        # A stack of its own, as a chain of constructors may be of any length.
        stack = [self.pieces(value)]
        texts = []
        while stack:
            piece = next(stack[-1], None)
            if piece is None:
                stack.pop()
            elif isinstance(piece, Value):
                stack.append(self.pieces(piece))
            else:
                texts.append(piece)
        return "".join(texts)

    def spend(self) -> bool:
        self.spent += 1
        return self.spent <= self.limit

    def string(self, address: int, quote: str = '"') -> str:
        size, first = extent_of(address)
        wanted = int(min(size, 4 * self.limit + 4))
        text = read(first, wanted).decode(errors="replace")
        shown = text[: int(min(len(text), self.limit))]
        return (quoted(shown, quote) if quote else shown) + ("..." if shown != text else "")

    def joined(self, start: str, items: Iterable[Iterable[str | Value]], end: str) -> Pieces:
        yield start
        for index, item in enumerate(items):
            if index > 0:
                yield ", "
            yield from item
        yield end

    def limited(self, items: Iterable[Iterable[str | Value]]) -> Iterator[Iterable[str | Value]]:
        for item in items:
            if not self.spend():
                yield ["..."]
                return
            yield item

    def tuple_of(self, elements: list[Value]) -> Pieces:
        return self.joined("(", ([element] for element in elements), ")")

    def constructed(self, value: Value) -> Pieces:
        head = value.kind.head
        name, fields = self.heap.opened(value)
        form = self.types.bodies[head].head
        if not fields:
            yield name if form == "sum" else name + " {}"
            return
        if self.open_types[head] > 0 and not self.spend():
            yield "..."
            return
        self.open_types[head] += 1
        if form == "sum":
            yield name
            yield from self.tuple_of(list(fields.values()))
        else:
            sign = " = " if form == "record=" else ": "
            named: list[list[str | Value]] = [[key + sign, field] for key, field in fields.items()]
            yield from self.joined(name + " { ", named, " }")
        self.open_types[head] -= 1

    def pieces(self, value: Value) -> Pieces:
        kind, bits = value.kind, value.bits
        if kind.head in PLAIN_TEXTS:
            yield PLAIN_TEXTS[kind.head](self, value)
        elif kind.head == "Tuple":
            yield from self.tuple_of(self.heap.elements_of_tuple(value))
        elif kind.head == "Cell":
            yield Value(kind.parts[0], load(bits + WORD, self.types.layout(kind.parts[0])))
        elif kind.head == "Array":
            items = self.heap.array(bits, kind.parts[0])
            yield from self.joined("[", self.limited([item] for item in items), "]")
        elif kind.head == "std:internal/vector.List":
            items = self.heap.list_items(value)
            yield from self.joined("[", self.limited([item] for item in items), "]")
        elif kind.head == "std:internal/table.Map":
            entries = map(self.tuple_of, self.heap.map_entries(value))
            yield from self.joined("map.from([", self.limited(entries), "])")
        elif kind.head == "std:internal/table.Set":
            pairs = self.heap.map_entries(self.heap.opened(value)[1]["table"])
            yield from self.joined("set.from([", self.limited([key] for key, _ in pairs), "])")
        elif target := self.types.target(kind):
            yield Value(target, bits)
        elif kind.head in self.types.bodies:
            yield from self.constructed(value)
        else:
            yield "<unknown type>"

    def file(self, value: Value) -> str:
        handle = Value(self.types.bodies[value.kind.head].parts[0], value.bits)
        return f"File({self.string(self.heap.opened(handle)[1]['name'].bits)})"


PLAIN_TEXTS: dict[str, Callable[[Shower, Value], str]] = {
    "Int": lambda _, value: str(value.bits),
    "Float": lambda _, value: float_text(value.bits),
    "Bool": lambda _, value: "true" if value.bits else "false",
    "Unit": lambda _, value: "()",
    "String": lambda shower, value: shower.string(value.bits),
    "Bytes": lambda _, value: f"<{extent_of(value.bits)[0]} bytes>",
    "Function": lambda _, value: f"<{value.kind.spelling()}>",
    "std:internal/core.Char": lambda _, value: quoted(chr(value.bits), "'"),
    "std:internal/core.Loc": lambda shower, value: shower.string(value.bits, quote=""),
    "std:cursor.Cursor": lambda _, value: "<cursor>",
    "std:dtype.Dtype": lambda shower, value: shower.string(value.bits, quote=""),
    "std:file.File": Shower.file,
    "std:float.Ordered": lambda _, value: float_text(value.bits ^ (value.bits < 0) * (2**63 - 1)),
    "std:int/u64.U64": lambda _, value: str(value.bits % 2**64),
}

# ---- What gdb calls

_types_by_file: dict[str, Types | None] = {}


def types_in(executable: Any) -> Types | None:
    if executable.filename not in _types_by_file:
        symbol = executable.lookup_global_symbol("dawn_types")
        table = symbol and symbol.value().string("utf-8", "replace")
        _types_by_file[executable.filename] = Types(table) if table else None
    return _types_by_file[executable.filename]


def term_of(c_type: Any) -> tuple[Types, Term] | None:
    if c_type.code == gdb.TYPE_CODE_PTR and c_type.target().code == gdb.TYPE_CODE_STRUCT:
        c_type = c_type.target()
    elif c_type.code != gdb.TYPE_CODE_TYPEDEF:
        return None
    name = c_type.name or ""
    types = name.startswith(TYPE_PREFIX) and types_in(c_type.objfile)
    return (types, types.term(name.removeprefix(TYPE_PREFIX))) if types else None


class ValuePrinter:
    def __init__(self, types: Types, kind: Term, value: Any) -> None:
        self._types, self._kind, self._value = types, kind, value

    def to_string(self) -> str:
        try:
            if self._types.layout(self._kind) == "float":
                bits = struct.unpack("=q", struct.pack("=d", float(self._value)))[0]
            else:
                bits = int(self._value)
            return printable(Shower(self._types).text(Value(self._kind, bits)))
        except (gdb.error, LookupError, ValueError, OverflowError, MemoryError):
            return "<unreadable>"


class Printers:
    """Registered for values and for types. With its name, a second load replaces the first."""

    name = "dawn"
    enabled = True

    def __call__(self, value: Any) -> ValuePrinter | None:
        found = term_of(value.type)
        # An Int is left to gdb, for formats such as `print/x`.
        if found is None or found[1].head == "Int":
            return None
        return ValuePrinter(*found, value)

    def instantiate(self) -> Printers:
        return self

    def recognize(self, c_type: Any) -> str | None:
        found = term_of(c_type)
        return printable(found[1].spelling()) if found else None


class WithoutTemporaries(FrameDecorator):  # type: ignore[misc]
    def frame_args(self) -> list[Any]:
        return []

    def frame_locals(self) -> list[Any]:
        return []


class Frames:
    """Leaves adapters out of a backtrace, and the temporaries of functions that have no marks."""

    name = "dawn"
    enabled = True
    priority = 100

    def filter(self, frames: Iterable[Any]) -> Iterator[Any]:
        for frame in frames:
            path = frame.filename() or ""
            if path.endswith("<generated>") and frame.inferior_frame().newer() is not None:
                continue
            is_plain = path.endswith((".dawn", "<generated>")) and not has_variables(frame)
            yield WithoutTemporaries(frame) if is_plain else frame


def has_variables(frame: Any) -> bool:
    symbols = [item.symbol() for item in [*frame.frame_args(), *frame.frame_locals()]]
    return all((symbol.type.name or "").startswith(TYPE_PREFIX) for symbol in symbols)


def adopt(executable: Any) -> None:
    """Forgets what an earlier build said, and lets `print` take the names that C could not."""
    _types_by_file.pop(executable.filename, None)
    types = types_in(executable)
    for (name,) in types.parts_of("$renamed") if types else []:
        if not name.head.endswith("_"):
            gdb.execute(f"macro define {name.head} {name.head}_")


def register() -> None:
    printers = Printers()
    is_first = Frames.name not in gdb.frame_filters
    for registered in [gdb.pretty_printers, gdb.type_printers]:
        registered[:] = [one for one in registered if getattr(one, "name", "") != printers.name]
        registered.append(printers)
    gdb.frame_filters[Frames.name] = Frames()
    if is_first:
        gdb.events.new_objfile.connect(lambda event: adopt(event.new_objfile))
        gdb.execute("skip -rfunction ^(dawn_|std[^_[:alnum:]])", to_string=True)
    for executable in gdb.objfiles():
        adopt(executable)


register()
