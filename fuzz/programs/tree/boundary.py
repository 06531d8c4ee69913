"""What happens to a function value that enters or leaves a function with effect variables.

The two sides name its effects differently: the caller's `!Ask` may be the callee's `!e`. The
oracle translates the handlers at each crossing, so it needs no keys, unlike the compiler.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from .dawn_types import EFFECT_VARIABLES, Row, Type
from .machine import Evidence, restricted
from .values import Value, construct


@dataclass(frozen=True)
class Boundary:
    # What each of the callee's variables stands for, in the caller's terms.
    rows: dict[str, Row]

    def for_callee(self, evidence: Evidence) -> Evidence:
        return evidence | {name: restricted(evidence, row) for name, row in self.rows.items()}

    def _for_caller(self, evidence: Evidence, declared: Row) -> Evidence:
        """An effect that the row names is not answered by a variable's handler."""
        translated: Evidence = {}
        for name in sorted(declared & EFFECT_VARIABLES):
            translated |= evidence[name]
        return translated | restricted(evidence, declared - EFFECT_VARIABLES)

    def cross(self, value: Value, declared: Type, enters: bool) -> Value:
        """`declared` is its type in the callee's signature."""
        if not any(part.row & EFFECT_VARIABLES for part in declared.parts()):
            return value
        if declared.name == "List":
            return tuple(self.cross(each, declared.arguments[0], enters) for each in value)
        if declared.data:
            fields = zip(value.fields, declared.fields(value.constructor))
            return construct(value.constructor, *(self.cross(*each, enters) for each in fields))

        def call(arguments: Sequence[Value], given: Evidence) -> Value:
            crossed = [self.cross(*each, not enters) for each in zip(arguments, declared.arguments)]
            evidence = self._for_caller(given, declared.row) if enters else self.for_callee(given)
            return self.cross(value(crossed, evidence), declared.arguments[-1], enters)

        return call
