"""A program's own traits."""

from dataclasses import dataclass, field

from .dawn_types import Type, generics_source
from .functions import Callee, Function
from .machine import Frame
from .values import Value, head


@dataclass(eq=False)
class Method(Callee):
    """Its first argument chooses among the bodies. The default is under the empty name."""

    bodies: dict[str, Function] = field(default_factory=dict)

    def invoke(self, frame: Frame) -> Value:
        receiver = frame.variables[next(iter(self.parameters))]
        return (self.bodies.get(head(receiver)) or self.bodies[""]).invoke(frame)


@dataclass(eq=False)
class Trait:
    name: str
    own_type: Type
    methods: list[Method] = field(default_factory=list)
    # A subject's type variables have bounds, which makes its impl conditional.
    subjects: list[Type] = field(default_factory=list)

    def source(self) -> str:
        own = [self.own_type]
        lines = [f"trait {self.name}[{self.own_type}] {{"]
        for method in self.methods:
            default = method.bodies.get("")
            lines.append(default.source(own) if default else method.signature(own))
        lines.append("}")
        for subject in self.subjects:
            variables = subject.variables()
            lines.append(f"\nimpl{generics_source(variables)} {self.name}[{subject}] {{")
            bodies = (method.bodies.get(subject.name) for method in self.methods)
            lines += [body.source(variables) for body in bodies if body] + ["}"]
        return "\n".join(lines)
