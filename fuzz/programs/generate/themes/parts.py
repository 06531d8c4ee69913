"""What several themes build from: numbers made of any value, helpers, and things that show order."""

from collections.abc import Callable, Sequence

from ...tree import dawn_types as t
from ...tree import library
from ...tree.builtin import SAY, TRACED
from ...tree.control import Arm, Block, For, If, Jump, Let, Match, Print
from ...tree.data import Interpolation, ListOf, Literal
from ...tree.dawn_types import Row, Type
from ...tree.effects import Effect, Operation
from ...tree.functions import Function, Lambda
from ...tree.node import Node
from ...tree.patterns import Bind, Deconstruct
from .. import calls, handlers, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import call, integer

# The types of elements: one of each basic layout, and values with and without references.
ELEMENTS = {
    t.INT: 6,
    t.FLOAT: 3,
    t.STRING: 2,
    t.BOOL: 0.5,
    t.UNIT: 0.2,
    t.PAIR.of(t.INT, t.FLOAT): 1.5,
    t.PAIR.of(t.STRING, t.INT): 1.5,
    t.TRIPLE.of(t.BOOL, t.list_of(t.INT), t.STRING): 0.5,
    t.OPTION.of(t.INT): 1,
    t.RESULT.of(t.FLOAT, t.STRING): 0.7,
}


def plus(a: Node, b: Node | int) -> Node:
    return call(library.ADD, t.INT, a, integer(b) if isinstance(b, int) else b)


def minus(a: Node, b: Node | int) -> Node:
    return call(library.SUBTRACT, t.INT, a, integer(b) if isinstance(b, int) else b)


def times(a: Node, b: int) -> Node:
    return call(library.MULTIPLY, t.INT, a, integer(b))


def modulo(a: Node, b: int) -> Node:
    return call(library.REMAINDER, t.INT, a, integer(b))


def less(a: Node, b: Node) -> Node:
    return call(library.LESS, t.BOOL, a, b)


def length(collection: Node) -> Node:
    return call(library.LENGTH[collection.type.name], t.INT, collection)


def mixed(a: Node, b: Node) -> Node:
    return plus(times(a, 31), b)


def steps(*statements: Node) -> Block:
    return Block(t.UNIT, list(statements), Literal(t.UNIT, None))


def when(condition: Node, *statements: Node) -> Node:
    return If(t.UNIT, condition, steps(*statements), Literal(t.UNIT, None))


def shown(*parts: Node) -> Node:
    return Print(t.UNIT, Interpolation(t.STRING, " ", list(parts)))


def let(g: Generator, into: list[Node], value: Node, kind: Kind = Kind.FIXED) -> Variable:
    """Adds the statement to `into`."""
    is_mutable = kind is Kind.MUTABLE
    variable = Variable(g.name("m" if is_mutable else "v"), value.type, kind)
    into.append(Let(t.UNIT, Bind(variable.name), value, "var" if is_mutable else "let"))
    return variable


def counted(index: Variable, rounds: Node, body: Sequence[Node]) -> Node:
    return For(t.UNIT, Bind(index.name), integer(0), rounds, steps(*body))


def varying(scope: Scope, source: Variable) -> Scope:
    """Its expressions are leaves that depend on `source`."""
    return scope.plus(source)._replace(depth=0, round=source)


def number_of(g: Generator, value: Node, depth: int = 3) -> Node:
    """An Int that depends on the value, by code that cannot fail."""
    own = value.type
    if own == t.INT:
        return value
    if own == t.FLOAT:
        return call(library.TO_INT, t.INT, value)
    if own == t.CHAR:
        return call(library.CODE, t.INT, value)
    if own == t.BOOL:
        return If(t.INT, value, integer(5), integer(2))
    if own.name in library.LENGTH:
        return length(value)
    if own.data is None or depth == 0:
        return Block(t.INT, [Let(t.UNIT, Bind(), value)], integer(1))
    arms = []
    for constructor in own.data.constructors:
        fields = [Variable(g.name("b"), each) for each in own.fields(constructor)]
        total = integer(constructor.tag)
        for field in g.sample(fields, min(len(fields), g.choice((1, 2, 3)))):
            total = plus(number_of(g, field.use(), depth - 1), times(total, 3))
        patterns = {name: Bind(each.name) for name, each in zip(constructor.fields, fields)}
        arms.append(Arm(Deconstruct(constructor, {**patterns}), None, total))
    return Match(t.INT, value, arms)


def failure(g: Generator, source: Variable) -> Node:
    """A statement that panics for some numbers, each time with a message of its own."""
    number, period = source.use(), g.choice((5, 11, 23, 47))
    if g.chance(0.5):
        message = Interpolation(t.STRING, " ", [integer(g.randrange(1000)), number])
        return when(values.every(g, source, (period,)), Jump(t.UNIT, "panic", message))
    divisor = minus(modulo(number, period), g.randrange(period))
    made = call(library.DIVIDE, t.INT, integer(100), divisor)
    if g.chance(0.5):
        items = ListOf(t.list_of(t.INT), [number] * g.randint(1, 6))
        made = call(
            library.INDEX,
            t.INT,
            items,
            call(
                library.DIVIDE, t.INT, modulo(number, period), integer(-4 if g.chance(0.2) else 4)
            ),
        )
    return Let(t.UNIT, Bind(), made)


