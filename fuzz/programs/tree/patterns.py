"""Patterns."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from .data import literal_source
from .dawn_types import Constructor
from .node import commas
from .values import Value

Bindings = dict[str, Value]


class Pattern(ABC):
    @abstractmethod
    def source(self) -> str:
        """Its text."""

    @abstractmethod
    def matches(self, value: Value, bindings: Bindings) -> bool:
        """Binds as it goes, which does no harm, as no two variables share a name."""


@dataclass
class Bind(Pattern):
    name: str = "_"

    def source(self) -> str:
        return self.name

    def matches(self, value: Value, bindings: Bindings) -> bool:
        bindings[self.name] = value
        return True


@dataclass
class Exactly(Pattern):
    value: Value

    def source(self) -> str:
        return literal_source(self.value)

    def matches(self, value: Value, bindings: Bindings) -> bool:
        return bool(value == self.value)


@dataclass
class Either(Pattern):
    alternatives: list[Pattern]

    def source(self) -> str:
        return " | ".join(each.source() for each in self.alternatives)

    def matches(self, value: Value, bindings: Bindings) -> bool:
        return any(each.matches(value, bindings) for each in self.alternatives)


@dataclass
class Deconstruct(Pattern):
    constructor: Constructor
    fields: dict[str, Pattern]

    def source(self) -> str:
        name, declared = self.constructor.name, self.constructor.fields
        if list(self.fields) == list(declared) and not self.constructor.owner.is_record:
            inside = commas(each.source() for each in self.fields.values())
            return f"{name}({inside})" if inside else name
        parts = [f"{field}: {each.source()}" for field, each in self.fields.items()]
        inside = commas(parts + [".."] * (len(parts) < len(declared)))
        return f"{name} {{ {inside} }}" if self.constructor.owner.is_record else f"{name}({inside})"

    def matches(self, value: Value, bindings: Bindings) -> bool:
        if value.constructor is not self.constructor:
            return False
        values = dict(zip(self.constructor.fields, value.fields))
        return all(each.matches(values[name], bindings) for name, each in self.fields.items())


@dataclass
class Elements(Pattern):
    front: list[Pattern]
    rest: str | None
    back: list[Pattern]

    def source(self) -> str:
        front, back = ([each.source() for each in side] for side in (self.front, self.back))
        return f"[{commas(front + [f'..{self.rest}'] * bool(self.rest) + back)}]"

    def matches(self, value: Value, bindings: Bindings) -> bool:
        start, end = len(self.front), len(value) - len(self.back)
        if end < start or (end > start and not self.rest):
            return False
        bindings[self.rest or "_"] = value[start:end]
        ends = zip(self.front + self.back, value[:start] + value[end:])
        return all(each.matches(element, bindings) for each, element in ends)
