"""Turns a seed into a program."""

import itertools
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from ..tree import dawn_types as t
from ..tree.control import Block
from ..tree.data import Literal
from ..tree.program import ZERO, Answer, Program
from ..tree.values import Unsuitable
from . import calls, declarations, flow, functions, handlers, matches, updates, values
from .generator import Generator, Grammar, Production, StatementProduction, Statements
from .scope import Scope, Variable
from .themes import appends, chains, closed, grammars, indexing, layers, layouts, nested, versions

T = TypeVar("T")

# Seeds come in blocks, and some blocks go without control arms or barriers. Several passes take
# other paths when a whole executable has none.
BLOCK = 100

_EXPRESSIONS: dict[Production, float] = {
    values.variable: 5,
    values.literal: 5,
    values.field: 3,
    values.interpolation: 2,
    calls.library_call: 12,
    calls.known_call: 3,
    calls.application: 4,
    calls.self_call: 2,
    calls.say: 1.5,
    calls.trace: 1,
    calls.bracket: 1,
    calls.caught: 1,
    flow.block: 2.5,
    flow.branch: 2,
    flow.short_circuit: 2,
    flow.jump: 3,
    flow.propagation: 4,
    matches.match: 3,
    updates.update: 3,
    updates.large: 1,
    handlers.handler: 1,
    handlers.performance: 5,
    functions.new_function: 2.5,
    functions.function_value: 6,
    functions.constant: 0.7,
}
_STATEMENTS: dict[StatementProduction, float] = {
    flow.declaration: 5,
    flow.action: 1.5,
    flow.observation: 2,
    flow.loop: 2.5,
    calls.call_statement: 4,
    calls.library_statement: 3,
    calls.caught_statement: 1,
    updates.assignment_statement: 5,
    updates.history: 1,
    handlers.handler_statement: 3,
    functions.new_function_statement: 3,
    functions.local_function: 0.6,
}


def _has_control_arms(seed: int) -> bool:
    return seed // BLOCK % 4 != 3


def _has_barriers(seed: int) -> bool:
    return seed // BLOCK % 8 != 7


def _skewed(g: Generator, weights: Mapping[T, float]) -> dict[T, float]:
    """Each program favours a few constructs, so that those meet each other often."""
    return {each: weight * g.choice((0.1, 0.5, 1, 1, 4)) for each, weight in weights.items()}


def _start_plainly(g: Generator, scope: Scope) -> Statements | None:
    if g.chance(0.3):
        declarations.add_trait(g)
        g.budget = max(g.budget, 8)
        return calls.bound(g, calls.call_of(g, scope, g.choice(g.traits[0].methods), {}))
    return None


def _start_with_history(g: Generator, scope: Scope) -> Statements | None:
    declarations.add_type(g, g.choice(("List", "List", "Map", "Map", "Set", "record")))
    g.budget //= 2
    return updates.history(g, scope)


def _start_with_jumps(g: Generator, scope: Scope) -> Statements | None:
    declarations.add_type(g, g.choice(("Option", "Result", "List", "record")))
    jumps = {flow.jump: 20.0, flow.propagation: 20.0, values.literal: 15.0}
    g.grammar = replace(g.grammar, expressions={**g.grammar.expressions, **jumps})
    if g.chance(0.4):
        return flow.loop(g, scope)
    if g.chance(0.3):
        return calls.caught_statement(g, scope)
    made = functions.new_function(g, scope, g.palette[-1])
    return calls.bound(g, made) if made else None


_THEMES = (
    _start_with_history,
    handlers.handler_statement,
    _start_with_jumps,
    _start_plainly,
    layers.start,
    layouts.start,
    chains.start,
    indexing.start,
    nested.start,
    layouts.start,
    grammars.start,
    closed.start,
    versions.start,
    appends.start,
)


def _attempt(seed: int, attempt: int, size: int) -> Program:
    g = Generator(f"{seed}/{attempt}")
    g.grammar = Grammar(
        _skewed(g, _EXPRESSIONS), _skewed(g, _STATEMENTS), values.leaf, updates.assignment
    )
    g.may_catch = _has_barriers(seed)
    g.may_suspend = _has_control_arms(seed)
    start = _THEMES[seed % len(_THEMES)]
    g.palette.append(t.INT)
    declarations.add_scalar(g)
    declarations.add_type(g)
    for _ in range(g.choice((1, 2) if start is handlers.handler_statement else (0, 0, 1, 2))):
        declarations.add_effect(g, g.may_suspend and g.chance(0.6))
    for _ in range(g.randint(0, 2)):
        declarations.add_type(g)

    # A few are large, for the passes that treat long functions differently.
    g.budget = size * 5 if seed % 25 == 1 else size
    scope = Scope(4, (Variable(ZERO, t.INT),), t.IO)
    nodes, variables = start(g, scope) or ([], [])
    g.budget = max(g.budget, size // 3)
    more, declared = g.statements(scope.plus(*variables), g.budget)
    last = flow.printing(g, scope, [v for v in variables + declared if g.chance(0.9)])
    return Program(seed, Block(t.UNIT, nodes + more + last, Literal(t.UNIT, None)), g.declarations)


def generate(seed: int, size: int) -> tuple[Program, Answer]:
    """`size` is about the number of its expressions and statements that are not leaves."""
    for attempt in itertools.count():
        program = _attempt(seed, attempt, size)
        try:
            answer = program.answer()
        except Unsuitable:
            continue
        # Catching its panic would put a barrier in an executable that is to have none.
        if answer.output and (answer.panic is None or _has_barriers(seed)):
            return program, answer
    raise AssertionError
