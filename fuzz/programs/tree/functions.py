"""Functions, lambdas and calls."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from .boundary import Boundary
from .control import Statement, returned
from .dawn_types import Row, Type, function, generics_source, result_source
from .machine import Closure, Evidence, Frame, restricted
from .node import Node, braces, commas
from .values import Value


def parameters_source(parameters: dict[str, Type]) -> str:
    return commas(f"{name}: {each}" for name, each in parameters.items())


@dataclass(eq=False)
class Callee(ABC):
    """What can be called by name."""

    name: str
    parameters: dict[str, Type]
    result: Type
    row: Row
    may_panic: bool = field(default=False, kw_only=True)
    runs_at_comptime: bool = field(default=False, kw_only=True)
    defaults: dict[str, Node] = field(default_factory=dict, kw_only=True)

    def __post_init__(self) -> None:
        self.type = function(list(self.parameters.values()), self.result, self.row)
        self.variables = self.type.variables()

    def call_source(self, arguments: list[str], style: str) -> str:
        if style == "pipe":
            return f"({arguments[0]} |> {self.name}({commas(arguments[1:])}))"
        if style == "dot":
            return f"({arguments[0]}).{self.name}({commas(arguments[1:])})"
        return f"{self.name}({commas(arguments)})"

    def signature(self, inherited: Sequence[Type] = ()) -> str:
        """`inherited` are the type variables that a trait or an impl declares."""
        generics = generics_source([each for each in self.variables if each not in inherited])
        parameters = commas(
            f"{name}: {each}"
            + (f" = {self.defaults[name].source(True)}" if name in self.defaults else "")
            for name, each in self.parameters.items()
        )
        return f"fn {self.name}{generics}({parameters}) -> {result_source(self.result, self.row)}"

    @abstractmethod
    def invoke(self, frame: Frame) -> Value:
        """The frame is new, and holds the arguments."""


@dataclass(eq=False)
class Function(Callee):
    # Set once the function exists, so that it can call itself.
    body: Node = field(init=False)
    # Its first parameter says how much deeper it may go.
    is_recursive: bool = False

    def source(self, inherited: Sequence[Type] = ()) -> str:
        return f"{self.signature(inherited)} = {self.body.braced(True)}"

    def invoke(self, frame: Frame) -> Value:
        return returned(self.body, frame)


@dataclass(eq=False)
class Lambda(Node):
    names: list[str]
    body: Node
    # `return` and `?` need the result's type to be known.
    may_return: bool = False

    def text(self, expected: bool) -> str:
        parameters = parameters_source(dict(zip(self.names, self.type.arguments)))
        return f"({parameters}) => {self.body.braced(expected)}"

    def source(self, expected: bool = False) -> str:
        # An inferred row may be smaller than the type's.
        return self.annotated(f"({self.text(True)})", expected)

    def run(self, frame: Frame) -> Value:
        return self.closure(dict(frame.variables), frame)

    def closure(self, captured: dict[str, Value], frame: Frame) -> Closure:
        def call(arguments: Sequence[Value], evidence: Evidence) -> Value:
            variables = captured | dict(zip(self.names, arguments))
            return returned(self.body, Frame(frame.machine, variables, evidence))

        return call


@dataclass(eq=False)
class LocalFunction(Statement):
    name: str
    definition: Lambda

    def source(self, expected: bool = False) -> str:
        own = self.definition.type
        parameters = parameters_source(dict(zip(self.definition.names, own.arguments)))
        result = result_source(own.arguments[-1], own.row)
        return f"fn {self.name}({parameters}) -> {result} = {self.definition.body.braced(True)}"

    def run(self, frame: Frame) -> Value:
        captured = dict(frame.variables)
        frame.variables[self.name] = captured[self.name] = self.definition.closure(captured, frame)


@dataclass(eq=False)
class FunctionValue(Node):
    callee: Callee

    def source(self, expected: bool = False) -> str:
        return self.annotated(self.callee.name, expected)

    def run(self, frame: Frame) -> Value:
        def call(arguments: Sequence[Value], evidence: Evidence) -> Value:
            variables = dict(zip(self.callee.parameters, arguments))
            return self.callee.invoke(Frame(frame.machine, variables, evidence))

        return call


@dataclass(eq=False)
class Apply(Node):
    callee: Node
    arguments: list[Node]

    def source(self, expected: bool = False) -> str:
        callee = self.callee.source()
        arguments = commas(each.source(True) for each in self.arguments)
        return f"{callee if callee.isidentifier() else f'({callee})'}({arguments})"

    def run(self, frame: Frame) -> Value:
        callee = self.callee.run(frame)
        arguments = [each.run(frame) for each in self.arguments]
        return callee(arguments, restricted(frame.handlers, self.callee.type.row))


@dataclass(eq=False)
class Call(Node):
    """`arguments` are in written order, and `row` is what the callee's `!e` stands for."""

    callee: Callee
    arguments: dict[str, Node]
    row: Row = frozenset()
    style: str = "plain"
    # The same for its `!r`.
    second_row: Row = frozenset()

    def _argument_source(self, name: str, argument: Node) -> str:
        declared = self.callee.parameters[name]
        if "e" not in declared.row:
            return argument.source(self.style == "named" and not declared.variables())
        if isinstance(argument, Lambda) and not argument.may_return:
            return f"({argument.text(False)})"
        return argument.source()

    def source(self, expected: bool = False) -> str:
        given = list(self.arguments.items())
        rest = given[-1][1] if given and self.style == "with" else None
        if isinstance(rest, Lambda) and len(rest.names) == 1 and not rest.may_return:
            others = commas(self._argument_source(*each) for each in given[:-1])
            return braces(
                f"with {rest.names[0]} <- {self.callee.name}({others})\n{rest.body.lines()}"
            )
        texts = [
            f"{name}: " * (self.style == "named") + self._argument_source(name, argument)
            for name, argument in given
        ]
        return self.callee.call_source(texts, self.style)

    def run(self, frame: Frame) -> Value:
        callee = self.callee
        boundary = Boundary({"e": self.row, "r": self.second_row})
        values = {
            name: boundary.cross(argument.run(frame), callee.parameters[name], enters=True)
            for name, argument in self.arguments.items()
        }
        inner = Frame(frame.machine, values, boundary.for_callee(frame.handlers))
        for name, default in callee.defaults.items():
            if name not in values:
                values[name] = default.run(inner)
        return boundary.cross(callee.invoke(inner), callee.result, enters=False)
