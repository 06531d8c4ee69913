"""Shrinks a failure: first to few programs, and then each program's tree."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from .batch import Case
from .tree import dawn_types as t
from .tree.control import Arm, Block, Jump, Match, Statement
from .tree.data import Construct, Empty, Interpolation, ListOf, Literal, OnlyIf
from .tree.effects import HandlerArm
from .tree.functions import Function, Lambda, LocalFunction
from .tree.machine import Break, Continue, Return
from .tree.node import Node
from .tree.program import Constant, Program
from .tree.traits import Trait
from .tree.values import I32, U8, Char, Members, Unsuitable

Fails = Callable[[Sequence[Case]], bool]
Setter = Callable[[object], None]
# How to set a place, what it holds, and something simpler to try there.
Edit = tuple[Setter, object, object]

_SIMPLEST = {
    t.INT: 0,
    t.FLOAT: 0.0,
    t.BOOL: False,
    t.UNIT: None,
    t.STRING: "",
    t.CHAR: Char("a"),
    t.BYTES: b"",
    t.U8: U8(0),
    t.I32: I32(0),
}


def fewest(cases: Sequence[Case], fails: Fails) -> Sequence[Case]:
    """Removes ever shorter runs of programs, as long as the others still fail."""
    step = len(cases) // 2
    start = 0
    while step > 0 and len(cases) > 1:
        others = [*cases[:start], *cases[start + step :]]
        if others and fails(others):
            cases = others
        else:
            start += step
        if start >= len(cases) or step >= len(cases):
            start, step = 0, step // 2
    return cases


def _places(holder: object) -> Iterator[tuple[Setter, Node]]:
    for name, value in vars(holder).items():
        if isinstance(value, Node):
            yield partial(setattr, holder, name), value
        elif isinstance(value, list | dict):
            for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
                if isinstance(item, Node):
                    yield partial(value.__setitem__, key), item
                elif isinstance(item, Arm | HandlerArm):
                    yield from _places(item)


def _descendants(node: Node) -> Iterator[Node]:
    for _, child in _places(node):
        yield child
        yield from _descendants(child)


def _simplest(wanted: t.Type) -> Node | None:
    if wanted in _SIMPLEST:
        return Literal(wanted, _SIMPLEST[wanted])
    if wanted.name == "List":
        return ListOf(wanted, [])
    if wanted.name in ("Map", "Set"):
        return Empty(wanted, {} if wanted.name == "Map" else Members())
    if wanted.name == "fn":
        names = [f"unused{i}" for i in range(len(wanted.arguments) - 1)]
        body = _simplest(wanted.arguments[-1])
        return Lambda(wanted, names, body) if body else None
    if wanted.data is None:
        return None
    constructor = min(
        wanted.data.constructors, key=lambda c: (wanted in wanted.fields(c), len(c.fields))
    )
    fields = {
        n: made
        for n, f in zip(constructor.fields, wanted.fields(constructor))
        if (made := _simplest(f))
    }
    return (
        Construct(wanted, constructor, fields) if len(fields) == len(constructor.fields) else None
    )


def _replacements(node: Node) -> Iterator[Node]:
    if isinstance(node, Statement):
        return
    if simplest := _simplest(node.type):
        yield simplest
    if isinstance(node, Literal) and node.type == t.INT:
        yield Literal(t.INT, node.value // 2)
    for part in _descendants(node):
        if part.type == node.type and not isinstance(part, Statement | Jump | OnlyIf):
            yield part


_REMOVABLE = {Block: "statements", Match: "arms", ListOf: "items", Interpolation: "parts"}


def _edits(holder: object) -> Iterator[Edit]:
    """Larger cuts come first. What follows an edit sees whether it was kept."""
    for index in range(len(list(_places(holder)))):
        put, node = list(_places(holder))[index]
        if not isinstance(holder, LocalFunction):
            for simpler in _replacements(node):
                yield put, node, simpler
                if list(_places(holder))[index][1] is not node:
                    node = simpler
                    break
        if name := _REMOVABLE.get(type(node)):
            for at in reversed(range(len(getattr(node, name)))):
                items = getattr(node, name)
                yield partial(setattr, node, name), items, items[:at] + items[at + 1 :]
        yield from _edits(node)


def _roots(program: Program) -> Iterator[object]:
    yield program
    for declaration in reversed(program.declarations):
        if isinstance(declaration, Function | Constant):
            yield declaration
        elif isinstance(declaration, Trait):
            yield from (body for method in declaration.methods for body in method.bodies.values())


def _cost(source: str) -> tuple[int, str]:
    return len(source), source


def reduce(program: Program, fails: Callable[[Case], bool]) -> Case:
    """Changes the program in place. An edit may break its scopes, and is then undone."""
    best = Case(program.seed, program.source(), program.answer())
    tried = set()
    while True:
        before = best
        for root in _roots(program):
            for put, old, new in _edits(root):
                put(new)
                source, candidate = program.source(), None
                if _cost(source) < _cost(best.source) and source not in tried:
                    tried.add(source)
                    with suppress(Unsuitable, LookupError, Break, Continue, Return):
                        candidate = Case(program.seed, source, program.answer())
                if candidate and fails(candidate):
                    best = candidate
                else:
                    put(old)
        if best is before:
            return best
