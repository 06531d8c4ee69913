"""Effects and their handlers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .control import returned
from .functions import Callee
from .machine import Frame, Prompt
from .node import Node, braces, commas
from .values import Value


@dataclass(eq=False)
class Operation(Callee):
    def invoke(self, frame: Frame) -> Value:
        (effect,) = self.row
        return frame.handlers[effect][self.name](list(frame.variables.values()))


@dataclass(eq=False)
class Effect:
    name: str
    is_control: bool
    operations: list[Operation]

    def source(self) -> str:
        lines = "".join(
            f"{each.signature().removesuffix(f' !{self.name}')}\n" for each in self.operations
        )
        return f"{'ctl ' * self.is_control}effect {self.name} {{\n{lines}}}"


@dataclass(eq=False)
class HandlerArm:
    operation: str
    names: list[str]
    continuation: str | None
    body: Node

    def source(self) -> str:
        resume = f" resume {self.continuation}" if self.continuation else ""
        body = self.body.braced(not self.continuation)
        return f"{self.operation}({commas(self.names)}){resume} => {body}"

    def installed(self, home: Frame, prompt: Prompt) -> Callable[[Sequence[Value]], Value]:
        def answer(arguments: Sequence[Value], continuation: Value = None) -> Value:
            frame = home.captured()
            frame.variables.update(zip(self.names, arguments))
            frame.variables[self.continuation or "_"] = continuation
            return returned(self.body, frame)

        if not self.continuation:
            return answer
        return lambda arguments: prompt.suspend(lambda k: answer(arguments, k))


@dataclass(eq=False)
class Handle(Node):
    effect: str
    cells: dict[str, Node]
    arms: list[HandlerArm]
    rest: Node

    def source(self, expected: bool = False) -> str:
        return self.braced(expected)

    def lines(self, expected: bool = False) -> str:
        cells = [f"var {name}: {v.type} = {v.source(True)}" for name, v in self.cells.items()]
        table = braces("\n".join(cells + [arm.source() for arm in self.arms]))
        return f"with handle {self.effect} {table}\n{self.rest.lines(expected)}"

    def run(self, frame: Frame) -> Value:
        cells = {name: [value.run(frame)] for name, value in self.cells.items()}
        home = frame.captured()
        home.variables.update(cells)
        prompt = Prompt(frame.machine)
        inside = home.captured()
        arms = {arm.operation: arm.installed(home, prompt) for arm in self.arms}
        inside.handlers = frame.handlers | {self.effect: arms}
        if any(arm.continuation for arm in self.arms):
            return prompt.start(lambda: returned(self.rest, inside))
        return returned(self.rest, inside)


@dataclass(eq=False)
class DiscardContinuation(Node):
    name: str

    def source(self, expected: bool = False) -> str:
        return f"discard({self.name})"

    def run(self, frame: Frame) -> Value:
        frame.variables[self.name].discard()
