"""Tuples, records and sums around the limits of value layouts, wherever a value can be kept."""

from collections.abc import Callable

from ...tree import dawn_types as t
from ...tree import library
from ...tree.control import Arm, If, Match
from ...tree.data import ListOf
from ...tree.dawn_types import DataType, Type
from ...tree.effects import Effect, Operation
from ...tree.functions import Apply, Lambda
from ...tree.node import Node
from ...tree.patterns import Bind, Deconstruct
from ...tree.values import OK
from .. import calls, declarations, flow, functions, handlers, matches, updates, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import call, integer
from . import parts

# A value has at most 16 parts, or 8 when some are references, of which it has at most 4. It is
# nested at most 4 deep.
_PARTS = (1, 2, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17)
_REFERENCES = (0, 0, 0, 1, 1, 2, 3, 4, 4, 5)
_DEPTHS = (1, 1, 2, 2, 3, 4, 4, 5)
_SCALARS = (t.INT, t.INT, t.FLOAT, t.FLOAT, t.BOOL, t.CHAR, t.U8, t.I32)
_OBJECTS = (t.STRING, t.STRING, t.STRING, t.list_of(t.INT), t.list_of(t.PAIR.of(t.INT, t.STRING)))


def _declared(g: Generator, variants: list[list[Type]], is_record: bool) -> Type:
    """Sometimes generic in the type of one field."""
    fields = [each for variant in variants for each in variant]
    generic = {g.choice(fields): t.variable("X")} if fields and g.chance(0.3) else {}
    data = DataType(g.name("D"), tuple(generic.values()), is_record)
    for variant in variants:
        named = {g.name("x"): generic.get(each, each) for each in variant}
        data.add(data.name if is_record else g.name("K"), **named)
    declarations.declare(g, data, [each for each in fields if each not in generic])
    return data.of(*generic)


def _product(g: Generator, fields: list[Type]) -> Type:
    if len(fields) < max(t.TUPLES) and g.chance(0.1):
        return t.TUPLES[len(fields) + 1].of(*fields, t.UNIT)
    if len(fields) in t.TUPLES and g.chance(0.4):
        return t.TUPLES[len(fields)].of(*fields)
    return _declared(g, [fields], g.chance(0.85))


def _sum(g: Generator, fields: list[Type], leaves: list[Type]) -> Type:
    """Its other variants fit in the slots of the one with `fields`, or seldom need one more."""
    if len(fields) == 1 and g.chance(0.7):
        other = g.choice(leaves)
        return g.choice((t.OPTION.of(*fields), t.RESULT.of(*g.sample([*fields, other], 2))))
    pool = leaves + [g.choice(_SCALARS + _OBJECTS)] * g.chance(0.3)
    others = [g.sample(pool, g.randint(0, min(len(pool), 4))) for _ in range(g.randint(1, 3))]
    return _declared(g, g.sample([fields, *others], len(others) + 1), False)


