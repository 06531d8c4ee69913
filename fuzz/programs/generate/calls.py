"""Calls: of the library, of the program's own functions, and of function values."""

from ..tree import dawn_types as t
from ..tree import library
from ..tree.builtin import SAY, TRACED, Builtin
from ..tree.control import Arm, Let, Match
from ..tree.data import Local
from ..tree.dawn_types import Row, Type
from ..tree.functions import Apply, Call, Callee, Function, Lambda
from ..tree.node import Node
from ..tree.patterns import Bind, Deconstruct
from ..tree.values import OK
from . import values
from .generator import Generator, Statements
from .scope import Scope, Variable

Binding = dict[Type, Type]


def is_allowed(g: Generator, scope: Scope, callee: Callee) -> bool:
    if scope.is_comptime and (callee.may_panic or not callee.runs_at_comptime):
        return False
    if callee.may_panic and not scope.is_guarded and g.chance(0.95):
        return False
    return callee.row - t.OPEN <= scope.row


def fit(g: Generator, pattern: Type, actual: Type, binding: Binding) -> Binding | None:
    binding = dict(binding)
    is_bound = t.bind(pattern, actual, binding) and "e" not in actual.row
    return binding if is_bound and all(g.has(a, v.bounds) for v, a in binding.items()) else None


def _complete(g: Generator, scope: Scope, callee: Callee, binding: Binding) -> Binding:
    """Prefers type arguments that let a variable be the first argument."""
    if len(binding) < len(callee.variables):
        first = next(iter(callee.parameters.values()))
        fits = [found for v in scope.values() if (found := fit(g, first, v.type, binding))]
        if fits and g.chance(0.8):
            binding = g.recent(fits)
    return {v: binding.get(v) or g.some_type(scope, v.bounds) for v in callee.variables}


def _argument(g: Generator, scope: Scope, declared: Type, binding: Binding, row: Row) -> Node:
    if declared == t.SMALL:
        return values.small(g, scope)
    wanted = t.substitute(declared, binding)
    if "e" not in declared.row:
        return g.expression(scope, wanted)
    wanted = wanted._replace(row=declared.row - t.OPEN | row)
    passed_on = values.variable(g, scope, wanted) if g.chance(0.6) else None
    return passed_on or values.closure(g, scope, wanted)


def _style(g: Generator, callee: Callee) -> str:
    if "{}" in callee.name or not callee.parameters:
        return "plain"
    styles = ["plain"] * 4 + ["pipe"] + ["dot"] * callee.name.isidentifier()
    if len(callee.parameters) > 1 and "e" in list(callee.parameters.values())[-1].row:
        styles += ["with"] * 2
    return g.choice(styles + ["named"] * 3 * isinstance(callee, Function))


def call_of(
    g: Generator, scope: Scope, callee: Callee, binding: Binding, first: Node | None = None
) -> Call:
    binding = _complete(g, scope, callee, binding)
    row = t.PURE
    if "e" in callee.row:
        handled = frozenset().union(*(p.row for p in callee.parameters.values() if "e" in p.row))
        row = g.some_of(scope.row - (handled - t.OPEN))
    names = list(callee.parameters)
    if isinstance(callee, Function) and callee.is_recursive and first is None:
        first = values.unknown(scope, g.randint(1, 5))
    arguments = {names.pop(0): first} if first else {}
    style = _style(g, callee)
    if style == "named":
        names = [name for name in names if name not in callee.defaults or g.chance(0.5)]
        g.shuffle(names)
    while names and names[-1] in callee.defaults and g.chance(0.6):
        names.pop()
    if callee is library.ATTEMPT:
        scope = scope._replace(is_guarded=True)
    for name in names:
        arguments[name] = _argument(g, scope, callee.parameters[name], binding, row)
    return Call(t.substitute(callee.result, binding), callee, arguments, row, style)


def call_giving(g: Generator, scope: Scope, callee: Callee, wanted: Type) -> Node | None:
    binding = fit(g, callee.result, wanted, {})
    if binding is None or not is_allowed(g, scope, callee):
        return None
    return call_of(g, scope, callee, binding)


