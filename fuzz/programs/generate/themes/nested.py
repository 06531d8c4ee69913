"""Updates of a collection inside another, through helpers, while old versions may be kept.

A pass may take the inner one out between the load and the store. So things happen there that
would see the hole: reads, kept versions, jumps, and panics that a cell outlives.
"""

from collections.abc import Callable

from ...tree import dawn_types as t
from ...tree import library
from ...tree.control import Arm, Block, If, Jump, Match
from ...tree.data import Construct, Field, ListOf
from ...tree.dawn_types import DataType, Type
from ...tree.effects import Handle, HandlerArm
from ...tree.functions import Apply, Lambda
from ...tree.node import Node
from ...tree.patterns import Bind, Deconstruct
from ...tree.values import SOME
from .. import declarations, updates, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import call, integer
from . import parts

_KEYS = {t.INT: 4, t.STRING: 2, t.TAG.of(): 2, t.PAIR.of(t.INT, t.INT): 1}


def _record_of(g: Generator, held: Type) -> Type:
    data = DataType(g.name("D"), is_record=True)
    data.add(data.name, **{g.name("x"): each for each in g.sample([held, t.INT], 2)})
    declarations.declare(g, data, [held])
    return data.of()


def _outer_type(g: Generator, inner: Type) -> Type:
    return t.list_of(inner) if g.chance(0.45) else Type("Map", (g.weighted(_KEYS), inner))


def _inner_type(g: Generator) -> Type:
    row = t.list_of(g.weighted(parts.ELEMENTS))
    kind = g.weighted({"row": 6, "other": 2, "record": 1, "nested": 1.5})
    if kind == "other":
        return g.choice((t.STRING, Type("Set", (t.INT,)), t.PAIR.of(t.INT, row), t.OPTION.of(row)))
    if kind == "record":
        return _record_of(g, row)
    return _outer_type(g, row) if kind == "nested" else row


class _Writer:
    def __init__(self, g: Generator, may_fail: bool) -> None:
        self.g = g
        self.may_fail = may_fail
        self.helpfulness = g.choice((0.2, 0.8, 0.8))
        self.size = g.choice((1, 2, 3, 5, 12))

    def perhaps_in_helper(self, arguments: list[Node], body: Callable[..., Node]) -> Node:
        """The first argument is the outer collection, and none is evaluated twice."""
        g = self.g
        if not g.chance(self.helpfulness):
            return body(*arguments)
        inner = arguments[0].type.arguments[-1]
        return parts.helper(
            g,
            arguments,
            lambda scope: body(*(each.use() for each in scope.variables)),
            hidden=inner if inner != arguments[1].type and g.chance(0.4) else None,
        )

    def _load(self, outer: Node, key: Node, missing: Node) -> Node:
        g, own, is_list = self.g, missing.type, outer.type.name == "List"
        if g.chance(0.5 if is_list else 0.15 * self.may_fail):
            return call(library.INDEX if is_list else library.MAP_INDEX, own, outer, key)
        found = call(library.GET if is_list else library.MAP_GET, t.OPTION.of(own), outer, key)
        if is_list and g.chance(0.15):
            found = call(library.LAST, found.type, outer)
        if not is_list and g.chance(0.2):
            present = call(library.MAP_HAS, t.BOOL, outer, key)
            return If(own, present, call(library.MAP_INDEX, own, outer, key), missing)
        if g.chance(0.6):
            return call(library.UNWRAP_OR, own, found, missing)
        value = Variable(g.name("b"), own)
        some = Arm(Deconstruct(SOME, {"value": Bind(value.name)}), None, value.use())
        return Match(own, found, [some, Arm(Bind(), None, missing)])

    def load(self, scope: Scope, outer: Node, key: Variable) -> Node:
        missing = values.literal(self.g, scope, outer.type.arguments[-1])
        return self.perhaps_in_helper([outer, key.use(), missing], self._load)

    def _store(self, outer: Node, key: Node, value: Node) -> Node:
        callee = library.SET if outer.type.name == "List" else library.MAP_INSERT
        return call(callee, outer.type, outer, key, value)

    def store(self, outer: Node, key: Variable, value: Node) -> Node:
        return self.perhaps_in_helper([outer, key.use(), value], self._store)

    def key(self, scope: Scope, into: list[Node], outer: Type, index: Variable) -> Variable:
        g = self.g
        is_beyond = self.may_fail and g.chance(0.2)
        number = parts.modulo(parts.times(index.use(), g.choice((1, 1, 7))), self.size + is_beyond)
        place = parts.let(g, into, number)
        if outer.name == "List":
            return place
        return parts.let(g, into, values.varied(g, scope, outer.arguments[0], place))

    def changed(self, scope: Scope, old: Variable) -> Node:
        own, index = old.type, scope.round
        assert index
        if own.name == "Map" and self.g.chance(0.7):
            return self.step(scope._replace(returns=None), old.use, None)
        if own.name == "List" and self.g.chance(0.6):
            item = values.varied(self.g, scope, own.arguments[0], index)
            return call(library.PUSH, own, old.use(), item)
        return updates.updated(self.g, scope, old.use)

    def by_closure(self, scope: Scope, outer: Node, key: Variable) -> Node:
        """The load and the store are in a helper that is given the change."""
        own = outer.type.arguments[-1]
        old = Variable(self.g.name("a"), own)
        changed = self.changed(scope.in_closure(t.PURE), old)
        change = Lambda(t.function([own], own), [old.name], changed)

        def update(outer: Node, key: Node, missing: Node, change: Node) -> Node:
            changed = Apply(missing.type, change, [self._load(outer, key, missing)])
            return self._store(outer, key, changed)

        missing = values.literal(self.g, scope, own)
        return self.perhaps_in_helper([outer, key.use(), missing, change], update)

    def between(
        self, scope: Scope, outer: Callable[[], Node], key: Variable, kept: Variable | None
    ) -> Node:
        g, index = self.g, scope.round
        assert index
        lines: list[Node] = []
        seen = parts.let(g, lines, parts.number_of(g, self.load(scope, outer(), key)))
        made = [parts.steps(*lines, parts.noise(g, scope, seen)), parts.noise(g, scope, index)]
        if kept:
            made += [updates.assigned(kept, outer())] * 2
        if scope.returns == outer().type:
            made += [Jump(t.UNIT, "return", outer())] * 2
        if scope.in_loop:
            made.append(Jump(t.UNIT, "continue"))
        return parts.when(values.every(g, index, (1, 2, 3, 5)), g.choice(made))

    def step(self, scope: Scope, outer: Callable[[], Node], kept: Variable | None) -> Node:
        """The next version of the collection, or of a record that holds it."""
        g, own, index = self.g, outer().type, scope.round
        assert index
        if own.data:
            (constructor,) = own.data.constructors
            name, held = next(each for each in constructor.fields.items() if each[1] != t.INT)
            changed = self.step(scope, lambda: Field(held, outer(), name), kept)
            return Construct(own, constructor, {name: changed}, outer())
        lines: list[Node] = []
        key = self.key(scope, lines, own, index)
        if g.chance(0.2):
            return Block(own, lines, self.by_closure(scope, outer(), key))
        old = parts.let(g, lines, self.load(scope, outer(), key))
        lines += [self.between(scope, outer, key, kept)] * g.chance(0.3)
        new = parts.let(g, lines, self.changed(scope, old))
        lines += [self.between(scope, outer, key, kept)] * g.chance(0.3)
        target = self.key(scope, lines, own, index) if g.chance(0.15) else key
        stored = self.store(outer(), target, new.use())
        if g.chance(0.3):
            other = self.store(outer(), key, old.use()) if g.chance(0.5) else outer()
            stored = If(own, values.every(g, index), other, stored)
        return Block(own, lines, stored)

    def next_version(self, scope: Scope, state: Variable, kept: Variable) -> Node:
        def body(inside: Scope) -> Node:
            old, index = inside.variables
            inside = inside._replace(round=index, returns=old.type, variables=(index,))
            return self.step(inside, old.use, None)

        assert scope.round
        if self.g.chance(0.4):
            arguments: list[Node] = [state.use(), scope.round.use()]
            made = parts.helper(self.g, arguments, body, scope.row, is_guarded=scope.is_guarded)
        else:
            made = self.step(scope, state.use, kept)
        return updates.assigned(state, made)