def _nested(g: Generator, leaves: list[Type], depth: int) -> Type:
    """A type of exactly this depth. A sum's tag takes the place of one leaf."""
    is_sum = len(leaves) > 1 and g.chance(0.35)
    if is_sum:
        tag = next((at for at, each in enumerate(leaves) if each in _SCALARS), len(leaves))
        leaves = leaves[:tag] + leaves[tag + 1 :]
    fields = list(leaves)
    if depth > 1:
        count = g.randint((len(leaves) + 1) // 2, len(leaves))
        inner, others = _nested(g, leaves[:count], depth - 1), leaves[count:]
        if len(others) > 1 and g.chance(0.4):
            others = [_nested(g, others, 1)]
        fields = g.sample([inner, *others], len(others) + 1)
    return _sum(g, fields, leaves) if is_sum else _product(g, fields)


def value_type(g: Generator, count: int) -> Type:
    references = min(count, g.choice(_REFERENCES)) if count < 15 or g.chance(0.15) else 0
    scalars = g.choice((_SCALARS, _SCALARS, (t.FLOAT,), (t.INT, t.BOOL)))
    leaves = g.choices(_OBJECTS, k=references) + g.choices(scalars, k=count - references)
    return _nested(g, g.sample(leaves, count), g.choice(_DEPTHS))


def _fresh(g: Generator, scope: Scope, wanted: Type) -> Node:
    return values.literal(g, scope.at_most(0), wanted)


# Each of these takes a value through one place, and gives it or another of its type.


def _through_a_list(g: Generator, scope: Scope, into: list[Node], value: Variable) -> Node:
    own = t.list_of(value.type)
    first = parts.let(g, into, parts.numbered_list(g, scope, value.type, g.choice((1, 3, 9, 33))))
    place = values.unknown(scope, g.randrange(40))
    if g.chance(0.3):
        stored: Node = ListOf(own, g.sample([value.use(), first.use()], 2))
    else:
        stored = call(library.PUT, own, first.use(), place, value.use())
    second = parts.let(g, into, stored)
    third = parts.let(g, into, updates.updated(g, scope.plus(value), second.use))
    for version in g.sample([first, second, third], g.randint(1, 2)):
        into.append(parts.shown(call(library.TAKE, own, version.use(), integer(3))))
    return call(library.PICK, value.type, third.use(), place, value.use())


def _through_a_map(g: Generator, scope: Scope, into: list[Node], value: Variable) -> Node:
    is_key = g.has(value.type, t.KEY_TRAITS) and g.chance(0.5)
    key = value.use() if is_key else values.unknown(scope, g.randrange(12))
    own = Type("Map", (key.type, value.type))
    entries = parts.numbered_list(g, scope, values.item_type(own), g.choice((0, 2, 10)))
    first = parts.let(g, into, values.table_from(own, entries))
    second = parts.let(g, into, call(library.MAP_INSERT, own, first.use(), key, value.use()))
    third = parts.let(g, into, updates.updated(g, scope.plus(value), second.use))
    found = t.OPTION.of(value.type)
    kept = g.choice((first, second, third))
    into.append(
        parts.shown(parts.length(kept.use()), call(library.MAP_GET, found, kept.use(), key))
    )
    return call(
        library.UNWRAP_OR,
        value.type,
        call(library.MAP_GET, found, third.use(), key),
        _fresh(g, scope, value.type),
    )


def _through_a_closure(g: Generator, scope: Scope, into: list[Node], value: Variable) -> Node:
    """No pass knows which of two closures is called."""
    own = t.function([value.type], value.type)
    argument = Variable(g.name("a"), value.type)
    changed = updates.updated(g, scope.in_closure(t.PURE).plus(value, argument), argument.use)
    closures: list[Node] = [
        Lambda(own, [g.name("a")], value.use()),
        Lambda(own, [argument.name], changed),
    ]
    listed = parts.let(g, into, ListOf(t.list_of(own), closures))
    chosen = call(library.INDEX, own, listed.use(), values.unknown(scope, g.randrange(2)))
    return Apply(value.type, chosen, [_fresh(g, scope, value.type)])


def _through_a_loop(g: Generator, scope: Scope, into: list[Node], value: Variable) -> Node:
    """Two variables change places, which takes parallel moves of their parts."""
    starts = (value.use(), _fresh(g, scope, value.type))
    a, b = (parts.let(g, into, each, Kind.MUTABLE) for each in starts)
    index = Variable(g.name("n"), t.INT)
    inside = parts.varying(scope, index)
    body: list[Node] = []
    old = parts.let(g, body, a.use())
    body += [updates.assigned(a, updates.updated(g, inside, b.use)), updates.assigned(b, old.use())]
    body.append(parts.when(values.every(g, index), parts.noise(g, inside, index)))
    into += [
        parts.counted(index, values.unknown(scope, g.randint(1, 6)), body),
        parts.shown(b.use()),
    ]
    return a.use()


def _through_a_barrier(
    g: Generator, scope: Scope, into: list[Node], value: Variable
) -> Node | None:
    if not g.may_catch:
        return None
    number = parts.let(g, into, values.unknown(scope, g.randrange(9)))
    inside = scope.in_closure(scope.row).plus(value)._replace(is_guarded=True)
    before = [parts.noise(g, inside, number) for _ in range(2)]
    body = parts.steps(*before)
    body.type, body.result = value.type, updates.updated(g, inside, value.use)
    thunk = Lambda(t.function([], value.type, scope.row), [], body)
    outcome = call(library.ATTEMPT, t.RESULT.of(value.type, t.STRING), thunk, row=scope.row)
    kept = Variable(g.name("b"), value.type)
    succeeded = Arm(Deconstruct(OK, {"value": Bind(kept.name)}), None, kept.use())
    return Match(value.type, outcome, [succeeded, Arm(Bind(), None, value.use())])


def _through_a_handler(g: Generator, scope: Scope, _: list[Node], value: Variable) -> Node:
    """It is an operation's argument and result, and lives across the operation."""
    name = g.name("E")
    operation = Operation(g.name("op"), {g.name("p"): value.type}, value.type, frozenset({name}))
    effect = Effect(name, g.may_suspend and g.chance(0.75), [operation])
    g.declarations.append(effect)
    g.effects.append(effect)

    def perform(inside: Scope) -> Statements:
        lines: list[Node] = []
        live = [parts.let(g, lines, updates.updated(g, inside, value.use))]
        for _ in range(g.randint(1, 2)):
            live.append(parts.let(g, lines, call(operation, value.type, g.choice(live).use())))
        return [*lines, *flow.printing(g, inside, live)], live

    return handlers.handling(g, scope.plus(value), value.type, effect, False, perform)


def _through_a_generic(g: Generator, scope: Scope, _: list[Node], value: Variable) -> Node:
    def choose(inside: Scope) -> Node:
        number, a, b = inside.variables
        return If(a.type, values.every(g, number, (2,)), a.use(), b.use())

    arguments = [values.unknown(scope, g.randrange(2)), value.use(), _fresh(g, scope, value.type)]
    return parts.helper(g, arguments, choose, hidden=value.type)


def _through_a_function(g: Generator, scope: Scope, _: list[Node], value: Variable) -> Node | None:
    g.budget = 6
    return functions.new_function(g, scope.plus(value), value.type)


def _through_a_match(g: Generator, scope: Scope, _: list[Node], value: Variable) -> Node:
    return matches.match_on(g, scope.plus(value), value.type, value.use())


def _from_a_constant(g: Generator, scope: Scope, _: list[Node], value: Variable) -> Node | None:
    if g.chance(0.5):
        return functions.constant(g, scope, value.type)
    listed = functions.constant(g, scope, t.list_of(value.type))
    place = values.unknown(scope, g.randrange(9))
    return listed and call(library.PICK, value.type, listed, place, value.use())


_PLACES: dict[Callable[[Generator, Scope, list[Node], Variable], Node | None], float] = {
    _through_a_list: 4,
    _through_a_map: 2,
    _through_a_closure: 2,
    _through_a_loop: 2,
    _through_a_barrier: 2,
    _through_a_handler: 3,
    _through_a_generic: 1,
    _through_a_function: 2,
    _through_a_match: 2,
    _from_a_constant: 2,
}


def start(g: Generator, scope: Scope) -> Statements | None:
    own = value_type(g, g.choice(_PARTS))
    # One more level or part may put it past a limit.
    own = g.weighted({own: 6, t.OPTION.of(own): 1, t.PAIR.of(own, t.INT): 1})
    g.palette += [own, own, t.list_of(own)]
    nodes: list[Node] = []
    versions = [parts.let(g, nodes, _fresh(g, scope, own))]
    for _ in range(g.randint(2, 4)):
        g.budget = 2
        made = g.weighted(_PLACES)(g, scope.at_most(1), nodes, g.recent(versions))
        if made:
            versions.append(parts.let(g, nodes, made))
    a, b = versions[-1], g.choice(versions)
    nodes.append(parts.shown(a.use(), call(library.EQUAL, t.BOOL, a.use(), b.use())))
    if g.has(own, t.KEY_TRAITS):
        nodes.append(parts.shown(call(library.HASH, t.INT, a.use())))
    if g.chance(0.3):
        more = calls.bound(g, parts.number_of(g, b.use(), 5))
        return nodes + more[0], more[1]
    return nodes, g.sample(versions, 1)
