"""Leaves, literals and the other ways to build a value."""

from ..tree import dawn_types as t
from ..tree import library
from ..tree.control import If
from ..tree.data import Construct, Empty, Field, Interpolation, ListOf, Literal, Local, OnlyIf
from ..tree.dawn_types import Constructor, Type
from ..tree.functions import Call, Callee, Lambda
from ..tree.node import Node
from ..tree.program import ZERO
from ..tree.values import I32, U8, Char, Members, Value
from .generator import Generator
from .scope import Scope, Variable

SHOWABLE = frozenset({"Show"})

_EDGES = (2**63 - 1, -(2**63), 2**31, -(2**31) - 1, 2**32, 255, 256, 32768, -129, 64, 2**53 + 1)
LITERALS: dict[str, tuple[Value, ...]] = {
    "Int": (0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 10, 31, 33, 100, -1, -1, -2, -7),
    "Float": (0.0, -0.0, 1.0, -1.5, 0.1, 2.5, 3.0, 1e300, 1e-5, 16777217.0, -9.3e18),
    "Bool": (True, False),
    "Unit": (None,),
    "String": ("", "a", "b", "ab", "Aa", "BB", "banana", "é", "a🚀", '"\\\n', "$%s??/", "\0日"),
    "Char": tuple(map(Char, "ab'é🚀\n")),
    "Bytes": (b"", b"a", "é\0".encode(), b"0123456789"),
    "U8": tuple(map(U8, (0, 1, 127, 128, 255))),
    "I32": tuple(map(I32, (0, 3, -1, 2**31 - 1, -(2**31)))),
}
# Around the sizes at which collections change their representation.
_COUNTS = (0, 0, 1, 1, 1, 2, 2, 3, 4, 7, 8, 9, 16, 31, 32, 33, 40, 65, -1)


def integer(value: int) -> Node:
    return Literal(t.INT, value)


def call(callee: Callee, result: Type, *arguments: Node, row: t.Row = t.PURE) -> Node:
    return Call(result, callee, dict(zip(callee.parameters, arguments)), row)


def unknown(scope: Scope, value: int) -> Node:
    """An Int that no pass can fold."""
    zero = next((each for each in scope.variables if each.name == ZERO), None)
    return call(library.ADD, t.INT, zero.use(), integer(value)) if zero else integer(value)


def small(g: Generator, scope: Scope) -> Node:
    if g.chance(0.6):
        return integer(g.choice(_COUNTS))
    mask = integer(g.choice((1, 3, 7, 63)))
    return call(library.MASK, t.INT, g.expression(scope, t.INT), mask)


