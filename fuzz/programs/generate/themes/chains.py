"""Chains of list functions, which may be fused only where nothing inside shows their order."""

from collections.abc import Callable

from ...tree import dawn_types as t
from ...tree import library
from ...tree.control import Block, For, Jump
from ...tree.data import Literal
from ...tree.dawn_types import Type
from ...tree.functions import Call, Callee, Lambda
from ...tree.node import Node
from ...tree.patterns import Bind
from .. import updates, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import call, integer
from . import parts

_SIZES = (0, 1, 2, 5, 8, 9, 17, 33, 40)


class _Chain:
    def __init__(self, g: Generator) -> None:
        self.g = g
        # Most rewrites need all callbacks but one to be quiet.
        self.loudness = g.choice((0, 0, 0.15, 0.3, 0.6))
        self.risk = g.choice((0, 0.4, 0.9))

    def with_callback(
        self, callee: Callee, result: Type, items: Node, f: Lambda, *between: Node
    ) -> Node:
        arguments = dict(zip(callee.parameters, (items, *between, f)))
        return Call(result, callee, arguments, f.type.row, self.g.choice(("plain", "pipe")))

    def making(self, scope: Scope, items: Node, wanted: Type) -> Lambda:
        def result(inside: Scope, number: Variable) -> Node:
            if wanted == t.INT:
                return parts.plus(
                    values.varied(self.g, inside, wanted, number), self.g.randrange(9)
                )
            return values.varied(self.g, inside, wanted, number)

        return parts.callback(
            self.g, scope, items.type.arguments[0], result, self.loudness, self.risk
        )

    def mapped(self, scope: Scope, items: Node) -> Node:
        """To the same type, the list's array may be reused."""
        own = items.type.arguments[0]
        wanted = own if self.g.chance(0.3) else self.g.weighted(parts.ELEMENTS)
        f = self.making(scope, items, wanted)
        return self.with_callback(library.MAP, t.list_of(wanted), items, f)

    def filtered(self, scope: Scope, items: Node) -> Node:
        def passes(_: Scope, number: Variable) -> Node:
            return parts.less(
                parts.modulo(number.use(), self.g.choice((2, 3, 5))), integer(self.g.randint(1, 3))
            )

        f = parts.callback(self.g, scope, items.type.arguments[0], passes, self.loudness, self.risk)
        return self.with_callback(library.FILTER, items.type, items, f)

    def flattened(self, scope: Scope, items: Node) -> Node:
        own = t.list_of(self.g.weighted(parts.ELEMENTS))
        return self.with_callback(library.FLAT_MAP, own, items, self.making(scope, items, own))

    def zipped(self, scope: Scope, items: Node) -> Node:
        """The lengths often differ, and the longer side's callbacks must still run."""
        sides = [items, self.stages(scope, self.source(scope), self.g.choice((0, 0, 1, 2)))]
        self.g.shuffle(sides)
        own = t.list_of(t.PAIR.of(*(each.type.arguments[0] for each in sides)))
        return call(library.ZIP, own, *sides)

    def enumerated(self, _: Scope, items: Node) -> Node:
        return call(library.ENUMERATE, t.list_of(t.PAIR.of(t.INT, *items.type.arguments)), items)

    def rearranged(self, scope: Scope, items: Node) -> Node:
        if self.g.chance(0.6):
            return call(library.REVERSE, items.type, items)
        count = values.unknown(scope, self.g.choice((-1, 1, 2, 7)))
        return call(self.g.choice((library.TAKE, library.DROP)), items.type, items, count)

    def in_helper(self, scope: Scope, items: Node) -> Node:
        def body(inside: Scope) -> Node:
            return self.stages(inside, inside.variables[0].use(), self.g.randint(1, 2))

        row = scope.row if self.loudness else t.PURE
        return parts.helper(self.g, [items], body, row, is_guarded=scope.is_guarded)

    def named(self, scope: Scope, items: Node) -> Node:
        """Something may happen before the next stage, and the list may be read again after it."""
        g = self.g
        lines: list[Node] = []
        kept = parts.let(g, lines, items)
        if g.chance(0.4):
            lines.append(parts.noise(g, scope, parts.let(g, lines, values.unknown(scope, 3))))
        result = parts.let(g, lines, self.stages(scope.plus(kept), kept.use(), 1))
        if g.chance(0.4) and "io" in scope.row:
            lines.append(parts.shown(g.choice((kept.use(), parts.length(kept.use())))))
        return Block(result.type, lines, result.use())

    def source(self, scope: Scope) -> Node:
        at_hand = [each for each in scope.values() if each.type.name == "List"]
        if at_hand and self.g.chance(0.65):
            return self.g.choice(at_hand).use()
        if self.g.chance(0.25):
            return parts.characters(self.g, scope)
        first = self.g.choice((0, 0, 0, 3, -4, 2**63 - 50))
        return parts.numbered_list(self.g, scope, t.INT, self.g.choice((*_SIZES, -2)), first)

    def stages(self, scope: Scope, items: Node, count: int) -> Node:
        ways: dict[Callable[[Scope, Node], Node], float] = {
            self.mapped: 6,
            self.filtered: 4,
            self.zipped: 2,
            self.enumerated: 2,
            self.flattened: 0.4,
            self.rearranged: 1.5,
            self.in_helper: 1,
            self.named: 1,
        }
        for _ in range(count):
            items = self.g.weighted(ways)(scope, items)
        return items

    def folded(self, scope: Scope, items: Node) -> Node:
        """Each way of folding shows the order of the elements."""
        g = self.g
        own = g.choice((t.INT, t.FLOAT, t.FLOAT, t.list_of(t.INT), t.PAIR.of(t.INT, t.STRING)))
        so_far = Variable(g.name("a"), own)

        def result(inside: Scope, number: Variable) -> Node:
            if own == t.INT:
                return parts.mixed(so_far.use(), number.use())
            if own == t.FLOAT:
                term = call(library.TO_FLOAT, own, number.use())
                tenth = call(library.MULTIPLY_FLOATS, own, term, Literal(own, 0.1))
                return call(library.ADD_FLOATS, own, so_far.use(), tenth)
            if own.name == "List":
                return call(library.PUSH, own, so_far.use(), number.use())
            return updates.updated(g, inside, so_far.use)

        f = parts.callback(g, scope, items.type.arguments[0], result, self.loudness, self.risk)
        f.names.insert(0, so_far.name)
        f.type = t.function([own, *items.type.arguments], own, f.type.row)
        first = parts.let(g, lines := list[Node](), values.literal(g, scope.at_most(0), own))
        return Block(own, lines, self.with_callback(library.FOLD, own, items, f, first.use()))

    def searched(self, scope: Scope, items: Node) -> Node:
        """It stops early, but the stages before it do not."""
        results = {
            library.ANY: t.BOOL,
            library.ALL: t.BOOL,
            library.FIND: t.OPTION.of(*items.type.arguments),
            library.PARTITION: t.PAIR.of(items.type, items.type),
        }
        callee = self.g.choice(list(results))
        return self.with_callback(callee, results[callee], items, self.making(scope, items, t.BOOL))

    def walked(self, scope: Scope, items: Node) -> Node:
        g = self.g
        lines: list[Node] = []
        body: list[Node] = []
        total = parts.let(g, lines, integer(0), Kind.MUTABLE)
        item = Variable(g.name("b"), items.type.arguments[0])
        number = parts.let(g, body, parts.number_of(g, item.use()))
        if g.chance(self.loudness):
            body.append(parts.noise(g, scope, number))
        if scope.is_guarded and g.chance(self.risk):
            body.append(parts.failure(g, number))
        if g.chance(0.4):
            leave = Jump(t.UNIT, g.choice(("break", "continue")))
            body.append(parts.when(values.every(g, number, (3, 7)), leave))
        body.append(updates.assigned(total, parts.mixed(total.use(), number.use())))
        lines.append(For(t.UNIT, Bind(item.name), items, None, parts.steps(*body)))
        return Block(t.INT, lines, total.use())

    def walked_in_helper(self, scope: Scope, items: Node) -> Node:
        def body(inside: Scope) -> Node:
            return self.g.choice((self.folded, self.walked))(inside, inside.variables[0].use())

        return parts.helper(self.g, [items], body, scope.row, is_guarded=scope.is_guarded)

    def whole(self, scope: Scope) -> Node:
        items = self.stages(scope, self.source(scope), self.g.randint(1, 4))
        ends: dict[Callable[[Scope, Node], Node], float] = {
            self.folded: 5,
            self.searched: 1.5,
            self.walked: 2,
            self.walked_in_helper: 2,
            lambda _, items: items: 3,
            lambda _, items: parts.length(items): 0.7,
        }
        return self.g.weighted(ends)(scope, items)


def start(g: Generator, scope: Scope) -> Statements | None:
    def body(inside: Scope) -> list[Node]:
        g.budget = 0
        lines: list[Node] = []
        source = parts.any_list(g, inside, lines, g.weighted(parts.ELEMENTS), g.choice(_SIZES))
        for _ in range(g.randint(1, 2)):
            lines.append(parts.shown(_Chain(g).whole(inside.plus(source))))
        return lines + [parts.shown(source.use())] * g.chance(0.4)

    return parts.surrounded(g, scope, body)
