"""New functions and constants, which are made where they are first used, so none forms a cycle."""

from functools import partial

from ..tree import dawn_types as t
from ..tree import library
from ..tree.control import Block, If, Jump
from ..tree.dawn_types import Type
from ..tree.functions import Apply, Function, FunctionValue, Lambda, LocalFunction
from ..tree.node import Node
from ..tree.program import Constant, ConstantUse
from . import calls, flow, handlers, updates, values
from .generator import Generator, Statements
from .scope import Scope, Variable

_NOT_CONSTANT = ("fn", "Map", "Set", "Bytes")


def _abstracted(g: Generator, scope: Scope, wanted: Type) -> dict[Type, Type]:
    """Type variables to stand for some types, among them all of the caller's own variables."""
    replaced = wanted.variables()
    if not replaced and g.chance(0.5):
        replaced = [g.choice([*wanted.parts(), g.some_type(scope)])]
    if any(part.name in ("Map", "Set") for part in wanted.parts()):
        probability = 1.0
    else:
        probability = 0.6
    traits = [t.KEY_TRAITS, values.SHOWABLE, frozenset({"Ord"}), frozenset({"Eq"})]
    traits += [frozenset({trait.name}) for trait in g.traits]
    abstracted = {}
    for each in replaced:
        bounds = [b for some in traits if g.has(each, some) and g.chance(probability) for b in some]
        abstracted[each] = t.variable(g.name("T"), *bounds)
    return abstracted


def _is_empty(fuel: Variable) -> Node:
    return values.call(library.LESS, t.BOOL, fuel.use(), values.integer(1))


def _recursive_body(g: Generator, scope: Scope, own: Function) -> Node:
    fuel, result = scope.variables[0], own.result
    base_case = partial(g.expression, scope.at_most(1), result)
    base = base_case()
    scope = scope._replace(recursion=own, round=fuel)
    before = g.statements(scope._replace(recursion=None), g.randint(0, 1))
    again = calls.self_call(g, scope.plus(*before[1]), result)
    assert again
    if g.chance(0.25):
        again = If(result, flow.condition(g, scope._replace(recursion=None)), again, base_case())
    if g.chance(0.2):
        # Nothing runs after the call, and yet it is no tail call.
        kept, names = calls.bound(g, base_case())
        step = Block(result, kept + before[0] + calls.bound(g, again)[0], names[0].use())
    elif g.chance(0.4):
        lets, variables = calls.bound(g, again)
        step = flow.after(g, scope, result, (before[0] + lets, before[1] + variables))
    else:
        step = Block(result, before[0], Jump(result, "return", again) if g.chance(0.1) else again)
    return If(result, _is_empty(fuel), base, step)


def inside_of(own: Function, depth: int) -> Scope:
    parameters = tuple(Variable(name, each) for name, each in own.parameters.items())
    return Scope(
        depth,
        parameters,
        own.row,
        own.result,
        own.result,
        is_guarded=own.may_panic,
        is_comptime=own.runs_at_comptime,
    )


def _body(g: Generator, scope: Scope, own: Function) -> Node:
    if own.is_recursive:
        return _recursive_body(g, scope, own)
    callback = next((each for each in scope.variables if "e" in each.type.row), None)
    handled = [each for each in g.effects if callback and each.name in callback.type.row]
    if callback and not handled:
        made = calls.bound(g, calls.apply(g, scope.at_most(1), callback.use()))
        more = g.statements(scope.plus(*made[1]), g.randint(0, 1))
        if g.chance(0.6):
            return flow.after(g, scope, own.result, (made[0] + more[0], made[1] + more[1]))
    if handled or (g.effects and not scope.is_comptime and g.chance(0.7 if callback else 0.15)):
        return handlers.handling(g, scope, own.result, g.choice(handled or g.effects), True)
    return flow.block(g, scope, own.result) if g.chance(0.6) else g.expression(scope, own.result)


