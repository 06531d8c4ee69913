"""The state of one program in the making, and the choice among productions."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ..tree import dawn_types as t
from ..tree.dawn_types import Row, Type
from ..tree.effects import Effect
from ..tree.functions import Callee
from ..tree.node import Node
from ..tree.program import Declaration
from ..tree.traits import Trait
from .scope import Scope, Variable

T = TypeVar("T")

# Gives None where it does not apply.
Production = Callable[["Generator", Scope, Type], Node | None]
# Statements, and the variables that they declare.
Statements = tuple[list[Node], list[Variable]]
StatementProduction = Callable[["Generator", Scope], Statements | None]


@dataclass(frozen=True)
class Grammar:
    expressions: Mapping[Production, float]
    statements: Mapping[StatementProduction, float]
    leaf: Callable[[Generator, Scope, Type], Node]
    # To one of the variables that can be assigned.
    assignment: Callable[[Generator, Scope], Node]


class Generator(random.Random):
    grammar: Grammar

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        # How many more productions may be chosen, before all that is left is leaves.
        self.budget = 0
        self.may_catch = True
        self.may_suspend = True
        # How often a literal is hidden from the passes, which compute whatever is closed.
        self.opacity = self.choice((0.1, 0.4, 0.8))
        # Between the numbers in a string, so that those made in different places can be equal.
        self.separator = self.choice(("a", "é", " quite a long way from "))
        # A program keeps to a few types, so that its values meet.
        self.palette: list[Type] = []
        self.declarations: list[Declaration] = []
        self.callees: list[Callee] = []
        self.effects: list[Effect] = []
        self.traits: list[Trait] = []
        self._names = 0

    def name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def recent(self, candidates: Sequence[T]) -> T:
        return candidates[max(self.randrange(len(candidates)), self.randrange(len(candidates)))]

    def some_of(self, row: Row, probability: float = 0.75) -> Row:
        return frozenset(each for each in sorted(row) if self.chance(probability))

    def has(self, subject: Type, traits: frozenset[str] | None) -> bool:
        return all(self._has(subject, trait) for trait in traits or ())

    def _has(self, subject: Type, name: str) -> bool:
        if name in t.ALL_TRAITS or subject.bounds is not None:
            return t.has_builtin_trait(subject, name)
        return any(
            impl.name == subject.name
            and all(self.has(a, p.bounds) for p, a in zip(impl.arguments, subject.arguments))
            for trait in self.traits
            if trait.name == name
            for impl in trait.subjects
        )

    def some_type(self, scope: Scope, bounds: frozenset[str] | None = None) -> Type:
        """Int has every trait."""
        nearby = [each.type for each in scope.values() if "e" not in each.type.row]
        candidates = [each for each in self.palette + nearby[-5:] if self.has(each, bounds)]
        return self.choice(candidates or [t.INT])

    def expression(self, scope: Scope, wanted: Type) -> Node:
        if scope.depth > 0 and self.budget > 0 and "e" not in wanted.row:
            self.budget -= 1
            for _ in range(4):
                node = self.weighted(self.grammar.expressions)(self, scope.deeper(), wanted)
                if node:
                    return node
        return self.grammar.leaf(self, scope, wanted)

    def statements(self, scope: Scope, count: int) -> Statements:
        nodes: list[Node] = []
        variables: list[Variable] = []
        while count > 0 and self.budget > 0:
            self.budget -= 1
            production = self.weighted(self.grammar.statements)
            if made := production(self, scope.plus(*variables)):
                nodes += made[0]
                variables += made[1]
                count -= 1
            else:
                self.budget += 1
        return nodes, variables