def _relevance(scope: Scope, builtin: Builtin) -> float:
    first = next(iter(builtin.parameters.values()))
    is_at_hand = first.bounds is not None or any(v.type.name == first.name for v in scope.variables)
    return builtin.weight * (1 if is_at_hand else 0.2) * (3 if builtin.may_panic else 1)


def library_call(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    candidates = {
        each: _relevance(scope, each)
        for each in library.LIBRARY
        if each.result.name == wanted.name or each.result.bounds is not None
    }
    return call_giving(g, scope, g.weighted(candidates), wanted)


def known_call(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    for callee in g.sample(g.callees, len(g.callees)):
        if node := call_giving(g, scope, callee, wanted):
            return node
    return None


def say(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    return call_giving(g, scope, SAY, wanted)


def trace(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    return call_giving(g, scope, TRACED, wanted)


def self_call(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    """Its type arguments are free, so the recursion may be polymorphic."""
    own = scope.recursion
    binding = fit(g, own.result, wanted, {}) if own else None
    if own is None or binding is None or not own.row - t.OPEN <= scope.row:
        return None
    fuel = Local(t.INT, next(iter(own.parameters)))
    less = values.call(library.SUBTRACT, t.INT, fuel, values.integer(1))
    return call_of(g, scope._replace(recursion=None), own, binding, less)


def apply(g: Generator, scope: Scope, callee: Node) -> Node:
    *parameters, result = callee.type.arguments
    return Apply(result, callee, [g.expression(scope, each) for each in parameters])


def _callable(scope: Scope) -> list[Variable]:
    return [v for v in scope.variables if v.type.name == "fn" and v.type.row <= scope.row]


def application(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    at_hand = [each for each in _callable(scope) if each.type.arguments[-1] == wanted]
    if at_hand:
        return apply(g, scope, g.recent(at_hand).use())
    if g.chance(0.8):
        return None
    made = t.function([g.some_type(scope)], wanted, g.some_of(scope.row - t.OPEN))
    return apply(g, scope, g.expression(scope, made))


def bound(g: Generator, value: Node) -> Statements:
    result = Variable(g.name("v"), value.type)
    return [Let(t.UNIT, Bind(result.name), value)], [result]


def call_statement(g: Generator, scope: Scope) -> Statements | None:
    """Chooses the callee first, so that each is called whatever it gives."""
    callees = [each for each in g.callees if is_allowed(g, scope, each)]
    variables = _callable(scope)
    if variables and (not callees or g.chance(0.6)):
        return bound(g, apply(g, scope.deeper(), g.recent(variables).use()))
    return bound(g, call_of(g, scope.deeper(), g.choice(callees), {})) if callees else None


def library_statement(g: Generator, scope: Scope) -> Statements | None:
    """Gives the functions whose results are seldom wanted their turn."""
    callee = g.choice(library.LIBRARY)
    if not callee.may_panic or is_allowed(g, scope, callee):
        return bound(g, call_of(g, scope.deeper(), callee, {}))
    if not g.may_catch or scope.is_comptime:
        return None
    risky = call_of(g, scope.in_closure(scope.row).deeper(), callee, {})
    thunk = Lambda(t.function([], risky.type, scope.row), [], risky)
    outcome = t.RESULT.of(risky.type, t.STRING)
    return bound(g, values.call(library.ATTEMPT, outcome, thunk, row=scope.row))


def bracket(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    return call_giving(g, scope, library.BRACKET, wanted) if g.may_catch else None


def caught(g: Generator, scope: Scope, wanted: Type) -> Node | None:
    if not g.may_catch:
        return None
    outcome = call_giving(g, scope, library.ATTEMPT, t.RESULT.of(wanted, t.STRING))
    if outcome is None:
        return None
    value = Variable(g.name("v"), wanted)
    succeeded = Arm(Deconstruct(OK, {"value": Bind(value.name)}), None, value.use())
    return Match(wanted, outcome, [succeeded, Arm(Bind(), None, g.expression(scope, wanted))])


def caught_statement(g: Generator, scope: Scope) -> Statements | None:
    if not g.may_catch or scope.is_comptime:
        return None
    return bound(g, call_of(g, scope, library.ATTEMPT, {}))
