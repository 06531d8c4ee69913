"""Expressions that name, build or take apart a value."""

from dataclasses import dataclass

from .dawn_types import CHAR, STRING, Constructor, Type
from .machine import Frame
from .node import Node, commas
from .values import I32, U8, Value, construct, show


def literal_source(value: Value) -> str:
    if type(value) is bytes:
        return f"bytes.utf8({literal_source(value.decode())})"
    return show(value).replace("$", "\\$").replace("\0", "\\u{0}")


@dataclass(eq=False)
class Literal(Node):
    value: Value

    def source(self, expected: bool = False) -> str:
        text = literal_source(self.value)
        if type(self.value) in (U8, I32):
            return self.annotated(text, expected)
        return f"({text})" if text[0] == "-" else text

    def run(self, frame: Frame) -> Value:
        return self.value


@dataclass(eq=False)
class Local(Node):
    name: str
    is_cell: bool = False

    def source(self, expected: bool = False) -> str:
        return self.name

    def run(self, frame: Frame) -> Value:
        value = frame.variables[self.name]
        return value[0] if self.is_cell else value


@dataclass(eq=False)
class Widened(Node):
    """A value at a type whose rows may be larger than its own."""

    value: Node

    def source(self, expected: bool = False) -> str:
        return self.annotated(self.value.source(True), expected)

    def run(self, frame: Frame) -> Value:
        return self.value.run(frame)


@dataclass(eq=False)
class Empty(Node):
    """A map or a set."""

    value: Value

    def source(self, expected: bool = False) -> str:
        return self.annotated(f"{self.type.name.lower()}.empty()", expected)

    def run(self, frame: Frame) -> Value:
        return self.value


@dataclass(eq=False)
class OnlyIf(Node):
    """An item that a list has under a condition. Its type is the list's."""

    condition: Node
    element: Node

    def source(self, expected: bool = False) -> str:
        return f"if ({self.condition.source()}) {self.element.braced(expected)}"

    def run(self, frame: Frame) -> Value:
        return (self.element.run(frame),) if self.condition.run(frame) else ()


@dataclass(eq=False)
class ListOf(Node):
    """An item that has the list's own type is spread."""

    items: list[Node]

    def source(self, expected: bool = False) -> str:
        items = (
            ".." * (item.type == self.type and not isinstance(item, OnlyIf)) + item.source(expected)
            for item in self.items
        )
        return self.annotated(f"[{commas(items)}]", expected or bool(self.items))

    def run(self, frame: Frame) -> Value:
        values: list[Value] = []
        for item in self.items:
            value = item.run(frame)
            values += value if item.type == self.type else [value]
        frame.machine.spend(len(values) // 8)
        return tuple(values)


@dataclass(eq=False)
class Construct(Node):
    """`fields` are in written order. A record's others come from `base`."""

    constructor: Constructor
    fields: dict[str, Node]
    base: Node | None = None

    def source(self, expected: bool = False) -> str:
        owner, name = self.constructor.owner, self.constructor.name
        used = {part for each in self.constructor.fields.values() for part in each.parts()}
        is_implied = used.issuperset(owner.parameters)
        is_known = expected or not is_implied or not owner.parameters
        is_named = owner.is_record or list(self.fields) != list(self.constructor.fields)
        parts = [f"..{self.base.source()}"] if self.base else []
        for field, value in self.fields.items():
            parts.append(f"{field}: " * is_named + value.source(is_known))
        if owner.is_record:
            return f"({name} {{ {commas(parts)} }})"
        return self.annotated(f"{name}({commas(parts)})" if parts else name, expected or is_implied)

    def run(self, frame: Frame) -> Value:
        names = self.constructor.fields
        values = dict(zip(names, self.base.run(frame).fields)) if self.base else {}
        for name, value in self.fields.items():
            values[name] = value.run(frame)
        return construct(self.constructor, *(values[name] for name in names))


@dataclass(eq=False)
class Field(Node):
    record: Node
    name: str

    def source(self, expected: bool = False) -> str:
        text = f"{self.record.source()}.{self.name}"
        return f"({text})" if self.type.name == "fn" else text

    def run(self, frame: Frame) -> Value:
        record = self.record.run(frame)
        return record.fields[list(record.constructor.fields).index(self.name)]


def displayed(value: Value, static_type: Type) -> str:
    return str(value) if static_type in (STRING, CHAR) else show(value)


@dataclass(eq=False)
class Interpolation(Node):
    separator: str
    parts: list[Node]

    def source(self, expected: bool = False) -> str:
        parts = [part.source() for part in self.parts]
        if any("\n" in part for part in parts):
            joiner = f' ++ "{self.separator}" ++ '
            return f"({joiner.join(f'to_string({part})' for part in parts)})"
        return '"' + self.separator.join(f"${{{part}}}" for part in parts) + '"'

    def run(self, frame: Frame) -> Value:
        text = self.separator.join(displayed(part.run(frame), part.type) for part in self.parts)
        frame.machine.spend(len(text) // 4)
        return text
