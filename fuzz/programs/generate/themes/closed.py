"""Expressions with no variables, which a pass may compute once, and small functions that decide.

A closed expression may panic or trace, may never be reached, and its value may be updated.
"""

from ...tree import dawn_types as t
from ...tree.control import If
from ...tree.dawn_types import Type
from ...tree.functions import Apply
from ...tree.node import Node
from .. import functions, matches, updates, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import integer
from . import parts

_VERDICTS = (t.BOOL, t.INT, t.OPTION.of(t.INT), t.OPTION.of(t.STRING), t.RESULT.of(t.INT, t.STRING))


def _closed(g: Generator, scope: Scope, wanted: Type) -> Node:
    closed = Scope(3, is_guarded=scope.is_guarded)
    g.budget = 6
    if g.chance(0.4):
        # A closure that a closed call makes.
        own = t.function([t.INT], wanted)
        made = functions.new_function(g, closed, own) or values.closure(g, closed, own)
        assert scope.round
        return Apply(wanted, made, [scope.round.use() if g.chance(0.6) else integer(2)])
    value = (g.chance(0.5) and updates.large(g, closed, wanted)) or g.expression(closed, wanted)
    if g.chance(0.3):
        return value

    def body(inside: Scope) -> Node:
        lines = parts.steps(*[parts.noise(g, inside, inside.variables[0])] * g.chance(0.4))
        lines.type, lines.result = wanted, value
        return lines

    return parts.helper(g, [integer(g.randrange(9))], body, is_guarded=scope.is_guarded)


def _updated_in_each_round(g: Generator, scope: Scope, index: Variable) -> list[Node]:
    """An update in place would show in the next round."""
    row = t.list_of(g.weighted(parts.ELEMENTS))
    shapes = [
        row,
        row,
        t.list_of(row),
        Type("Map", (t.INT, row)),
        t.PAIR.of(row, t.STRING),
        t.STRING,
    ]
    wanted = g.choice([*shapes, g.some_type(scope, values.SHOWABLE)])
    lines: list[Node] = []
    state = parts.let(g, lines, _closed(g, scope, wanted), Kind.MUTABLE)
    g.budget = 0
    lines += [updates.assigned(state, updates.updated(g, scope, state.use)) for _ in range(2)]
    lines.append(parts.shown(state.use()))
    return lines if g.chance(0.6) else [parts.when(values.every(g, index, (2, 7)), *lines)]


def _decided(g: Generator, scope: Scope, index: Variable) -> list[Node]:
    """Once the function is inlined, each of its branches knows the arm that follows."""
    own = g.choice(_VERDICTS)

    def verdict(inside: Scope) -> Node:
        (number,) = inside.variables
        inside = inside._replace(round=number)
        made = values.literal(g, inside, own)
        for _ in range(g.randint(1, 3)):
            made = If(own, values.every(g, number), values.literal(g, inside, own), made)
        return made

    lines: list[Node] = []
    g.budget = 0
    subject = parts.helper(g, [index.use()], verdict)
    kept = [parts.let(g, lines, subject)] if g.chance(0.5) else []
    g.budget = 3
    wanted = g.some_type(scope, values.SHOWABLE)
    made = matches.match_on(g, scope._replace(depth=1), wanted, kept[0].use() if kept else subject)
    return [*lines, parts.shown(made, *(each.use() for each in kept))]


def start(g: Generator, scope: Scope) -> Statements | None:
    def body(outside: Scope) -> list[Node]:
        loops = []
        for make in (_decided, _updated_in_each_round):
            index = Variable(g.name("n"), t.INT)
            lines = make(g, parts.varying(outside, index), index)
            loops.append(parts.counted(index, values.unknown(outside, g.randint(2, 5)), lines))
        return loops

    return parts.surrounded(g, scope, body)
