"""Loops that index flat and shared lists, change them on the way, and run off either end."""

from ...tree import dawn_types as t
from ...tree import library
from ...tree.control import Block, For, Jump, While
from ...tree.data import Construct, ListOf
from ...tree.node import Node
from ...tree.patterns import Bind
from .. import updates, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import call, integer
from . import parts

_SIZES = (0, 1, 2, 5, 8, 9, 17, 33, 40, 70)
# A counter that starts at one of these overflows an index of 32 or 64 bits.
_FAR = (2**63 - 80, 2**31 - 3, 2**32, -(2**63) + 1)


class _Loop:
    def __init__(self, g: Generator, scope: Scope, first: Variable, second: Variable) -> None:
        self.g = g
        self.scope = scope
        self.lines: list[Node] = []
        self.items = parts.let(g, self.lines, first.use(), Kind.MUTABLE)
        self.other = second
        self.element = first.type.arguments[0]
        self.kept = parts.let(g, self.lines, ListOf(first.type, []), Kind.MUTABLE)
        self.total = parts.let(g, self.lines, integer(0), Kind.MUTABLE)
        # How often a bound or an index is off by a little.
        self.daring = g.choice((0, 0.1, 0.3)) if scope.is_guarded else 0

    def slip(self, number: Node) -> Node:
        if not self.g.chance(self.daring):
            return number
        return parts.plus(
            number, self.g.choice((integer(1), integer(-1), values.unknown(self.scope, 2)))
        )

    def place(self, items: Variable, counter: Variable) -> Node:
        i = counter.use()
        places = {
            i: 8.0,
            parts.minus(parts.minus(parts.length(items.use()), 1), i): 1.5,
            call(library.DIVIDE, t.INT, i, integer(2)): 0.7,
            call(library.MASK, t.INT, i, integer(self.g.choice((1, 7, 31)))): 0.7,
            integer(0): 0.3,
            parts.times(i, self.g.choice((2, 3, -1, 2**32 + 1, 2**62))): 3 * self.daring,
        }
        return self.slip(self.g.weighted(places))

    def read(self, counter: Variable) -> Node:
        items = self.other if self.g.chance(0.25) else self.items
        own, place = items.type.arguments[0], self.place(items, counter)
        if self.g.chance(0.15) or (items is self.other and not self.scope.is_guarded):
            found = call(library.GET, t.OPTION.of(own), items.use(), place)
        else:
            found = call(library.INDEX, own, items.use(), place)
        total = parts.mixed(self.total.use(), parts.number_of(self.g, found))
        return updates.assigned(self.total, total)

    def written(self, scope: Scope, counter: Variable) -> Node:
        g, items = self.g, self.items
        if g.chance(0.5):
            value = values.varied(g, scope, self.element, counter)
        else:
            value = call(library.INDEX, self.element, items.use(), self.place(items, counter))
        stored = call(library.SET, items.type, items.use(), self.place(items, counter), value)
        return updates.assigned(items, stored)

    def disturbance(self, scope: Scope, counter: Variable) -> Node:
        """Something after which a test from before the loop may no longer hold."""
        g, items = self.g, self.items
        longer = call(library.PUSH, items.type, items.use(), g.expression(scope, self.element))
        made = [
            updates.assigned(self.kept, items.use()),
            updates.assigned(self.kept, items.use()),
            updates.assigned(items, longer),
            Jump(t.UNIT, g.choice(("break", "continue"))),
            parts.noise(g, scope, counter),
        ]
        if scope.is_guarded:
            made.append(updates.assigned(items, updates.updated(g, scope, items.use)))
            made.append(
                updates.assigned(items, call(library.DROP, items.type, items.use(), integer(1)))
            )
            made.append(updates.assigned(items, self.kept.use()))
        return parts.when(values.every(g, counter, (1, 3, 7, 11)), g.choice(made))

    def body(self, counter: Variable, may_nest: bool) -> list[Node]:
        g, scope = self.g, parts.varying(self.scope, counter)
        made = [self.read(counter) for _ in range(g.choice((0, 1, 1, 2)))]
        made += [self.written(scope, counter) for _ in range(g.choice((0, 1, 1, 2)) or not made)]
        if g.chance(0.2):
            copied = call(library.INDEX, self.element, self.items.use(), counter.use())
            made.append(
                updates.assigned(
                    self.kept, call(library.PUSH, self.kept.type, self.kept.use(), copied)
                )
            )
        made += [self.disturbance(scope, counter) for _ in range(g.choice((0, 0, 1, 2)))]
        if may_nest and g.chance(0.2):
            inner = Variable(g.name("n"), t.INT)
            end = call(library.MASK, t.INT, counter.use(), integer(3))
            made.append(parts.counted(inner, self.slip(end), self.body(inner, False)))
        g.shuffle(made)
        return made

    def by_range(self) -> list[Node]:
        g = self.g
        counter = Variable(g.name("n"), t.INT)
        bounding = self.other if g.chance(self.daring) else self.items
        first = self.slip(
            g.choice((integer(0), integer(0), integer(1), values.unknown(self.scope, 0)))
        )
        end = self.slip(parts.length(bounding.use()))
        if g.chance(0.85):
            return [
                For(t.UNIT, Bind(counter.name), first, end, parts.steps(*self.body(counter, True)))
            ]
        far, body = g.choice(_FAR), list[Node]()
        near = parts.let(g, body, parts.minus(counter.use(), far))
        body += self.body(near, True)
        return [
            For(
                t.UNIT,
                Bind(counter.name),
                parts.plus(first, far),
                parts.plus(end, far),
                parts.steps(*body),
            )
        ]

    def by_steps(self) -> list[Node]:
        """Upward, with the length read in each round, or downward."""
        g = self.g
        lines: list[Node] = []
        stride = g.choice((1, 1, 2, 3, -1, -1, -2))
        size = parts.length(self.items.use())
        first = integer(0) if stride > 0 else parts.minus(size, 1)
        counter = parts.let(g, lines, self.slip(first), Kind.MUTABLE)
        if stride > 0:
            test = parts.less(counter.use(), self.slip(size))
        else:
            test = parts.less(self.slip(integer(-1)), counter.use())
        if g.chance(0.4):
            sides = (
                (counter.use(), self.slip(parts.minus(size, 1)))
                if stride > 0
                else (self.slip(integer(0)), counter.use())
            )
            test = call(library.AT_MOST, t.BOOL, *sides)
        step = updates.assigned(counter, parts.plus(counter.use(), stride))
        body = self.body(counter, True)
        body.insert(0 if g.chance(self.daring) else len(body), step)
        return [*lines, While(t.UNIT, g.name("w"), 80, test, parts.steps(*body))]

    def by_stride(self) -> list[Node]:
        """The index is the counter times an invariant, plus another."""
        g, lines = self.g, list[Node]()
        stride, last = (
            g.choice((1, 2, 3, -1, -2, 0)),
            parts.minus(parts.length(self.items.use()), 1),
        )
        factor = parts.let(
            g, lines, g.choice((integer(stride), values.unknown(self.scope, stride)))
        )
        offset = parts.let(
            g, lines, self.slip(last if stride < 0 else values.unknown(self.scope, 0))
        )
        rounds = call(
            library.DIVIDE, t.INT, parts.plus(last, abs(stride) or 1), integer(abs(stride) or 1)
        )
        counter, body = Variable(g.name("n"), t.INT), list[Node]()
        product = call(library.MULTIPLY, t.INT, counter.use(), factor.use())
        place = parts.let(g, body, parts.plus(product, offset.use()))
        return [*lines, parts.counted(counter, self.slip(rounds), body + self.body(place, False))]

    def whole(self) -> Node:
        self.lines += self.g.weighted({self.by_range: 3, self.by_steps: 2, self.by_stride: 1.5})()
        results = [self.total, self.items, self.kept]
        constructor = t.TRIPLE.constructors[0]
        own = t.TRIPLE.of(*(each.type for each in results))
        fields: dict[str, Node] = {n: each.use() for n, each in zip(constructor.fields, results)}
        return Block(own, self.lines, Construct(own, constructor, fields))


