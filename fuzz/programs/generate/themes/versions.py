"""Prepends, concatenations and slices among long lists that share their parts."""

from ...tree import dawn_types as t
from ...tree import library
from ...tree.control import Arm, Match
from ...tree.data import ListOf
from ...tree.dawn_types import Type
from ...tree.node import Node
from ...tree.patterns import Bind, Elements
from .. import updates, values
from ..generator import Generator, Statements
from ..scope import Kind, Scope, Variable
from ..values import call, integer
from . import parts

# Around the sizes at which a tree gains a level.
_SIZES = (0, 1, 31, 32, 33, 64, 65, 100, 500, 1023, 1024, 1025, 1057, 1500)
_LONGEST = 1900
# These have a hash, which is how a whole list is checked.
_ELEMENTS = {
    t.INT: 5,
    t.STRING: 2,
    t.PAIR.of(t.INT, t.STRING): 2,
    t.OPTION.of(t.INT): 1,
    t.BOOL: 0.5,
}


def _first(g: Generator, scope: Scope, into: list[Node], element: Type) -> Node:
    size, own = g.choice(_SIZES), t.list_of(element)
    if element == t.INT or size <= 65:
        return parts.numbered_list(g, scope, element, size, g.randrange(9) * 2000)
    # The oracle copies more cheaply than it calls.
    made = parts.let(g, into, parts.numbered_list(g, scope, element, 37))
    for _ in range((size // 37).bit_length()):
        made = parts.let(g, into, call(library.CONCATENATE, own, made.use(), made.use()))
    return call(library.TAKE, own, made.use(), integer(size))


def _place(g: Generator, items: Variable, index: Variable) -> Node:
    """Near one end, or anywhere."""
    size, near = parts.length(items.use()), integer(g.choice((1, 1, 2, 31, 32, 33)))
    anywhere = call(library.REMAINDER, t.INT, parts.times(index.use(), 397), parts.plus(size, 1))
    return g.choice((near, parts.minus(size, near), anywhere))


def _next(g: Generator, scope: Scope, a: Variable, b: Variable, index: Variable) -> Node:
    own = a.type
    item, place = values.varied(g, scope, own.arguments[0], index), _place(g, a, index)
    front, back = call(library.TAKE, own, a.use(), place), call(library.DROP, own, a.use(), place)
    rest = Variable(g.name("b"), own)
    ends = Elements([Bind()], rest.name, []) if g.chance(0.7) else Elements([], rest.name, [Bind()])
    joined = call(library.CONCATENATE, own, a.use(), b.use())
    return g.weighted(
        {
            ListOf(own, [item, a.use()]): 2,
            call(library.CONCATENATE, own, ListOf(own, [item]), a.use()): 2,
            call(library.PUSH, own, a.use(), item): 2,
            call(library.PUT, own, a.use(), place, item): 2,
            call(library.TAKE, own, joined, integer(_LONGEST)): 2,
            call(library.DROP, own, joined, parts.length(g.choice((a, b)).use())): 1,
            call(library.CONCATENATE, own, back, front): 2,
            ListOf(own, [front, item, back]): 1,
            call(library.SLICE["List"], own, a.use(), integer(g.choice((1, 33))), place): 1,
            front: 1,
            back: 1,
            Match(own, a.use(), [Arm(ends, None, rest.use()), Arm(Bind(), None, b.use())]): 1,
            a.use(): 1,
        }
    )


def start(g: Generator, scope: Scope) -> Statements | None:
    g.budget = 0
    element = g.weighted(_ELEMENTS)
    nodes: list[Node] = []
    pool = [parts.let(g, nodes, _first(g, scope, nodes, element), Kind.MUTABLE) for _ in range(3)]
    index = Variable(g.name("n"), t.INT)
    inside = parts.varying(scope, index)
    body = []
    for _ in range(g.randint(3, 6)):
        target = g.choice(pool)
        source = target if g.chance(0.5) else g.choice(pool)
        step = updates.assigned(target, _next(g, inside, source, g.choice(pool), index))
        body.append(step if g.chance(0.4) else parts.when(values.every(g, index), step))
    probed = g.choice(pool)
    found = call(library.GET, t.OPTION.of(element), probed.use(), _place(g, probed, index))
    body.append(parts.shown(parts.length(probed.use()), found))
    nodes.append(parts.counted(index, values.unknown(scope, g.choice((6, 12, 40))), body))
    for each in pool:
        nodes.append(parts.shown(parts.length(each.use()), call(library.HASH, t.INT, each.use())))
    return nodes, []
