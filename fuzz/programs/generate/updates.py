"""Updates, and long histories of collections whose old versions are read again."""

from collections.abc import Callable

from ..tree import dawn_types as t
from ..tree import library
from ..tree.control import Arm, Assign, Block, For, If, Let, Match, Print
from ..tree.data import Construct, Field, Interpolation, ListOf, Literal
from ..tree.dawn_types import Type
from ..tree.functions import Lambda
from ..tree.node import Node
from ..tree.patterns import Bind, Deconstruct
from . import calls, flow, values
from .generator import Generator, Statements
from .scope import Kind, Scope, Variable
from .values import call, integer

COLLECTIONS = ("List", "Map", "Set", "String", "Bytes")
_UPDATERS = [each for each in library.LIBRARY if each.type.arguments[0] == each.result]
# Around the sizes at which collections change their representation.
_SIZES = {0: 2, 5: 2, 8: 3, 9: 2, 17: 2, 31: 3, 32: 4, 33: 4, 40: 3, 65: 3, 130: 1, 1023: 0.3}
_ROUNDS = {6: 2, 12: 4, 36: 6, 70: 3, 150: 0.5}


def holds_collection(subject: Type) -> bool:
    if subject.data is None:
        return subject.name in COLLECTIONS
    fields = [f for each in subject.data.constructors for f in subject.fields(each) if f != subject]
    return any(map(holds_collection, fields))


def _updated_data(g: Generator, scope: Scope, old: Callable[[], Node], wanted: Type) -> Node:
    assert wanted.data
    arms = []
    for constructor in wanted.data.constructors:
        own = dict(zip(constructor.fields, wanted.fields(constructor)))
        chosen = g.choice([n for n in own if holds_collection(own[n])] or list(own) or [""])
        if wanted.data.is_record:
            part = updated(g, scope, lambda: Field(own[chosen], old(), chosen))  # noqa: B023
            return Construct(wanted, constructor, {chosen: part}, old())
        bound = {name: Variable(g.name("b"), own[name]) for name in own}
        inside = scope.plus(*bound.values())
        fields: dict[str, Node] = {name: each.use() for name, each in bound.items()}
        if chosen and own[chosen] != wanted:
            fields[chosen] = updated(g, inside, bound[chosen].use)
        pattern = Deconstruct(constructor, {name: Bind(each.name) for name, each in bound.items()})
        body = Construct(wanted, constructor, fields) if own else g.expression(scope, wanted)
        arms.append(Arm(pattern, None, body))
    return Match(wanted, old(), arms)


def _shortened(g: Generator, old: Callable[[], Node], wanted: Type) -> Node:
    """Takes a little from the ends, as a stack or a queue does."""
    size = call(library.LENGTH[wanted.name], t.INT, old())
    end = call(library.SUBTRACT, t.INT, size, integer(g.choice((0, 1, 1, 3))))
    return call(library.SLICE[wanted.name], wanted, old(), integer(g.choice((0, 0, 1, 2))), end)


def _prepended(g: Generator, scope: Scope, old: Callable[[], Node], wanted: Type) -> Node:
    first = g.expression(scope, wanted.arguments[0])
    if g.chance(0.5):
        return ListOf(wanted, [first, old()])
    return call(library.CONCATENATE, wanted, ListOf(wanted, [first]), old())


def _without_a_key(g: Generator, scope: Scope, old: Callable[[], Node], wanted: Type) -> Node:
    """One that is there, which a random key seldom is."""
    key = wanted.arguments[0]
    keys = call(library.KEYS[wanted.name], t.list_of(key), old())
    chosen = call(library.PICK, key, keys, g.expression(scope, t.INT), g.expression(scope, key))
    return call(library.REMOVE[wanted.name], wanted, old(), chosen)


def _updated_element(g: Generator, scope: Scope, old: Callable[[], Node], wanted: Type) -> Node:
    element = Variable(g.name("a"), wanted.arguments[-1])
    if wanted.name == "List":
        body = updated(g, scope.in_closure(t.PURE).plus(element), element.use)
        change = Lambda(t.function([element.type], element.type), [element.name], body)
        return call(library.CHANGE, wanted, old(), g.expression(scope, t.INT), change)
    key = Variable(g.name("v"), wanted.arguments[0])
    found = call(library.MAP_GET, t.OPTION.of(element.type), old(), key.use())
    present = call(library.UNWRAP_OR, element.type, found, g.expression(scope, element.type))
    lets: list[Node] = [
        Let(t.UNIT, Bind(key.name), g.expression(scope, key.type)),
        Let(t.UNIT, Bind(element.name), present),
    ]
    changed = updated(g, scope, element.use)
    return Block(wanted, lets, call(library.MAP_INSERT, wanted, old(), key.use(), changed))


def updated(g: Generator, scope: Scope, old: Callable[[], Node]) -> Node:
    """A value made from an old one. Where nothing shares that, it may be changed in place."""
    wanted = old().type
    if wanted.data:
        return _updated_data(g, scope, old, wanted)
    if wanted.name in ("List", "Map") and g.chance(
        0.1 + 0.4 * holds_collection(wanted.arguments[-1])
    ):
        return _updated_element(g, scope, old, wanted)
    if wanted.name in library.SLICE and g.chance(0.2):
        return _shortened(g, old, wanted)
    if wanted.name == "List" and g.chance(0.12):
        return _prepended(g, scope, old, wanted)
    if wanted.name in library.REMOVE and g.chance(0.15):
        return _without_a_key(g, scope, old, wanted)
    candidates = {each: each.weight for each in _UPDATERS if each.result.name == wanted.name}
    if candidates and wanted.bounds is None:
        callee = g.weighted(candidates)
        binding = calls.fit(g, callee.result, wanted, {})
        if binding is not None and calls.is_allowed(g, scope, callee):
            return calls.call_of(g, scope, callee, binding, old())
    return g.expression(scope, wanted)


