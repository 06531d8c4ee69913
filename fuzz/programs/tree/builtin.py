"""A function or an operator of the library, with a model of it in Python."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from . import dawn_types as t
from .functions import Callee
from .machine import Frame
from .values import Unsuitable, Value, show

_LONGEST = 4000
_VARIABLES = {
    "T": t.variable("T"),
    "U": t.variable("U"),
    "K": t.variable("K", *t.KEY_TRAITS),
    "O": t.variable("O", "Ord"),
    "Q": t.variable("Q", "Eq"),
    "S": t.variable("S", "Show"),
}
_DATA = {each.name: each for each in (t.OPTION, t.RESULT, t.TAG, t.RING)}


def _parse_list(words: list[str]) -> list[t.Type]:
    found = []
    while words[-1] not in ")]":
        found.append(_parse(words))
    words.pop()
    return found


def _parse(words: list[str]) -> t.Type:
    """Takes a type's words from the end. A function is a callback, and may have any effects."""
    name = words.pop()
    if name == "(":
        return t.PAIR.of(*_parse_list(words))
    arguments = []
    if name == "fn" or (words and words[-1] == "["):
        words.pop()
        arguments = _parse_list(words)
    if name == "fn":
        return t.function(arguments, _parse(words), t.OPEN)
    return _VARIABLES.get(name) or t.Type(name, tuple(arguments), data=_DATA.get(name))


@dataclass(eq=False)
class Builtin(Callee):
    """Its name is a function's, or a text with a `{}` for each argument."""

    model: Callable[..., Value]
    weight: float

    @staticmethod
    def of(
        name: str,
        signature: str,
        model: Callable[..., Value],
        weight: float = 1,
        panics: bool = False,
    ) -> "Builtin":
        *parameters, result = _parse(re.findall(r"\w+|[][()]", "fn" + signature)[::-1]).arguments
        named = {f"p{i}": each for i, each in enumerate(parameters)}
        row = t.OPEN if any(each.name == "fn" for each in parameters) else t.PURE
        return Builtin(
            name, named, result, row, model, weight, may_panic=panics, runs_at_comptime=True
        )

    def call_source(self, arguments: list[str], style: str) -> str:
        if "{}" in self.name:
            return self.name.format(*arguments)
        return super().call_source(arguments, style)

    def invoke(self, frame: Frame) -> Value:
        def callback(closure: Value) -> Value:
            return lambda *arguments: closure(arguments, frame.handlers)

        arguments = [
            callback(value) if declared.name == "fn" else value
            for value, declared in zip(frame.variables.values(), self.parameters.values())
        ]
        result = self.model(*arguments)
        if type(result) in (tuple, str, bytes) or isinstance(result, dict):
            frame.machine.spend(len(result) // 32)
            if len(result) > _LONGEST:
                raise Unsuitable
        return result


@dataclass(eq=False)
class Say(Callee):
    """Prints its argument, and gives it back."""

    heading: str = ""

    def invoke(self, frame: Frame) -> Value:
        (value,) = frame.variables.values()
        frame.machine.write(self.heading + show(value) + "\n")
        return value


SAY = Say("say", {"x": _VARIABLES["S"]}, _VARIABLES["S"], t.IO)
# What `dbg` writes first, less the line and the column.
TRACE_HEADING = "[src/support.dawn] x = "
TRACED = Say(
    "traced", {"x": _VARIABLES["S"]}, _VARIABLES["S"], t.PURE, TRACE_HEADING, runs_at_comptime=True
)
