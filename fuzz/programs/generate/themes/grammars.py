"""Grammars of combinators: closed ones, ones that capture, and ones that refer to themselves."""

from collections.abc import Callable

from ...tree import dawn_types as t
from ...tree import library, parsers
from ...tree.data import ListOf
from ...tree.dawn_types import Type
from ...tree.functions import Function, FunctionValue, Lambda
from ...tree.node import Node
from .. import values
from ..generator import Generator, Statements
from ..scope import Scope, Variable
from ..values import call, integer
from . import parts

_INPUT = t.list_of(t.INT)


def _parser(value: Type) -> Type:
    return Type("Parser", (value,))


def _outcome(value: Type) -> Type:
    return t.OPTION.of(t.PAIR.of(value, t.INT))


class _Grammar:
    def __init__(self, g: Generator) -> None:
        self.g = g
        self.loudness = g.choice((0, 0, 0.2))
        self.capturing = g.choice((0, 0, 0.3))
        # How to name a rule, which may be the one that is being written.
        self.rules: list[Callable[[], Node]] = []

    def token(self, scope: Scope) -> Node:
        g = self.g
        numbers = [each for each in scope.variables if each.type == t.INT]

        def accepts(_: Scope, number: Variable) -> Node:
            tested: Node = number.use()
            if numbers and g.chance(self.capturing):
                tested = parts.plus(tested, g.choice(numbers).use())
            return parts.less(parts.modulo(tested, g.choice((3, 4, 7))), integer(g.randint(2, 3)))

        return call(
            parsers.TOKEN, _parser(t.INT), parts.callback(g, scope, t.INT, accepts, self.loudness)
        )

    def converted(self, scope: Scope, parser: Node, wanted: Type) -> Node:
        def result(inside: Scope, number: Variable) -> Node:
            return values.varied(self.g, inside, wanted, number)

        f = parts.callback(self.g, scope, parser.type.arguments[0], result, self.loudness)
        return call(parsers.CONVERTED, _parser(wanted), parser, f)

    def giving(self, scope: Scope, wanted: Type, depth: int) -> Node:
        made = self.any(scope, depth)
        return made if made.type == _parser(wanted) else self.converted(scope, made, wanted)

    def any(self, scope: Scope, depth: int) -> Node:
        g = self.g
        if depth <= 0:
            return self.token(scope)
        ways = {"token": 1, "pair": 3, "choice": 3, "repeat": 2, "chain": 1, "convert": 2}
        way = g.weighted(ways | {"rule": 3 * bool(self.rules)})
        if way == "rule":
            # It takes a number first, so the recursion ends.
            rule = g.choice(self.rules)()
            own = _parser(t.PAIR.of(t.INT, *rule.type.arguments))
            return call(parsers.PAIRED, own, self.token(scope), rule)
        first = self.any(scope, depth - 1)
        (value,) = first.type.arguments
        if way == "pair":
            second = self.any(scope, depth - 1)
            return call(
                parsers.PAIRED, _parser(t.PAIR.of(value, *second.type.arguments)), first, second
            )
        if way == "choice":
            others = [self.giving(scope, value, depth - 2) for _ in range(g.choice((1, 1, 2)))]
            if len(others) == 1 and g.chance(0.7):
                return call(parsers.EITHER, first.type, first, *others)
            return call(parsers.ONE_OF, first.type, ListOf(t.list_of(first.type), [first, *others]))
        if way == "repeat":
            return call(parsers.REPEATED, _parser(t.list_of(value)), first)
        if way == "chain":
            following = parts.callback(
                g, scope, value, lambda inside, _: self.any(inside, depth - 1), self.loudness
            )
            return call(parsers.CHAINED, following.body.type, first, following)
        return (
            self.converted(scope, first, g.weighted(parts.ELEMENTS)) if way == "convert" else first
        )

    def total(self, scope: Scope, wanted: Type) -> Node:
        """Often it cannot fail, so that a recursion through it gives a value."""
        made = self.giving(scope, wanted, 3)
        if self.g.chance(0.3):
            return made
        value = values.literal(self.g, Scope(0), wanted)
        return call(parsers.EITHER, made.type, made, call(parsers.SUCCEED, made.type, value))

    def add_rule(self, value: Type, is_guarded: bool) -> None:
        """A function that builds its combinators at each call, and runs them or returns them."""
        g, scope = self.g, Scope(0, is_guarded=is_guarded)
        if g.chance(0.5):
            numbers, at = Variable(g.name("p"), _INPUT), Variable(g.name("p"), t.INT)
            own = Function(
                g.name("f"), {numbers.name: _INPUT, at.name: t.INT}, _outcome(value), t.PURE
            )
            self.rules.append(
                lambda: call(parsers.FROM_RULE, _parser(value), FunctionValue(own.type, own))
            )
            parser = self.total(scope.plus(at), value)
            own.body = call(parsers.PARSE, own.result, parser, numbers.use(), at.use())
        else:
            own = Function(g.name("f"), {}, _parser(value), t.PURE)
            self.rules.append(
                lambda: call(
                    parsers.LAZILY, own.result, Lambda(own.type, [], call(own, own.result))
                )
            )
            own.body = self.total(scope, value)
        g.declarations.append(own)


def start(g: Generator, scope: Scope) -> Statements | None:
    g.budget = 0
    grammar = _Grammar(g)
    for _ in range(g.choice((0, 1, 1, 2))):
        grammar.add_rule(g.weighted(parts.ELEMENTS), g.may_catch)
    nodes: list[Node] = []
    items = [integer(g.randrange(30)) for _ in range(g.choice((3, 6, 10)))]
    rest = parts.numbered_list(g, scope, t.INT, g.choice((0, 4)))
    numbers = parts.let(g, nodes, ListOf(_INPUT, items + [rest] * g.chance(0.85)))
    index = Variable(g.name("n"), t.INT)
    pure = scope.in_closure(t.PURE)._replace(is_guarded=g.may_catch)
    if grammar.rules and g.chance(0.6):
        parser = grammar.rules[-1]()
    else:
        parser = grammar.any(pure, 3)
    if g.chance(0.5):
        parser = parts.let(g, nodes, parser).use()
    parsed = call(
        parsers.PARSE, _outcome(*parser.type.arguments), parser, numbers.use(), index.use()
    )
    step = parts.attempted(scope, lambda _: parsed) if g.may_catch else parts.shown(parsed)
    rounds = call(library.ADD, t.INT, parts.length(numbers.use()), integer(1))
    return [*nodes, parts.counted(index, rounds, [step])], []
