"""Blocks, branches, loops, and jumps from the middle of an expression."""

from ..tree import dawn_types as t
from ..tree import library
from ..tree.control import Block, For, If, Jump, Let, Print, Propagate, ShortCircuit, While
from ..tree.data import Interpolation, Literal
from ..tree.dawn_types import Type
from ..tree.node import Node
from ..tree.patterns import Bind
from . import calls, values
from .generator import Generator, Statements
from .matches import Patterns
from .scope import Kind, Scope, Variable

_ITERABLE = ("List", "Map", "Set", "Ring", "String", "Bytes")


def printing(g: Generator, scope: Scope, variables: list[Variable]) -> list[Node]:
    shown: list[Node] = [
        each.use()
        for each in variables
        if each.type != t.UNIT and g.has(each.type, values.SHOWABLE)
    ]
    if not shown or "io" not in scope.row:
        return []
    return [Print(t.UNIT, Interpolation(t.STRING, " ", shown))]


def after(g: Generator, scope: Scope, wanted: Type, made: Statements) -> Block:
    """What is printed stays alive, and so shared, until the block ends."""
    nodes, variables = made
    printed = printing(g, scope, [each for each in variables if g.chance(0.7)])
    is_done = wanted == t.UNIT and g.chance(0.7)
    result = Literal(t.UNIT, None) if is_done else g.expression(scope.plus(*variables), wanted)
    return Block(wanted, nodes + printed, result)


def block(g: Generator, scope: Scope, wanted: Type) -> Node:
    return after(g, scope, wanted, g.statements(scope, g.randint(1, 3)))


def condition(g: Generator, scope: Scope) -> Node:
    numbers = [each for each in scope.values() if each.type == t.INT]
    if numbers and g.chance(0.4):
        return values.every(g, scope.round or g.recent(numbers), (2, 2, 3))
    return g.expression(scope._replace(depth=min(max(scope.depth, 1), 2)), t.BOOL)


def branch(g: Generator, scope: Scope, wanted: Type) -> Node:
    return If(wanted, condition(g, scope), g.expression(scope, wanted), g.expression(scope, wanted))


def short_circuit(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if wanted != t.BOOL:
        return None
    return ShortCircuit(
        wanted, g.choice(("&&", "||")), condition(g, scope), g.expression(scope, wanted)
    )


def jump(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    keywords = ["break", "continue"] * 2 * scope.in_loop + ["return"] * bool(scope.returns)
    keywords += ["panic"] * 2 * (scope.is_guarded or (not scope.is_comptime and g.chance(0.03)))
    if not keywords:
        return None
    keyword = g.choice(keywords)
    value = None
    if keyword == "panic":
        value = Literal(t.STRING, g.name("failure "))
    leave = Jump(wanted, keyword, value)
    if keyword == "return" and scope.returns:
        leave.value = g.expression(scope, scope.returns)
    stay = g.expression(scope, wanted)
    return If(wanted, condition(g, scope), *((leave, stay) if g.chance(0.7) else (stay, leave)))


def with_jump(g: Generator, scope: Scope, made: Statements) -> Statements:
    """Often adds a statement that may leave."""
    leave = jump(g, scope.plus(*made[1]).at_most(0), t.UNIT) if g.chance(0.5) else None
    return (made[0] + [leave], made[1]) if leave else made


def propagation(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    result = scope.propagates
    if result is None or result.data not in (t.OPTION, t.RESULT):
        return None
    wrapped = result._replace(arguments=(wanted, *result.arguments[1:]))
    if g.chance(0.6):
        return Propagate(wanted, g.expression(scope, wrapped))
    options = [values.literal(g, scope, wrapped) for _ in range(2)]
    return Propagate(wanted, If(wrapped, condition(g, scope), *options))


def declaration(g: Generator, scope: Scope) -> Statements:
    value = g.expression(scope, g.some_type(scope))
    if g.chance(0.45):
        mutable = Variable(g.name("m"), value.type, Kind.MUTABLE)
        return [Let(t.UNIT, Bind(mutable.name), value, "var")], [mutable]
    patterns = Patterns(g)
    return [Let(t.UNIT, patterns.irrefutable(value.type), value)], patterns.variables


def action(g: Generator, scope: Scope) -> Statements | None:
    if scope.depth <= 0 or not (scope.row or scope.assignable()):
        return None
    production = g.choice((branch, jump, jump))
    node = production(g, scope.deeper(), t.UNIT)
    return ([node], []) if node else None


def observation(g: Generator, scope: Scope) -> Statements | None:
    if "io" not in scope.row:
        return None
    value = g.expression(scope, g.some_type(scope, values.SHOWABLE))
    return [Print(t.UNIT, Interpolation(t.STRING, "", [value]))], []


def _computed_bound(g: Generator, scope: Scope, limit: int) -> Node:
    """Shows when and how often it is evaluated, by printing or by what the loop assigns."""
    scope = scope._replace(in_loop=False).at_most(1)
    value = g.chance(0.5) and calls.say(g, scope, t.INT) or g.expression(scope, t.INT)
    return values.call(library.REMAINDER, t.INT, value, values.integer(limit))


def loop(g: Generator, scope: Scope) -> Statements | None:
    if scope.depth <= 0:
        return None
    nodes: list[Node] = []
    declared = []
    if not scope.assignable() or g.chance(0.3):
        declared = [Variable(g.name("m"), g.some_type(scope), Kind.MUTABLE)]
        start = g.expression(scope.at_most(1), declared[0].type)
        nodes.append(Let(t.UNIT, Bind(declared[0].name), start, "var"))
    scope = scope.plus(*declared).deeper()
    inside = scope._replace(in_loop=True, recursion=None)

    def body(*variables: Variable) -> Node:
        here = inside.plus(*variables)
        first, more = g.statements(here, g.randint(0, 2))
        return after(g, here, t.UNIT, (first + [g.grammar.assignment(g, here.plus(*more))], more))

    collections = [each.type for each in scope.values() if each.type.name in _ITERABLE]
    if g.chance(0.25):
        counter = Variable(g.name("w"), t.INT, Kind.COUNTER)
        head = scope._replace(in_loop=False).plus(counter).at_most(1)
        test = g.expression(head, t.BOOL) if g.chance(0.3) else Literal(t.BOOL, True)
        nodes.append(While(t.UNIT, counter.name, g.randint(1, 9), test, body(counter)))
    elif collections and g.chance(0.5):
        items = g.expression(scope.at_most(1), g.choice(collections))
        patterns = Patterns(g)
        pattern = patterns.irrefutable(values.item_type(items.type))
        nodes.append(For(t.UNIT, pattern, items, None, body(*patterns.variables)))
    else:
        index = Variable(g.name("n"), t.INT)
        inside = inside._replace(round=index)
        start, end = values.integer(g.randint(-1, 1)), values.unknown(scope, g.randint(2, 9))
        if g.chance(0.3):
            start, end = _computed_bound(g, scope, 3), _computed_bound(g, scope, 9)
        nodes.append(For(t.UNIT, Bind(index.name), start, end, body(index)))
    return nodes, declared