def update(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    candidates = [each for each in scope.values() if each.type == wanted]
    return updated(g, scope, g.recent(candidates).use) if candidates else None


def assigned(target: Variable, value: Node) -> Node:
    return Assign(t.UNIT, target.name, target.kind is Kind.CELL, value)


def assignment(g: Generator, scope: Scope) -> Node:
    target = g.recent(scope.assignable())
    if g.chance(0.7):
        return assigned(target, updated(g, scope.deeper(), target.use))
    return assigned(target, g.expression(scope, target.type))


def assignment_statement(g: Generator, scope: Scope) -> Statements | None:
    return ([assignment(g, scope)], []) if scope.assignable() else None


def large(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if not holds_collection(wanted):
        return None
    size = g.weighted(_SIZES)
    if wanted.data:
        constructor = g.choice(
            [c for c in wanted.data.constructors if wanted not in wanted.fields(c)]
        )
        fields = {
            name: large(g, scope, own) or g.expression(scope.at_most(0), own)
            for name, own in zip(constructor.fields, wanted.fields(constructor))
        }
        return Construct(wanted, constructor, fields)
    if wanted in (t.STRING, t.BYTES):
        piece = Literal(t.STRING, g.choice(("abcdefgh", "aé🚀b", "banana ")))
        text = call(library.REPEAT, t.STRING, piece, values.unknown(scope, size % 200))
        return text if wanted == t.STRING else call(library.UTF8, wanted, text)
    index, item = Variable(g.name("n"), t.INT), values.item_type(wanted)
    items = call(library.RANGE, t.list_of(t.INT), integer(0), values.unknown(scope, size))
    if item != t.INT or g.chance(0.3):
        body = values.varied(g, scope.in_closure(t.PURE).plus(index), item, index)
        maker = Lambda(t.function([t.INT], item), [index.name], body)
        items = call(library.MAP, t.list_of(item), items, maker)
    return items if wanted.name == "List" else values.table_from(wanted, items)


def _probe(g: Generator, scope: Scope, target: Variable) -> Node:
    """Reads one part, by another path than showing the whole takes."""
    kind, parts = target.type.name, target.type.arguments
    if kind == "List":
        index = g.expression(scope, t.INT)
        return call(library.PICK, parts[0], target.use(), index, g.expression(scope, parts[0]))
    if kind in ("Map", "Set"):
        callee, result = (
            (library.MAP_GET, t.OPTION.of(parts[1])) if kind == "Map" else (library.SET_HAS, t.BOOL)
        )
        return call(callee, result, target.use(), g.expression(scope, parts[0]))
    if g.has(target.type, t.KEY_TRAITS):
        return call(library.HASH, t.INT, target.use())
    return g.expression(scope, t.INT)


def history(g: Generator, scope: Scope) -> Statements | None:
    """Many updates in a loop, which keeps some versions and goes back to some."""
    candidates = [c for c in g.palette if holds_collection(c) and g.has(c, values.SHOWABLE)]
    if not candidates or scope.round or scope.in_loop or "io" not in scope.row:
        return None
    subject = g.choice(candidates)
    new = Variable(g.name("m"), subject, Kind.MUTABLE)
    old = Variable(g.name("m"), subject if g.chance(0.6) else t.list_of(subject), Kind.MUTABLE)
    start = large(g, scope, subject)
    assert start
    kept = new.use() if old.type == subject else ListOf(old.type, [new.use()] * g.randint(0, 1))
    index = Variable(g.name("n"), t.INT)
    # Only the loop's own steps go back, or sizes would double.
    inside = scope.plus(index)._replace(depth=g.chance(0.3), round=index, in_loop=True)

    def sometimes(step: Node, *periods: int) -> Node:
        taken = Block(t.UNIT, [step], Literal(t.UNIT, None))
        return If(t.UNIT, values.every(g, index, periods), taken, Literal(t.UNIT, None))

    steps = [assigned(new, updated(g, inside, new.use))]
    steps += [
        sometimes(assigned(new, updated(g, inside, new.use)), 2, 3, 5, 11)
        for _ in range(g.randint(0, 2))
    ]
    if old.type == subject:
        keep, recalled = assigned(old, new.use()), old.use()
        steps += [sometimes(assigned(old, updated(g, inside, old.use)), 2, 3, 7)] * g.chance(0.5)
        steps.append(sometimes(keep, 1, 3, 7, 19, 41))
        back: Node = recalled
    else:
        keep = assigned(old, call(library.PUSH, old.type, old.use(), new.use()))
        steps.append(sometimes(keep, 7, 13, 29))
        back = call(library.PICK, subject, old.use(), index.use(), new.use())
    steps += [sometimes(assigned(new, back), 5, 11, 23)] * g.chance(0.5)
    if g.chance(0.6):
        probe = _probe(g, inside, old if old.type == subject and g.chance(0.5) else new)
        steps.append(Print(t.UNIT, Interpolation(t.STRING, "", [probe])))
    g.shuffle(steps)
    body = Block(t.UNIT, steps, Literal(t.UNIT, None))
    g.budget -= len(steps)
    return [
        Let(t.UNIT, Bind(new.name), start, "var"),
        Let(t.UNIT, Bind(old.name), kept, "var"),
        For(t.UNIT, Bind(index.name), integer(0), integer(g.weighted(_ROUNDS)), body),
        *flow.printing(g, scope, [new, old]),
    ], [new]