def _starts(g: Generator, scope: Scope, size: int) -> tuple[Node, Node]:
    """The first state, and the first of the versions kept."""
    outer = _outer_type(g, _inner_type(g))
    items = parts.numbered_list(g, scope, values.item_type(outer), size)
    first = items if outer.name == "List" else values.table_from(outer, items)
    empty = ListOf(items.type, [])
    kept = empty if outer.name == "List" else values.table_from(outer, empty)
    if g.chance(0.7):
        return first, kept
    record = _record_of(g, outer)
    assert record.data
    (constructor,) = record.data.constructors
    fields = {n: first if each == outer else integer(7) for n, each in constructor.fields.items()}
    return Construct(record, constructor, fields), kept


def _in_a_loop(g: Generator, scope: Scope) -> list[Node]:
    g.budget = 0
    writer, lines = _Writer(g, scope.is_guarded), list[Node]()
    state, kept = (
        parts.let(g, lines, each, Kind.MUTABLE) for each in _starts(g, scope, writer.size)
    )
    older = parts.let(g, lines, state.use(), Kind.MUTABLE) if g.chance(0.4) else None
    index = Variable(g.name("n"), t.INT)
    inside = parts.varying(scope, index)._replace(in_loop=True)
    body = [writer.next_version(inside, state, kept) for _ in range(g.choice((1, 1, 2)))]
    if older:
        body.append(
            parts.when(values.every(g, index, (3, 7, 11)), updates.assigned(older, state.use()))
        )
    lines.append(parts.counted(index, values.unknown(scope, g.choice((4, 12, 36))), body))
    return [*lines, parts.shown(*(each.use() for each in (state, kept, older) if each))]


def _in_a_cell(g: Generator, scope: Scope) -> Node:
    writer, effect = _Writer(g, g.may_catch), parts.add_numeric_effect(g, False)
    starts = _starts(g, scope, writer.size)
    state, kept = (Variable(g.name("c"), each.type, Kind.CELL) for each in starts)
    argument, index = Variable(g.name("a"), t.INT), Variable(g.name("n"), t.INT)
    in_arm = parts.varying(scope, argument)._replace(is_guarded=g.may_catch)
    answer = Block(t.INT, [writer.next_version(in_arm, state, kept)], argument.use())
    arm = HandlerArm(effect.operations[0].name, [argument.name], None, answer)
    performed = call(effect.operations[0], t.INT, index.use())
    inside = scope._replace(row=scope.row | {effect.name})
    step = parts.attempted(inside, lambda _: performed) if g.may_catch else parts.shown(performed)
    loop = parts.counted(index, values.unknown(scope, g.choice((4, 12, 24))), [step])
    rest = parts.steps(loop, parts.shown(state.use(), kept.use()))
    return Handle(t.UNIT, effect.name, {state.name: starts[0], kept.name: starts[1]}, [arm], rest)


def start(g: Generator, scope: Scope) -> Statements | None:
    g.budget = 0
    if g.chance(0.3):
        return [_in_a_cell(g, scope)], []
    return parts.surrounded(g, scope, lambda inside: _in_a_loop(g, inside))
