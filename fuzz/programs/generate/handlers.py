"""Handlers, with cells and control arms, and the operations under them."""

from collections.abc import Callable

from ..tree import dawn_types as t
from ..tree import library
from ..tree.control import Block, For, If
from ..tree.dawn_types import Row, Type
from ..tree.effects import DiscardContinuation, Effect, Handle, HandlerArm, Operation
from ..tree.functions import Lambda
from ..tree.node import Node
from ..tree.patterns import Bind
from . import calls, flow, updates, values
from .generator import Generator, Statements
from .scope import Kind, Scope, Variable


def _operations(g: Generator, row: Row) -> list[Operation]:
    return [each for effect in g.effects if effect.name in row for each in effect.operations]


def performance(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    operations = _operations(g, scope.row)
    if not operations:
        return None
    fitting = [each for each in operations if each.result == wanted]
    performed = calls.call_of(g, scope, g.choice(fitting or operations), {})
    return performed if fitting else flow.after(g, scope, wanted, calls.bound(g, performed))


def _performed(g: Generator, scope: Scope, effect: Effect) -> Node:
    """An operation, perhaps under the frames that a suspension or a panic must cross."""
    layer = g.choice(
        ("none", "none", "bracket", "barrier", "handler") if g.budget > 0 else ("none",)
    )
    if layer == "none" or (layer != "handler" and not g.may_catch):
        return calls.call_of(g, scope.at_most(1), g.choice(effect.operations), {})
    g.budget -= 2
    wanted = g.some_type(scope)
    if layer == "handler":
        return handling(g, scope.deeper(), wanted, g.choice(g.effects), False)
    held = [Variable(g.name("a"), g.some_type(scope))] * (layer == "bracket")
    inside = scope.in_closure(scope.row).plus(*held)
    inside = inside._replace(is_guarded=scope.is_guarded or layer == "barrier")

    def closure(body: Node) -> Node:
        own = t.function([each.type for each in held], body.type, scope.row)
        return Lambda(own, [each.name for each in held], body)

    first = calls.bound(g, _performed(g, inside, effect))
    body = closure(flow.after(g, inside, wanted, flow.with_jump(g, inside, first)))
    if not held:
        return values.call(library.ATTEMPT, t.RESULT.of(wanted, t.STRING), body, row=scope.row)
    said = flow.with_jump(g, inside, (flow.printing(g, inside, held), []))
    release = closure(flow.after(g, inside, t.UNIT, said))
    resource = g.expression(scope.at_most(1), held[0].type)
    return values.call(library.BRACKET, wanted, resource, release, body, row=scope.row)


def _uses(g: Generator, scope: Scope, own: Effect) -> Statements:
    """Makes sure that this handler, or one around it, has something to answer."""
    effect = g.choice([own] + [each for each in g.effects if each.name in scope.row])
    if scope.round or g.chance(0.7):
        return calls.bound(g, _performed(g, scope, effect))
    index = Variable(g.name("n"), t.INT)
    inside = scope.plus(index)._replace(depth=1, round=index, in_loop=True, recursion=None)
    body = flow.after(g, inside, t.UNIT, calls.bound(g, _performed(g, inside, effect)))
    rounds = values.integer(g.choice((3, 10, 40)))
    return [For(t.UNIT, Bind(index.name), values.integer(0), rounds, body)], []


def _control_body(g: Generator, scope: Scope, k: Variable) -> Node:
    """Resumes last, or earlier, or never. `k` is in scope, so it may also be used twice."""
    answer = k.type.arguments[-1]

    def resumed() -> Node:
        return calls.apply(g, scope, k.use())

    def discarded() -> Node:
        return flow.after(g, scope, answer, ([DiscardContinuation(t.UNIT, k.name)], []))

    def continued() -> Node:
        return flow.after(g, scope, answer, calls.bound(g, resumed()))

    def free() -> Node:
        return g.expression(scope.plus(k), answer)

    ways = {resumed: 4, continued: 3, discarded: 1.5, free: 1.5}
    if g.chance(0.5):
        return If(answer, flow.condition(g, scope), g.weighted(ways)(), resumed())
    return g.weighted(ways)()


def _arm(g: Generator, scope: Scope, operation: Operation, k: Variable | None) -> HandlerArm:
    parameters = [Variable(g.name("a"), each) for each in operation.parameters.values()]
    scope = scope.plus(*parameters)
    numbers = [each for each in parameters if each.type == t.INT]
    scope = scope._replace(round=numbers[0] if numbers else scope.round)
    steps = flow.printing(g, scope, parameters) if g.chance(0.4) else []
    kept: list[Variable] = []
    for cell in scope.assignable():
        if g.chance(0.25):
            lets, variables = calls.bound(g, cell.use())
            steps, kept = steps + lets, kept + variables
        if g.chance(0.8):
            steps.append(updates.assigned(cell, updates.updated(g, scope.at_most(1), cell.use)))
    scope = scope.plus(*kept)
    result = _control_body(g, scope, k) if k else g.expression(scope, operation.result)
    body = Block(result.type, steps, result)
    return HandlerArm(operation.name, [p.name for p in parameters], k.name if k else None, body)


def _cell_type(g: Generator, scope: Scope) -> Type:
    """Never a function, as a cell is printed."""
    return g.some_type(scope, values.SHOWABLE)


def handling(
    g: Generator,
    scope: Scope,
    wanted: Type,
    effect: Effect,
    is_body: bool,
    start: Callable[[Scope], Statements] | None = None,
) -> Node:
    """`?` may leave a handler that is a function's whole body. Its block begins with `start`."""
    outer = scope.in_closure(scope.row)
    cells = [Variable(g.name("c"), _cell_type(g, scope), Kind.CELL) for _ in range(g.randint(0, 2))]
    starts = {
        cell.name: (g.chance(0.4) and updates.large(g, outer, cell.type))
        or g.expression(outer.at_most(1), cell.type)
        for cell in cells
    }
    controlled = [each for each in effect.operations if effect.is_control and g.chance(0.8)]
    row = scope.row | {effect.name}
    if controlled and "io" not in row:
        # The continuation would need io.
        row -= t.OPEN
    readable = [cell._replace(kind=Kind.READ_ONLY_CELL) for cell in cells]
    inside = outer._replace(row=row, propagates=wanted if is_body else None).plus(*readable)
    if start:
        nodes, variables = start(inside)
    else:
        nodes, variables = _uses(g, inside, effect) if g.chance(0.85) else ([], [])
    more, declared = g.statements(inside.plus(*variables), g.randint(0, 2))
    rest = flow.after(g, inside, wanted, (nodes + more, variables + declared))
    rest.statements += flow.printing(g, inside, readable)

    arms = []
    for operation in effect.operations:
        k_type = t.function([operation.result], wanted, row & t.IO)
        k = Variable(g.name("k"), k_type, Kind.CONTINUATION) if operation in controlled else None
        arms.append(_arm(g, outer.plus(*cells).at_most(2)._replace(recursion=None), operation, k))
    return Handle(wanted, effect.name, starts, arms, rest)


def handler(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if scope.is_comptime or not g.effects:
        return None
    return handling(g, scope, wanted, g.choice(g.effects), False)


def handler_statement(g: Generator, scope: Scope) -> Statements | None:
    if scope.depth < 2:
        return None
    node = handler(g, scope.deeper(), g.some_type(scope))
    return calls.bound(g, node) if node else None
