"""Loops that grow a string, a list or a stack, while some of its versions are kept."""

from ...tree import dawn_types as t
from ...tree import library
from ...tree.control import For, If, Jump
from ...tree.data import Interpolation, ListOf, Literal
from ...tree.node import Node
from ...tree.patterns import Bind
from .. import updates, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import call, integer
from . import parts


def _disturbances(
    g: Generator, scope: Scope, grown: Variable, kept: Variable, number: Variable
) -> list[Node]:
    made = [
        updates.assigned(kept, grown.use()),
        updates.assigned(grown, kept.use()),
        Jump(t.UNIT, g.choice(("break", "continue"))),
        parts.noise(g, scope, number),
    ]
    chosen = g.sample(made, g.choice((0, 0, 1, 2)))
    return [parts.when(values.every(g, number, (3, 7, 11)), each) for each in chosen]


def _piece(g: Generator, item: Variable, number: Variable, depth: int) -> Node:
    if depth > 0 and g.chance(0.6):
        sides = [_piece(g, item, number, depth - 1) for _ in range(2)]
        return If(t.STRING, values.every(g, number), *sides)
    if g.chance(0.4):
        return Literal(t.STRING, g.choice(("", ",", "é", "&amp;")))
    shown: list[Node] = [item.use(), *[number.use(), item.use()] * g.chance(0.3)]
    return Interpolation(t.STRING, ": ", shown)


def _text(g: Generator, scope: Scope) -> Node:
    lines: list[Node] = []
    # From 128 bytes on, versions share a buffer.
    count = values.unknown(scope, g.choice((0, 1, 20, 42, 70)))
    start = parts.let(g, lines, call(library.REPEAT, t.STRING, Literal(t.STRING, "aé"), count))
    first = g.choice((start.use(), Literal(t.STRING, "[")))
    text = parts.let(g, lines, first, Kind.MUTABLE)
    kept = parts.let(g, lines, Literal(t.STRING, ""), Kind.MUTABLE)
    items = parts.characters(g, scope)
    item, body = Variable(g.name("b"), items.type.arguments[0]), list[Node]()
    number = parts.let(g, body, parts.number_of(g, item.use()))
    steps = _disturbances(g, scope, text, kept, number)
    for _ in range(g.randint(1, 2)):
        longer = call(library.APPEND, t.STRING, text.use(), _piece(g, item, number, 2))
        steps.append(updates.assigned(text, longer))
    g.shuffle(steps)
    lines.append(For(t.UNIT, Bind(item.name), items, None, parts.steps(*body, *steps)))
    shown = [text.use(), kept.use(), *[start.use()] * g.chance(0.5)]
    return parts.steps(*lines, parts.shown(*shown))


def _pop(g: Generator, stack: Variable, total: Variable) -> Node:
    own, last = stack.type, parts.minus(parts.length(stack.use()), 1)
    if g.chance(0.7):
        place, rest = last, call(library.TAKE, own, stack.use(), last)
    else:
        place, rest = integer(0), call(library.DROP, own, stack.use(), integer(g.choice((1, 9))))
    top = parts.number_of(g, call(library.INDEX, own.arguments[0], stack.use(), place))
    return parts.when(
        parts.less(integer(0), parts.length(stack.use())),
        updates.assigned(total, parts.mixed(total.use(), top)),
        updates.assigned(stack, rest),
    )


def _stack(g: Generator, scope: Scope) -> Node:
    lines: list[Node] = []
    element = g.weighted(parts.ELEMENTS)
    start = parts.any_list(g, scope, lines, element, g.choice((0, 1, 5, 70)))
    first = g.choice((start.use(), ListOf(start.type, [])))
    stack = parts.let(g, lines, first, Kind.MUTABLE)
    kept = parts.let(g, lines, ListOf(start.type, []), Kind.MUTABLE)
    total = parts.let(g, lines, integer(0), Kind.MUTABLE)
    counter = Variable(g.name("n"), t.INT)
    inside = parts.varying(scope, counter)
    steps = _disturbances(g, inside, stack, kept, counter)
    for _ in range(g.randint(1, 2)):
        item = values.varied(g, inside, element, counter)
        steps.append(updates.assigned(stack, call(library.PUSH, stack.type, stack.use(), item)))
    steps += [_pop(g, stack, total) for _ in range(g.choice((0, 0, 1, 3)))]
    g.shuffle(steps)
    lines.append(parts.counted(counter, values.unknown(scope, g.choice((-3, 1, 6, 80))), steps))
    shown = [stack.use(), kept.use(), total.use(), *[start.use()] * g.chance(0.5)]
    return parts.steps(*lines, parts.shown(*shown))


def start(g: Generator, scope: Scope) -> Statements | None:
    def body(inside: Scope) -> list[Node]:
        g.budget = 0
        return [g.choice((_text, _stack))(g, inside) for _ in range(2)]

    return parts.surrounded(g, scope, body)
