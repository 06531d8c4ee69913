"""A whole program: its module's text, and what it must print."""

import re
from dataclasses import dataclass, field

from .dawn_types import DataType, generics_source
from .effects import Effect
from .functions import Function, parameters_source
from .machine import Frame, Machine, Panic
from .node import Node, commas
from .traits import Trait
from .values import Unsuitable, Value

# The one parameter of a program. It is 0, but no pass can know that.
ZERO = "zero"
_FUEL = 12_000


@dataclass(eq=False)
class Constant:
    name: str
    value: Node

    def source(self) -> str:
        return f"const {self.name}: {self.value.type} = {self.value.source(True)}"


@dataclass(eq=False)
class ConstantUse(Node):
    constant: Constant
    # As a `comptime` block, and not by its name.
    is_inline: bool

    def source(self, expected: bool = False) -> str:
        if self.is_inline:
            return f"(comptime {self.constant.value.braced()})"
        return self.constant.name

    def run(self, frame: Frame) -> Value:
        return frame.machine.constants[self.constant.name]


@dataclass(eq=False)
class TypeDeclaration:
    name: str
    data: DataType

    def source(self) -> str:
        body = " | ".join(
            f"{{ {parameters_source(each.fields)} }}"
            if self.data.is_record
            else each.name + (f"({parameters_source(each.fields)})" if each.fields else "")
            for each in self.data.constructors
        )
        derived = commas(sorted(self.data.traits & {"Ord", "Show"}))
        derive = f" derive {derived}" if derived else ""
        return f"type {self.name}{generics_source(self.data.parameters)} = {body}{derive}"


Declaration = TypeDeclaration | Effect | Trait | Constant | Function


@dataclass(frozen=True)
class Answer:
    # Both streams, in the order written.
    output: str
    # The message of the panic that ends it, if one does.
    panic: str | None


def words_in(text: str) -> set[str]:
    """But not those that a module's name qualifies."""
    return set(re.findall(r"(?<!\w\.)\b\w+", text))


def _names_of(declaration: Declaration) -> set[str]:
    if isinstance(declaration, TypeDeclaration):
        return {declaration.name, *(each.name for each in declaration.data.constructors)}
    if isinstance(declaration, Trait):
        return {declaration.name, *(each.name for each in declaration.methods)}
    return {declaration.name}


@dataclass(eq=False)
class Program:
    seed: int
    body: Node
    # Each comes after those that it uses.
    declarations: list[Declaration] = field(default_factory=list)

    def source(self) -> str:
        """Without imports, and without the declarations that nothing mentions."""
        texts = [f"pub fn run({ZERO}: Int) -> Unit !io = {self.body.braced(True)}\n"]
        words = words_in(texts[0])
        for declaration in reversed(self.declarations):
            if words & _names_of(declaration):
                texts.append(declaration.source())
                words |= words_in(texts[-1])
        return "\n\n".join(reversed(texts))

    def answer(self) -> Answer:
        """Raises Unsuitable if the oracle has none."""
        machine = Machine(_FUEL)
        try:
            for declaration in self.declarations:
                if isinstance(declaration, Constant):
                    value = declaration.value.run(Frame(machine, {}, {}))
                    machine.constants[declaration.name] = value
        except Panic:
            raise Unsuitable from None
        # `dbg` is silent in a constant.
        machine.output.clear()
        try:
            self.body.run(Frame(machine, {ZERO: 0}, {}))
            return Answer("".join(machine.output), None)
        except Panic as panic:
            return Answer("".join(machine.output), str(panic))
        finally:
            machine.end_threads()