def variable(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    candidates = [each for each in scope.values() if each.type == wanted]
    return g.recent(candidates).use() if candidates else None


def field(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    candidates = [
        (record, name)
        for record in [each.type for each in scope.values()] + g.palette
        if record.data and record.data.is_record
        for constructor in record.data.constructors
        for name, own in zip(constructor.fields, record.fields(constructor))
        if own == wanted
    ]
    if not candidates:
        return None
    record, name = g.choice(candidates)
    return Field(wanted, g.expression(scope.at_most(1), record), name)


def leaf(g: Generator, scope: Scope, wanted: Type) -> Node:
    """A value of a type variable comes from a parameter, which is always in scope."""
    node = variable(g, scope, wanted)
    if node and (wanted.bounds is not None or g.chance(0.75)):
        if wanted != t.INT or node.source() != ZERO:
            return node
        return unknown(scope, g.choice(LITERALS["Int"]))
    if scope.round and wanted.bounds is None and g.chance(0.8):
        return varied(g, scope, wanted, scope.round)
    if wanted.name in LITERALS and g.chance(g.opacity):
        return _hidden(g, scope, wanted)
    return literal(g, scope.deeper(), wanted)


def _hidden(g: Generator, scope: Scope, wanted: Type) -> Node:
    """A literal that no pass can know."""
    if wanted == t.UNIT or all(each.name != ZERO for each in scope.variables):
        return literal(g, scope, wanted)
    if wanted == t.INT:
        return call(library.XOR, t.INT, Local(t.INT, ZERO), literal(g, scope, wanted))
    is_zero = call(library.EQUAL, t.BOOL, Local(t.INT, ZERO), integer(0))
    return If(wanted, is_zero, literal(g, scope, wanted), literal(g, scope, wanted))


def _constructor(g: Generator, wanted: Type, may_recurse: bool) -> Constructor:
    assert wanted.data
    constructors = wanted.data.constructors
    if wanted.data in (t.OPTION, t.RESULT) and g.chance(0.5):
        return constructors[0]
    allowed = [c for c in constructors if may_recurse or wanted not in wanted.fields(c)]
    return g.weighted({each: 2 if each.fields else 1 for each in allowed})


def _data(g: Generator, scope: Scope, wanted: Type) -> Node:
    constructor = _constructor(g, wanted, scope.depth >= 0)
    fields = list(zip(constructor.fields, wanted.fields(constructor)))
    if constructor.owner.name and g.chance(0.2):
        g.shuffle(fields)
    base = variable(g, scope, wanted) if constructor.owner.is_record and g.chance(0.5) else None
    if base:
        fields = g.sample(fields, g.randint(1, len(fields)))
    return Construct(wanted, constructor, {n: g.expression(scope, own) for n, own in fields}, base)


def closure(g: Generator, scope: Scope, wanted: Type) -> Lambda:
    *parameters, result = wanted.arguments
    variables = [Variable(g.name("a"), each) for each in parameters]
    inside = scope.in_closure(wanted.row).plus(*variables)
    may_return = g.chance(0.2)
    if may_return:
        inside = inside._replace(returns=result, propagates=result)
    body = g.expression(inside._replace(depth=max(scope.depth, 0) + g.chance(0.5)), result)
    return Lambda(wanted, [each.name for each in variables], body, may_return)


def _list_item(g: Generator, scope: Scope, wanted: Type) -> Node:
    if scope.depth < 0 or g.chance(0.8):
        return g.expression(scope, wanted.arguments[0])
    if g.chance(0.5):
        return g.expression(scope, wanted)
    return OnlyIf(wanted, g.expression(scope, t.BOOL), g.expression(scope, wanted.arguments[0]))


def literal(g: Generator, scope: Scope, wanted: Type) -> Node:
    if wanted.bounds is not None:
        return leaf(g, scope, wanted)
    if wanted.name in LITERALS:
        is_edge = wanted == t.INT and g.chance(0.12)
        return Literal(wanted, g.choice(_EDGES if is_edge else LITERALS[wanted.name]))
    if wanted.data:
        return _data(g, scope, wanted)
    if wanted.name == "fn":
        return closure(g, scope, wanted)
    if wanted.name == "List":
        count = g.choice((0, 1, 1, 2, 2, 3, 6 if scope.depth >= 0 else 1))
        return ListOf(wanted, [_list_item(g, scope, wanted) for _ in range(count)])
    if g.chance(0.3):
        return Empty(wanted, {} if wanted.name == "Map" else Members())
    return table_from(wanted, literal(g, scope, t.list_of(item_type(wanted))))


def item_type(collection: Type) -> Type:
    """What `for` gives."""
    if collection.name == "Map":
        return t.PAIR.of(*collection.arguments)
    return collection.arguments[0] if collection.arguments else _TEXT_ITEMS[collection]


_TEXT_ITEMS = {t.STRING: t.STRING, t.BYTES: t.INT}
_FROM_INT = {
    t.FLOAT: library.TO_FLOAT,
    t.CHAR: library.TO_CHAR,
    t.U8: library.TO_U8,
    t.I32: library.TO_I32,
}


def table_from(wanted: Type, items: Node) -> Node:
    return call(library.MAP_FROM if wanted.name == "Map" else library.SET_FROM, wanted, items)


def every(g: Generator, source: Variable, periods: tuple[int, ...] = (2, 3, 5, 7)) -> Node:
    """True in some rounds."""
    period = g.choice(periods)
    phase = call(library.REMAINDER, t.INT, source.use(), integer(period))
    return call(library.EQUAL, t.BOOL, phase, integer(g.randrange(period)))


def _varied_data(g: Generator, scope: Scope, wanted: Type, source: Variable) -> Node:
    def made(constructor: Constructor) -> Node:
        fields = zip(constructor.fields, wanted.fields(constructor))
        return Construct(wanted, constructor, {n: varied(g, scope, f, source) for n, f in fields})

    usual, other = (_constructor(g, wanted, False) for _ in range(2))
    return made(usual) if usual is other else If(wanted, every(g, source), made(other), made(usual))


def varied(g: Generator, scope: Scope, wanted: Type, source: Variable) -> Node:
    """A value that depends on an Int. Those made from near numbers often meet as keys."""
    if wanted == t.INT:
        if g.chance(0.5):
            return source.use()
        scaled = call(library.MULTIPLY, t.INT, source.use(), integer(g.choice((2, 7, 32, 1024))))
        if g.chance(0.4):
            return scaled
        return call(library.REMAINDER, t.INT, scaled, integer(g.choice((5, 11, 37, 101))))
    if wanted in _FROM_INT:
        return call(_FROM_INT[wanted], wanted, varied(g, scope, t.INT, source))
    if wanted == t.BOOL:
        return every(g, source)
    if wanted == t.STRING:
        return Interpolation(wanted, g.separator, [varied(g, scope, t.INT, source), integer(0)])
    if wanted == t.BYTES:
        return call(library.UTF8, wanted, varied(g, scope, t.STRING, source))
    if wanted.data:
        return _varied_data(g, scope, wanted, source)
    if wanted.name in ("List", "Map", "Set"):
        item = item_type(wanted)
        items = ListOf(t.list_of(item), [varied(g, scope, item, source)])
        return items if wanted.name == "List" else table_from(wanted, items)
    return literal(g, scope.at_most(0), wanted)


def interpolation(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if wanted != t.STRING:
        return None
    parts = [g.expression(scope, g.some_type(scope, SHOWABLE)) for _ in range(g.randint(1, 3))]
    return Interpolation(wanted, g.choice(("", " ", "é")), parts)