def new_function(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if g.budget < 3:
        return None
    abstracted = _abstracted(g, scope, wanted)
    result = t.substitute(wanted, abstracted)
    is_recursive = g.chance(0.3)
    usable = g.palette + [result] * 3
    for each in abstracted.values():
        usable += [each, each, t.list_of(each), t.OPTION.of(each), t.PAIR.of(each, t.INT)]
    types = [t.INT] * is_recursive + list(abstracted.values())
    types += [g.choice(usable) for _ in range(g.choice((0, 1, 1, 2, 2, 3, 6)))]
    row = g.some_of(scope.row - t.OPEN)
    if g.chance(0.3):
        labels = [] if scope.is_comptime else [each.name for each in g.effects]
        handled = g.some_of(frozenset(labels) - row, 0.4)
        types.append(t.function([g.choice(usable)], g.choice(usable), t.OPEN | handled))
        row |= t.OPEN
    own = Function(
        g.name("f"),
        {g.name("p"): each for each in types},
        result,
        row,
        is_recursive,
        may_panic=scope.is_guarded,
        runs_at_comptime=scope.is_comptime,
    )
    inside = inside_of(own, min(scope.depth + 2, 3))
    last = inside.variables[-1] if len(types) > 1 else None
    if last and not last.type.variables() and "e" not in row and g.chance(0.3):
        earlier = Scope(1, inside.variables[:-1], is_comptime=scope.is_comptime)
        own.defaults[last.name] = g.expression(earlier, last.type)
    own.body = _body(g, inside, own)
    g.declarations.append(own)
    g.callees.append(own)
    return calls.call_of(g, scope, own, {v: each for each, v in abstracted.items()})


def function_value(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if wanted.name != "fn" or wanted.variables() or scope.is_comptime:
        return None
    *parameters, result = wanted.arguments
    own = Function(g.name("f"), {g.name("p"): each for each in parameters}, result, wanted.row)
    own.body = _body(g, inside_of(own, 2), own)
    g.declarations.append(own)
    g.callees.append(own)
    return FunctionValue(wanted, own)


def new_function_statement(g: Generator, scope: Scope) -> Statements | None:
    node = new_function(g, scope.deeper(), g.some_type(scope))
    return calls.bound(g, node) if node else None


def local_function(g: Generator, scope: Scope) -> Statements | None:
    """A loop by recursion, which captures."""
    if scope.depth <= 0:
        return None
    fuel, state = Variable(g.name("a"), t.INT), Variable(g.name("a"), g.some_type(scope))
    own = Variable(g.name("go"), t.function([t.INT, state.type], state.type, g.some_of(scope.row)))
    inside = scope.in_closure(own.type.row).plus(fuel, state).deeper()
    inside = inside._replace(returns=state.type, propagates=state.type, round=fuel, recursion=None)
    less = values.call(library.SUBTRACT, t.INT, fuel.use(), values.integer(1))
    again = Apply(state.type, own.use(), [less, g.expression(inside, state.type)])
    body = If(state.type, _is_empty(fuel), state.use(), again)
    definition = LocalFunction(t.UNIT, own.name, Lambda(own.type, [fuel.name, state.name], body))
    start = [
        values.unknown(scope, g.choice((1, 3, 10, 40))),
        g.expression(scope.at_most(1), state.type),
    ]
    lets, variables = calls.bound(g, Apply(state.type, own.use(), start))
    return [definition, *lets], variables


def _can_be_constant(subject: Type) -> bool:
    if any(part.name in _NOT_CONSTANT or part.bounds is not None for part in subject.parts()):
        return False
    constructors = subject.data.constructors if subject.data else []
    fields = [own for each in constructors for own in subject.fields(each) if own != subject]
    return all(map(_can_be_constant, [*fields, *subject.arguments]))


def constant(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if not _can_be_constant(wanted):
        return None
    known = [d for d in g.declarations if isinstance(d, Constant) and d.value.type == wanted]
    if not known or g.chance(0.5):
        closed = Scope(2, is_comptime=True)
        value = g.chance(0.3) and updates.large(g, closed, wanted) or g.expression(closed, wanted)
        known = [Constant(g.name("C"), value)]
        g.declarations += known
    return ConstantUse(wanted, g.choice(known), g.chance(0.25))
