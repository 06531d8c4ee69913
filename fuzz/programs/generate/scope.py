"""What may be written at one place in a program."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from ..tree.data import Local
from ..tree.dawn_types import PURE, Row, Type
from ..tree.functions import Function


class Kind(Enum):
    FIXED = auto()
    # No closure may capture these three.
    MUTABLE = auto()
    CELL = auto()
    READ_ONLY_CELL = auto()
    # A `while`'s, which only the loop assigns.
    COUNTER = auto()
    # It is only called, as its exact row depends on inference.
    CONTINUATION = auto()


class Variable(NamedTuple):
    name: str
    type: Type
    kind: Kind = Kind.FIXED

    def use(self) -> Local:
        return Local(self.type, self.name, self.kind in (Kind.CELL, Kind.READ_ONLY_CELL))


class Scope(NamedTuple):
    depth: int
    variables: tuple[Variable, ...] = ()
    row: Row = PURE
    # The type that `return` takes, where it is allowed.
    returns: Type | None = None
    # The same for `?`.
    propagates: Type | None = None
    in_loop: bool = False
    # Something around it catches panics.
    is_guarded: bool = False
    is_comptime: bool = False
    # It may call itself, with less fuel.
    recursion: Function | None = None
    # An Int that differs in each round of a loop, from which to make varied values.
    round: Variable | None = None

    def plus(self, *variables: Variable) -> Scope:
        return self._replace(variables=self.variables + variables)

    def deeper(self) -> Scope:
        return self._replace(depth=self.depth - 1)

    def at_most(self, depth: int) -> Scope:
        return self._replace(depth=min(self.depth, depth))

    def values(self) -> list[Variable]:
        return [each for each in self.variables if each.kind is not Kind.CONTINUATION]

    def assignable(self) -> list[Variable]:
        return [each for each in self.variables if each.kind in (Kind.MUTABLE, Kind.CELL)]

    def in_closure(self, row: Row) -> Scope:
        kept = tuple(v for v in self.variables if v.kind in (Kind.FIXED, Kind.CONTINUATION))
        inside = self._replace(
            variables=kept, row=row, returns=None, propagates=None, in_loop=False
        )
        return (
            inside._replace(round=None)
            if self.round and self.round.kind is Kind.MUTABLE
            else inside
        )
