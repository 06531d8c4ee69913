"""What every expression and statement has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from .dawn_types import Type
from .machine import Frame
from .values import Value


@dataclass(eq=False)
class Node(ABC):
    type: Type

    @abstractmethod
    def source(self, expected: bool = False) -> str:
        """Text that can be an operand. Unless its type is `expected`, the text must imply it."""

    @abstractmethod
    def run(self, frame: Frame) -> Value:
        """What the specification says that it does."""

    def lines(self, expected: bool = False) -> str:
        """The same, for the inside of a block."""
        return self.source(expected)

    def braced(self, expected: bool = False) -> str:
        return braces(self.lines(expected))

    def annotated(self, text: str, expected: bool) -> str:
        return text if expected else braces(f"let it: {self.type} = {text}\nit")


def braces(lines: str) -> str:
    return f"{{\n{lines}\n}}" if "\n" in lines else f"{{ {lines} }}"


def commas(texts: Iterable[object]) -> str:
    return ", ".join(map(str, texts))
