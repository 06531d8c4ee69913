"""Dawn's types, and the traits that each has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# Sets of strings change order between runs, so whatever lists one sorts it.
Row = frozenset[str]
PURE: Row = frozenset()
IO: Row = frozenset({"io"})
# Only generate/themes/layers.py gives a function a second effect variable.
OPEN: Row = frozenset({"e"})
EFFECT_VARIABLES: Row = frozenset({"e", "r"})

ALL_TRAITS = frozenset({"Eq", "Hash", "Ord", "Show"})
KEY_TRAITS = frozenset({"Eq", "Hash", "Show"})


def row_source(row: Row) -> str:
    return "".join(f" !{effect}" for effect in sorted(row))


class Type(NamedTuple):
    """A function's arguments are its parameters and then its result. A variable has bounds."""

    name: str
    arguments: tuple[Type, ...] = ()
    row: Row = PURE
    bounds: frozenset[str] | None = None
    data: DataType | None = None

    def __str__(self) -> str:
        if self.name == "fn":
            *parameters, result = self.arguments
            return f"fn({', '.join(map(str, parameters))}) -> {result_source(result, self.row)}"
        inside = ", ".join(map(str, self.arguments))
        if not self.name:
            return f"({inside})"
        return f"{self.name}[{inside}]" if inside else self.name

    def parts(self) -> Iterator[Type]:
        yield self
        for argument in self.arguments:
            yield from argument.parts()

    def variables(self) -> list[Type]:
        return list(dict.fromkeys(part for part in self.parts() if part.bounds is not None))

    def fields(self, constructor: Constructor) -> list[Type]:
        binding = dict(zip(constructor.owner.parameters, self.arguments))
        return [substitute(each, binding) for each in constructor.fields.values()]


def result_source(result: Type, row: Row) -> str:
    return (f"({result})" if result.name == "fn" else str(result)) + row_source(row)


@dataclass(eq=False)
class Constructor:
    owner: DataType
    tag: int
    name: str
    fields: dict[str, Type]


@dataclass(eq=False)
class DataType:
    """A sum or a record. A tuple is a sum with no names."""

    name: str
    parameters: tuple[Type, ...] = ()
    is_record: bool = False
    traits: frozenset[str] = ALL_TRAITS
    constructors: list[Constructor] = field(default_factory=list)

    def add(self, name: str, /, **fields: Type) -> DataType:
        self.constructors.append(Constructor(self, len(self.constructors), name, fields))
        return self

    def of(self, *arguments: Type) -> Type:
        return Type(self.name, arguments, data=self)


def variable(name: str, *bounds: str) -> Type:
    return Type(name, bounds=frozenset(bounds))


def function(parameters: Sequence[Type], result: Type, row: Row = PURE) -> Type:
    return Type("fn", (*parameters, result), row)


def list_of(element: Type) -> Type:
    return Type("List", (element,))


INT, FLOAT, BOOL, UNIT, STRING, CHAR, BYTES, U8, I32 = map(
    Type, "Int Float Bool Unit String Char Bytes U8 I32".split()
)
# An Int that is meant as an index or a count.
SMALL = Type("Small")

_A, _B = map(variable, "AB")
OPTION = DataType("Option", (_A,)).add("Some", value=_A).add("None")
RESULT = DataType("Result", (_A, _B)).add("Ok", value=_A).add("Err", error=_B)


def _tuple_type(names: str) -> DataType:
    parts = {name: variable(name.upper()) for name in names}
    return DataType("", tuple(parts.values())).add("", **parts)


TUPLES = {count: _tuple_type("abcdefgh"[:count]) for count in range(2, 9)}
PAIR, TRIPLE = TUPLES[2], TUPLES[3]
# These two are declared in support.dawn.
TAG = DataType("Tag", is_record=True).add("Tag", id=INT)
RING = DataType("Ring", (_A,), is_record=True).add("Ring", first=_A, others=list_of(_A))

_LACKING = {"Float": {"Hash", "Ord"}, "Map": {"Hash", "Ord"}, "Set": {"Hash", "Ord"}}


def has_builtin_trait(subject: Type, trait: str) -> bool:
    """`Hash` stands for all that a key needs, and the oracle has no maps as keys."""
    if subject.bounds is not None:
        return trait in subject.bounds
    if subject.name in ("fn", "Parser") or trait in _LACKING.get(subject.name, ()):
        return False
    if subject.data and trait not in subject.data.traits:
        return False
    return all(has_builtin_trait(argument, trait) for argument in subject.arguments)


def substitute(pattern: Type, binding: dict[Type, Type]) -> Type:
    if pattern in binding:
        return binding[pattern]
    if not pattern.arguments:
        return pattern
    return pattern._replace(arguments=tuple(substitute(a, binding) for a in pattern.arguments))


def bind(pattern: Type, actual: Type, binding: dict[Type, Type]) -> bool:
    """Adds to `binding` what makes the two equal, if anything can."""
    if pattern.bounds is not None:
        return binding.setdefault(pattern, actual) == actual
    return (
        pattern.name == actual.name
        and pattern.row == actual.row
        and len(pattern.arguments) == len(actual.arguments)
        and all(bind(p, a, binding) for p, a in zip(pattern.arguments, actual.arguments))
    )


def generics_source(variables: Sequence[Type]) -> str:
    declared = [
        f"{each}: {' + '.join(sorted(each.bounds))}" if each.bounds else str(each)
        for each in variables
    ]
    return f"[{', '.join(declared)}]" if declared else ""
