"""Functions with effect variables, which install handlers, return closures and get them back.

Each handler changes the number that it answers with, so the output shows which one was asked.
"""

from ...tree import dawn_types as t
from ...tree import library
from ...tree.control import Block, Let
from ...tree.data import Construct, Field, ListOf, Widened
from ...tree.dawn_types import Row, Type
from ...tree.effects import Effect, Handle, HandlerArm, Operation
from ...tree.functions import Apply, Call, Function, Lambda
from ...tree.node import Node
from ...tree.patterns import Bind
from .. import flow, values
from ..generator import Generator, Statements
from ..scope import Scope, Variable

_MOST_FUNCTIONS = 3


def _job(row: Row) -> Type:
    return t.function([], t.INT, row)


def _fits(actual: Type, wanted: Type) -> bool:
    if actual.name != wanted.name or len(actual.arguments) != len(wanted.arguments):
        return False
    pairs = list(zip(actual.arguments, wanted.arguments))
    if actual.name == "fn":
        pairs[:-1] = [(b, a) for a, b in pairs[:-1]]
    return actual.row <= wanted.row and all(_fits(a, b) for a, b in pairs)


def _instantiated(declared: Type, rows: dict[str, Row]) -> Type:
    row = frozenset(each for atom in declared.row for each in rows.get(atom, {atom}))
    parts = tuple(_instantiated(each, rows) for each in declared.arguments)
    return declared._replace(arguments=parts, row=row)


