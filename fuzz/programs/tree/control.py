"""Blocks, branches, loops and jumps."""

from dataclasses import dataclass

from .machine import Break, Continue, Frame, Panic, Return
from .node import Node, braces
from .patterns import Bind, Pattern
from .values import Data, Value, pair


@dataclass(eq=False)
class Statement(Node):
    """It stands only in a block."""


@dataclass(eq=False)
class Let(Statement):
    pattern: Pattern
    value: Node
    keyword: str = "let"

    def source(self, expected: bool = False) -> str:
        if isinstance(self.pattern, Bind) and self.pattern.name != "_":
            name = self.pattern.name
            return f"{self.keyword} {name}: {self.value.type} = {self.value.source(True)}"
        return f"let {self.pattern.source()} = {self.value.source()}"

    def run(self, frame: Frame) -> Value:
        self.pattern.matches(self.value.run(frame), frame.variables)


@dataclass(eq=False)
class Assign(Statement):
    name: str
    is_cell: bool
    value: Node

    def source(self, expected: bool = False) -> str:
        return f"{self.name} = {self.value.source(True)}"

    def run(self, frame: Frame) -> Value:
        value = self.value.run(frame)
        if self.is_cell:
            frame.variables[self.name][0] = value
        else:
            frame.variables[self.name] = value


@dataclass(eq=False)
class Block(Node):
    statements: list[Node]
    result: Node

    def lines(self, expected: bool = False) -> str:
        lines = [each.source() for each in self.statements] + [self.result.lines(expected)]
        if len(lines) > 1 and lines[-1] == "()":
            lines.pop()
        return "\n".join(lines)

    def source(self, expected: bool = False) -> str:
        return self.braced(expected)

    def run(self, frame: Frame) -> Value:
        frame.machine.spend(len(self.statements))
        for statement in self.statements:
            statement.run(frame)
        return self.result.run(frame)


@dataclass(eq=False)
class If(Node):
    condition: Node
    then: Node
    otherwise: Node

    def source(self, expected: bool = False) -> str:
        then, otherwise = self.then.braced(expected), self.otherwise.braced(expected)
        return f"(if ({self.condition.source()}) {then} else {otherwise})"

    def run(self, frame: Frame) -> Value:
        return (self.then if self.condition.run(frame) else self.otherwise).run(frame)


@dataclass(eq=False)
class ShortCircuit(Node):
    operator: str
    left: Node
    right: Node

    def source(self, expected: bool = False) -> str:
        return f"({self.left.source()} {self.operator} {self.right.source()})"

    def run(self, frame: Frame) -> Value:
        left = self.left.run(frame)
        return left if left == (self.operator == "||") else self.right.run(frame)


@dataclass(eq=False)
class Arm:
    pattern: Pattern
    guard: Node | None
    body: Node


@dataclass(eq=False)
class Match(Node):
    subject: Node
    arms: list[Arm]

    def source(self, expected: bool = False) -> str:
        arms = "".join(
            f"{arm.pattern.source()}{f' if {arm.guard.source()}' if arm.guard else ''}"
            f" -> {arm.body.source(expected)},\n"
            for arm in self.arms
        )
        return f"(match ({self.subject.source()}) {{\n{arms}}})"

    def run(self, frame: Frame) -> Value:
        subject = self.subject.run(frame)
        for arm in self.arms:
            if arm.pattern.matches(subject, frame.variables):
                if arm.guard is None or arm.guard.run(frame):
                    return arm.body.run(frame)
        raise LookupError("no arm matches")


@dataclass(eq=False)
class Jump(Node):
    """`break`, `continue`, or `return` or `panic` with a value."""

    keyword: str
    value: Node | None = None

    def lines(self, expected: bool = False) -> str:
        if self.value is None:
            return self.keyword
        value = self.value.source(True)
        return f"panic({value})" if self.keyword == "panic" else f"return {value}"

    def source(self, expected: bool = False) -> str:
        return self.braced()

    def run(self, frame: Frame) -> Value:
        if self.value is None:
            raise Break if self.keyword == "break" else Continue
        raise (Panic if self.keyword == "panic" else Return)(self.value.run(frame))


@dataclass(eq=False)
class Propagate(Node):
    value: Node

    def source(self, expected: bool = False) -> str:
        return f"({self.value.source()}?)"

    def run(self, frame: Frame) -> Value:
        value = self.value.run(frame)
        if value.constructor.tag != 0:
            raise Return(value)
        return value.fields[0]


def returned(body: Node, frame: Frame) -> Value:
    frame.machine.spend(3)
    try:
        return body.run(frame)
    except Return as jump:
        return jump.args[0]


def _goes_on(body: Node, frame: Frame) -> bool:
    frame.machine.spend(2)
    try:
        body.run(frame)
    except Break:
        return False
    except Continue:
        pass
    return True


def items_of(collection: Value) -> tuple[Value, ...]:
    if type(collection) is dict:
        return tuple(pair(key, value) for key, value in collection.items())
    if type(collection) is Data:
        first, others = collection.fields
        return (first, *others)
    return tuple(collection)


@dataclass(eq=False)
class For(Statement):
    """Over a collection, or from one Int to `end`."""

    pattern: Pattern
    start: Node
    end: Node | None
    body: Node

    def source(self, expected: bool = False) -> str:
        items = f"({self.start.source()})" + (f"..({self.end.source()})" if self.end else "")
        return f"for {self.pattern.source()} in {items} {self.body.braced(True)}"

    def run(self, frame: Frame) -> Value:
        start = self.start.run(frame)
        for item in range(start, self.end.run(frame)) if self.end else items_of(start):
            self.pattern.matches(item, frame.variables)
            if not _goes_on(self.body, frame):
                break


@dataclass(eq=False)
class While(Statement):
    """A counter bounds the rounds."""

    counter: str
    rounds: int
    condition: Node
    body: Node

    def source(self, expected: bool = False) -> str:
        n = self.counter
        body = braces(f"{n} = {n} + 1\n{self.body.lines(True)}")
        return f"var {n} = 0\nwhile ({n} < {self.rounds} && {self.condition.source()}) {body}"

    def run(self, frame: Frame) -> Value:
        frame.variables[self.counter] = 0
        while frame.variables[self.counter] < self.rounds and self.condition.run(frame):
            frame.variables[self.counter] += 1
            if not _goes_on(self.body, frame):
                break


@dataclass(eq=False)
class Print(Node):
    text: Node

    def source(self, expected: bool = False) -> str:
        return f"println({self.text.source()})"

    def run(self, frame: Frame) -> Value:
        frame.machine.write(self.text.run(frame) + "\n")