def _indexed(g: Generator, scope: Scope) -> Node:
    lines: list[Node] = []
    size = g.choice(_SIZES)
    first = parts.any_list(g, scope, lines, g.weighted(parts.ELEMENTS), size)
    second = first
    if g.chance(0.7):
        second = parts.any_list(
            g, scope, lines, g.weighted(parts.ELEMENTS), size + g.randint(-1, 2)
        )

    def in_function(inside: Scope) -> Node:
        return _Loop(g, inside, *inside.variables).whole()

    if g.chance(0.5):
        made = _Loop(g, scope, first, second).whole()
    else:
        arguments: list[Node] = [first.use(), second.use()]
        made = parts.helper(g, arguments, in_function, scope.row, is_guarded=scope.is_guarded)
    lines.append(parts.shown(made))
    return parts.steps(*lines, *[parts.shown(first.use())] * g.chance(0.3))


def _in_rows(g: Generator, scope: Scope) -> Node:
    """Writes one row from another, which may be the same row, or the same object."""
    lines: list[Node] = []
    width, element = g.choice((1, 3, 9)), g.choice((t.INT, t.INT, t.FLOAT, t.STRING))
    rows = [parts.any_list(g, scope, lines, element, width) for _ in range(3)]
    own = rows[0].type
    grid = parts.let(
        g, lines, ListOf(t.list_of(own), [g.choice(rows).use() for _ in range(3)]), Kind.MUTABLE
    )
    kept = parts.let(g, lines, ListOf(grid.type, []), Kind.MUTABLE)
    i, j = (Variable(g.name("n"), t.INT) for _ in range(2))
    outer: list[Node] = []
    written = parts.let(g, outer, parts.modulo(i.use(), 3))
    other = parts.modulo(
        parts.times(parts.plus(i.use(), g.randrange(3)), g.randint(1, 2)),
        3 + (scope.is_guarded and g.chance(0.2)),
    )
    read = parts.let(g, outer, other)

    def row(at: Variable) -> Node:
        return call(library.INDEX, own, grid.use(), at.use())

    source = g.choice((j.use(), call(library.DIVIDE, t.INT, j.use(), integer(2)), integer(0)))
    found = parts.number_of(
        g, call(library.INDEX, element, row(g.choice((read, read, written))), source)
    )
    inner: list[Node] = []
    number = parts.let(
        g, inner, parts.modulo(parts.mixed(found, parts.plus(i.use(), j.use())), 1000)
    )
    value = values.varied(g, parts.varying(scope, number), element, number)
    changed = call(library.SET, own, row(written), j.use(), value)
    inner.append(
        updates.assigned(grid, call(library.SET, grid.type, grid.use(), written.use(), changed))
    )
    keep = g.choice((grid.use(), ListOf(grid.type, [row(written)])))
    if g.chance(0.4):
        g.choice((inner, outer, outer)).append(
            parts.when(values.every(g, i), updates.assigned(kept, keep))
        )
    outer.append(
        parts.counted(
            j, g.choice((parts.length(row(written)), values.unknown(scope, width - 2))), inner
        )
    )
    lines.append(parts.counted(i, values.unknown(scope, g.randint(2, 8)), outer))
    return parts.steps(*lines, parts.shown(grid.use(), kept.use()))


def start(g: Generator, scope: Scope) -> Statements | None:
    def body(inside: Scope) -> list[Node]:
        g.budget = 0
        return [(_in_rows if g.chance(0.2) else _indexed)(g, inside)]

    made = [parts.surrounded(g, scope, body) for _ in range(2)]
    return made[0][0] + made[1][0], made[0][1] + made[1][1]