def noise(g: Generator, scope: Scope, source: Variable) -> Node:
    """A statement that shows when it runs: by a trace, a print, an operation or a panic."""
    if scope.is_guarded and g.chance(0.4):
        return failure(g, source)
    number = source.use()
    made = [call(TRACED, t.INT, number)] * 2 + [call(SAY, t.INT, number)] * ("io" in scope.row)
    for effect in g.effects:
        if effect.name in scope.row:
            made += [calls.call_of(g, varying(scope, source), g.choice(effect.operations), {})] * 3
    return Let(t.UNIT, Bind(), g.choice(made))


def callback(
    g: Generator,
    scope: Scope,
    subject: Type,
    result: Callable[[Scope, Variable], Node],
    loudness: float,
    risk: float = 0,
) -> Lambda:
    """Makes a number of its argument, from which `result` makes its value.

    `loudness` is the chance that it makes a noise, and `risk` that it may fail in silence.
    """
    argument = Variable(g.name("a"), subject)
    lines: list[Node] = []
    number = let(g, lines, number_of(g, argument.use()))
    is_loud = g.chance(loudness)
    inside = varying(scope.in_closure(scope.row if is_loud else t.PURE).plus(argument), number)
    if is_loud:
        lines.append(noise(g, inside, number))
    elif scope.is_guarded and g.chance(risk):
        lines.append(failure(g, number))
    value = result(inside, number)
    own = t.function([subject], value.type, inside.row)
    return Lambda(own, [argument.name], Block(value.type, lines, value))


def helper(
    g: Generator,
    arguments: Sequence[Node],
    body: Callable[[Scope], Node],
    row: Row = t.PURE,
    hidden: Type | None = None,
    is_guarded: bool = False,
) -> Node:
    """Calls a new function, whose parameters are the variables of the scope that `body` gets.

    It is generic in the type `hidden`.
    """
    generic = {hidden: t.variable(g.name("T"))} if hidden else {}
    parameters = [Variable(g.name("p"), t.substitute(each.type, generic)) for each in arguments]
    made = body(Scope(0, tuple(parameters), row, is_guarded=is_guarded))
    own = Function(g.name("f"), {each.name: each.type for each in parameters}, made.type, row)
    own.body = made
    g.declarations.append(own)
    return call(own, t.substitute(made.type, {v: each for each, v in generic.items()}), *arguments)


def attempted(scope: Scope, body: Callable[[Scope], Node]) -> Node:
    """Prints the body's value, or its panic."""
    made = body(scope.in_closure(scope.row)._replace(is_guarded=True))
    thunk = Lambda(t.function([], made.type, scope.row), [], made)
    return shown(call(library.ATTEMPT, t.RESULT.of(made.type, t.STRING), thunk, row=scope.row))


def add_numeric_effect(g: Generator, is_control: bool) -> Effect:
    name = g.name("E")
    operation = Operation(g.name("op"), {g.name("p"): t.INT}, t.INT, frozenset({name}))
    g.declarations.append(effect := Effect(name, is_control, [operation]))
    return effect


def surrounded(g: Generator, scope: Scope, body: Callable[[Scope], list[Node]]) -> Statements:
    """Statements, often under a barrier for their panics and a handler for their operations."""

    def guarded(inside: Scope) -> Statements:
        if g.may_catch and g.chance(0.7):
            return [attempted(inside, lambda here: steps(*body(here)))], []
        return body(inside), []

    if g.chance(0.65):
        return guarded(scope)
    g.effects.append(add_numeric_effect(g, g.may_suspend and g.chance(0.6)))
    return calls.bound(g, handlers.handling(g, scope, t.INT, g.effects[-1], False, guarded))


def numbered_list(g: Generator, scope: Scope, element: Type, size: int, first: int = 0) -> Node:
    """A flat list, with a length that no pass knows."""
    numbers = t.list_of(t.INT)
    items = call(library.RANGE, numbers, integer(first), values.unknown(scope, first + size))
    if element == t.INT:
        return items
    index = Variable(g.name("n"), t.INT)
    value = values.varied(g, varying(scope.in_closure(t.PURE), index), element, index)
    maker = Lambda(t.function([t.INT], element), [index.name], value)
    return call(library.MAP, t.list_of(element), items, maker)


def characters(g: Generator, scope: Scope) -> Node:
    """The Chars or the strings of a text that no pass knows, with characters of every width."""
    start = Literal(t.STRING, g.choice(("", "a b", "é€a𝄞", "𝄞", "<é> " * 9)))
    text = Interpolation(t.STRING, g.choice(("", "€")), [start, values.unknown(scope, 7)])
    if g.chance(0.5):
        return call(library.CHARS, t.list_of(t.STRING), text)
    return call(library.CODE_POINTS, t.list_of(t.CHAR), text)


def any_list(g: Generator, scope: Scope, into: list[Node], element: Type, size: int) -> Variable:
    """A list that is flat, or a part of one, or a later version of one that is printed after."""
    first = let(g, into, numbered_list(g, scope, element, size))
    own, item = first.type, g.expression(scope.at_most(0), element)
    later = g.choice(
        [
            call(library.PUT, own, first.use(), values.unknown(scope, size // 2), item),
            call(library.PUSH, own, first.use(), item),
            call(library.CONCATENATE, own, numbered_list(g, scope, element, 2, 50), first.use()),
            call(library.DROP, own, first.use(), values.unknown(scope, g.choice((1, 3)))),
            call(library.TAKE, own, first.use(), values.unknown(scope, size - 2)),
        ]
    )
    if g.chance(0.5):
        return first
    made = let(g, into, later)
    into.append(shown(call(library.LAST, t.OPTION.of(element), first.use())))
    return made
