"""Patterns, and `match`."""

from ..tree import dawn_types as t
from ..tree.control import Arm, Match
from ..tree.dawn_types import Constructor, Type
from ..tree.node import Node
from ..tree.patterns import Bind, Deconstruct, Either, Elements, Exactly, Pattern
from .generator import Generator
from .scope import Scope, Variable
from .values import LITERALS

_WITH_LITERALS = (t.INT, t.BOOL, t.STRING, t.CHAR, t.FLOAT)


class Patterns:
    """Makes one pattern, and collects the variables that it binds."""

    def __init__(self, g: Generator, may_bind: bool = True) -> None:
        self.g = g
        self.may_bind = may_bind
        self.variables: list[Variable] = []

    def binding(self, subject: Type) -> Bind:
        if not self.may_bind or self.g.chance(0.15):
            return Bind()
        self.variables.append(Variable(self.g.name("b"), subject))
        return Bind(self.variables[-1].name)

    def fields(self, subject: Type, constructor: Constructor, depth: int | None) -> Pattern:
        """With no depth, it cannot fail once the constructor is right."""
        fields = list(zip(constructor.fields, subject.fields(constructor)))
        if fields and constructor.owner.name and self.g.chance(0.3):
            fields = self.g.sample(fields, self.g.randint(1, len(fields)))
        inner = {
            name: self.irrefutable(own) if depth is None else self.refutable(own, depth)
            for name, own in fields
        }
        return Deconstruct(constructor, inner)

    def irrefutable(self, subject: Type) -> Pattern:
        if subject.data and len(subject.data.constructors) == 1 and self.g.chance(0.6):
            return self.fields(subject, subject.data.constructors[0], None)
        return self.binding(subject)

    def refutable(self, subject: Type, depth: int) -> Pattern:
        g = self.g
        if depth <= 0 or (depth == 1 and g.chance(0.5)):
            return self.binding(subject)
        if g.chance(0.15):
            return Either([Patterns(g, False).refutable(subject, depth) for _ in range(2)])
        if subject in _WITH_LITERALS:
            return Exactly(g.choice(LITERALS[subject.name][:12]))
        if subject.data:
            return self.fields(subject, g.choice(subject.data.constructors), depth - 1)
        if subject.name != "List":
            return self.binding(subject)
        ends = [self.refutable(subject.arguments[0], depth - 1) for _ in range(g.randint(0, 2))]
        if g.chance(0.3):
            return Elements(ends, None, [])
        cut = g.randint(0, len(ends))
        return Elements(ends[:cut], self.binding(subject).name, ends[cut:])


def _alternatives(g: Generator, subject: Type) -> tuple[Pattern, list[Variable]] | None:
    """Binds one name in two ways."""
    assert subject.data
    places = [
        (constructor, name, own)
        for constructor in subject.data.constructors
        for name, own in zip(constructor.fields, subject.fields(constructor))
    ]
    shared = Variable(g.name("b"), g.choice(places)[2]) if places else None
    if shared is None:
        return None
    alternatives: list[Pattern] = []
    for constructor, place, own in places:
        if own == shared.type:
            fields = {
                name: Bind(shared.name) if name == place else Patterns(g, False).refutable(other, 1)
                for name, other in zip(constructor.fields, subject.fields(constructor))
            }
            alternatives.append(Deconstruct(constructor, fields))
    return Either(alternatives), [shared]


def match(g: Generator, scope: Scope, wanted: Type) -> Node:
    subject = g.some_type(scope)
    if subject.name == "fn" or (subject.data is None and g.chance(0.6)):
        subject = g.choice((t.PAIR.of(subject, g.some_type(scope)), t.OPTION.of(subject)))
    return match_on(g, scope, wanted, g.expression(scope.at_most(g.randint(0, 2)), subject))


def match_on(g: Generator, scope: Scope, wanted: Type, value: Node) -> Node:
    subject = value.type

    def arm(pattern: Pattern, variables: list[Variable], may_fail: bool) -> Arm:
        inside = scope.plus(*variables)
        guard = g.expression(inside, t.BOOL) if may_fail and g.chance(0.3) else None
        return Arm(pattern, guard, g.expression(inside, wanted))

    arms = []
    for _ in range(g.randint(0 if subject.data else 1, 2)):
        patterns = Patterns(g)
        shared = _alternatives(g, subject) if subject.data and g.chance(0.2) else None
        arms.append(arm(*(shared or (patterns.refutable(subject, 2), patterns.variables)), True))
    if subject.data and (not arms or g.chance(0.5)):
        for constructor in g.sample(subject.data.constructors, len(subject.data.constructors)):
            patterns = Patterns(g)
            arms.append(arm(patterns.fields(subject, constructor, None), patterns.variables, False))
    else:
        patterns = Patterns(g)
        arms.append(arm(patterns.binding(subject), patterns.variables, False))
    return Match(wanted, value, arms)