class _Writer:
    def __init__(self, g: Generator) -> None:
        self.g = g
        self.effects: dict[str, Operation] = {}
        self.functions: list[Function] = []
        for _ in range(g.choice((1, 1, 2))):
            name = g.name("E")
            self.effects[name] = Operation(g.name("op"), {}, t.INT, frozenset({name}))
            g.declarations.append(Effect(name, False, [self.effects[name]]))

    def atoms(self, scope: Scope) -> Row:
        """All that a type may mention here."""
        mentioned = {atom for each in scope.variables for atom in each.type.row}
        return frozenset(self.effects) | mentioned & t.EFFECT_VARIABLES

    def some_type(self, atoms: Row) -> Type:
        job = _job(self.g.some_of(atoms))
        layer = t.function([_job(self.g.some_of(atoms, 0.9))], job)
        return self.g.weighted({job: 4, layer: 3, t.list_of(job): 1, t.RING.of(job): 1})

    def add_function(self) -> None:
        """Its first parameters each settle one variable, so inference finds the same rows."""
        g = self.g
        variables = sorted(t.EFFECT_VARIABLES)[: g.choice((1, 1, 2))]
        atoms = frozenset([*self.effects, *variables])
        types = [_job(frozenset({each})) for each in variables]
        types += [self.some_type(atoms) for _ in range(g.randint(0, 2))]
        result, row = (t.INT, g.some_of(atoms, 0.9))
        if g.chance(0.75):
            result, row = self.some_type(atoms), t.PURE
        own = Function(g.name("f"), {g.name("p"): each for each in types}, result, row)
        parameters = tuple(Variable(*each) for each in own.parameters.items())
        own.body = self.block(Scope(3, parameters, row), result)
        self.functions.append(own)
        g.declarations.append(own)

    def call(self, scope: Scope) -> Node | None:
        if not self.functions:
            return None
        callee = self.g.recent(self.functions)
        atoms = self.atoms(scope)
        if callee.result == t.INT:
            atoms &= scope.row
            if not callee.row - t.EFFECT_VARIABLES <= scope.row:
                return None
        used = {atom for each in callee.parameters.values() for atom in each.row}
        rows = {name: self.g.some_of(atoms) for name in sorted(used & t.EFFECT_VARIABLES)}
        arguments = {}
        for i, (name, declared) in enumerate(callee.parameters.items()):
            wanted = _instantiated(declared, rows)
            value = self.value(scope.deeper(), wanted)
            arguments[name] = Widened(wanted, value) if i < len(rows) else value
        result = _instantiated(callee.result, rows)
        return Call(result, callee, arguments, rows["e"], second_row=rows.get("r", t.PURE))

    def derived(self, scope: Scope) -> Node | None:
        """What a variable holds, or makes of a function. That may be its own result."""
        sources = [each for each in scope.variables if each.type != _job(each.type.row)]
        sources = [each for each in sources if each.type != t.INT]
        if not sources:
            return None
        source = self.g.recent(sources)
        first = source.type.arguments[0]
        if source.type.data:
            return Field(first, source.use(), "first")
        if source.type.name == "List":
            otherwise = self.value(scope.deeper(), first)
            return values.call(library.PICK, first, source.use(), values.integer(1), otherwise)
        result = source.type.arguments[-1]
        made = Apply(result, source.use(), [self.value(scope.deeper(), first)])
        is_repeated = _fits(result, first) and self.g.chance(0.6)
        return Apply(result, source.use(), [made]) if is_repeated else made

    def block(self, scope: Scope, wanted: Type) -> Node:
        lets: list[Node] = []
        for _ in range(self.g.randint(0, max(scope.depth, 0))):
            made = (self.g.chance(0.5) and self.derived(scope)) or self.call(scope)
            if not made or self.g.chance(0.2):
                own = self.some_type(self.atoms(scope))
                made = Widened(own, self.value(scope.deeper(), own))
            variable = Variable(self.g.name("v"), made.type)
            lets.append(Let(t.UNIT, Bind(variable.name), made))
            scope = scope.plus(variable)
        return Block(wanted, lets, self.value(scope, wanted))

    def value(self, scope: Scope, wanted: Type) -> Node:
        """Its own type may be narrower."""
        if wanted == t.INT:
            return self.number(scope)
        fitting = [each for each in scope.variables if _fits(each.type, wanted)]
        if fitting and self.g.chance(0.6 if scope.depth > 0 else 0.9):
            return self.g.recent(fitting).use()
        first = wanted.arguments[0]
        if wanted.data:
            fields = {"first": first, "others": t.list_of(first)}
            parts = {name: self.value(scope.deeper(), each) for name, each in fields.items()}
            return Widened(wanted, Construct(wanted, wanted.data.constructors[0], parts, None))
        if wanted.name == "List":
            return Widened(wanted, ListOf(wanted, [self.value(scope.deeper(), first)]))
        parameters = [Variable(self.g.name("a"), each) for each in wanted.arguments[:-1]]
        inside = scope.in_closure(wanted.row).plus(*parameters)
        body = self.block(inside.deeper(), wanted.arguments[-1])
        return Lambda(wanted, [each.name for each in parameters], body)

    def handled(self, scope: Scope, effect: str, rest: Node) -> Node:
        answer = self.mixed(self.asked(scope), values.integer(self.g.randint(1, 999)))
        return Handle(
            t.INT, effect, {}, [HandlerArm(self.effects[effect].name, [], None, answer)], rest
        )

    def mixed(self, first: Node, second: Node) -> Node:
        scaled = values.call(library.MULTIPLY, t.INT, first, values.integer(31))
        return values.call(library.ADD, t.INT, scaled, second)

    def asked(self, scope: Scope) -> Node:
        if self.g.chance(0.75):
            jobs = [each for each in scope.variables if _fits(each.type, _job(scope.row))]
            if jobs:
                return Apply(t.INT, self.g.recent(jobs).use(), [])
        labels = [name for name in self.effects if name in scope.row]
        if not labels:
            return values.integer(self.g.randint(1, 9))
        return values.call(self.effects[self.g.choice(labels)], t.INT)

    def number(self, scope: Scope) -> Node:
        if scope.depth >= 0 and self.g.chance(0.5):
            effect = self.g.choice(list(self.effects))
            inside = scope.deeper()._replace(row=scope.row | {effect})
            return self.handled(scope, effect, self.block(inside, t.INT))
        numbers = [each.use() for each in scope.variables[-2:] if each.type == t.INT]
        total = self.mixed(self.asked(scope), self.asked(scope))
        return self.mixed(total, numbers[-1]) if numbers else total


def start(g: Generator, scope: Scope) -> Statements | None:
    writer = _Writer(g)
    for _ in range(g.randint(1, _MOST_FUNCTIONS)):
        writer.add_function()
    inside = Scope(2, row=frozenset(writer.effects))
    lets: list[Node] = []
    total = values.integer(0)
    for _ in range(5):
        made = (g.chance(0.6) and writer.derived(inside)) or writer.call(inside)
        assert made
        variable = Variable(g.name("v"), made.type)
        lets.append(Let(t.UNIT, Bind(variable.name), made))
        inside = inside.plus(variable)
        total = writer.mixed(total, writer.number(inside.at_most(0)))
    body: Node = Block(t.INT, lets, total)
    for effect in writer.effects:
        body = writer.handled(Scope(0), effect, body)
    result = Variable(g.name("v"), t.INT)
    return [Let(t.UNIT, Bind(result.name), body), *flow.printing(g, scope, [result])], []
