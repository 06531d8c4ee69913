"""The types, effects and traits with which a program starts."""

from ..tree import dawn_types as t
from ..tree.data import Field
from ..tree.dawn_types import DataType, Type
from ..tree.effects import Effect, Operation
from ..tree.functions import Function
from ..tree.program import TypeDeclaration
from ..tree.traits import Method, Trait
from . import calls, flow
from .functions import inside_of
from .generator import Generator, Statements

_SCALARS = {
    t.INT: 6,
    t.STRING: 6,
    t.FLOAT: 3,
    t.BOOL: 2,
    t.UNIT: 0.7,
    t.CHAR: 0.5,
    t.BYTES: 0.7,
    t.U8: 0.3,
    t.I32: 0.3,
    t.TAG.of(): 0.5,
}
_KEYS = {t.INT: 5, t.STRING: 3, t.TAG.of(): 2, t.PAIR.of(t.INT, t.BOOL): 0.5, t.list_of(t.INT): 0.3}
_SHAPES = {"List": 6, "Map": 3, "Set": 1.5, "Option": 2, "Result": 1, "Pair": 2, "Triple": 0.5}
_SHAPES |= {"fn": 2, "Ring": 0.3, "record": 3, "sum": 3}


def _part(g: Generator) -> Type:
    simple = [each for each in g.palette if len(list(each.parts())) <= 3]
    return g.choice(simple) if g.chance(0.5) else g.weighted(_SCALARS)


def declare(g: Generator, data: DataType, fields: list[Type]) -> None:
    """`fields` are those that decide its traits: all but its parameters and itself."""
    data.traits = frozenset(
        trait for trait in t.ALL_TRAITS if all(t.has_builtin_trait(f, trait) for f in fields)
    )
    g.declarations.append(TypeDeclaration(data.name, data))


def _data_type(g: Generator, is_record: bool) -> Type:
    parameters = (t.variable("X"),) if g.chance(0.35) else ()
    data = DataType(g.name("D"), parameters, is_record)
    own = data.of(*parameters)
    fields = []
    for tag in range(1 if is_record else g.choice((1, 2, 2, 3, 4))):
        parts = [_part(g) for _ in range(g.randint(is_record, 3) if g.chance(0.97) else 20)]
        types = [t.BOOL if each == t.UNIT else each for each in parts]
        types += list(parameters) * (tag == 0 or g.chance(0.5))
        fields += [each for each in types if each not in parameters]
        types += [own] * (g.choice((0, 0, 1, 2)) if tag > 0 else 0)
        g.shuffle(types)
        data.add(data.name if is_record else g.name("K"), **{g.name("x"): each for each in types})
    declare(g, data, fields)
    return data.of(*(_part(g) for _ in parameters))


def add_type(g: Generator, shape: str | None = None) -> None:
    shape = shape or g.weighted(_SHAPES)
    generic = {"Option": t.OPTION, "Result": t.RESULT, "Pair": t.PAIR, "Triple": t.TRIPLE}
    generic["Ring"] = t.RING
    if shape in generic:
        made = generic[shape].of(*(_part(g) for _ in generic[shape].parameters))
    elif shape == "fn":
        row = g.some_of(t.IO | {effect.name for effect in g.effects}, 0.4)
        made = t.function([_part(g) for _ in range(g.randint(0, 2))], _part(g), row)
    elif shape in ("record", "sum"):
        made = _data_type(g, shape == "record")
    elif shape == "List":
        made = t.list_of(_part(g))
    else:
        made = Type(shape, (g.weighted(_KEYS),) + (_part(g),) * (shape == "Map"))
    g.palette.append(made)


def add_scalar(g: Generator) -> None:
    g.palette.append(g.weighted(_SCALARS))


def add_effect(g: Generator, is_control: bool) -> None:
    name = g.name("E")
    operations = []
    for _ in range(g.choice((1, 1, 2))):
        parameters = {g.name("p"): g.choice(g.palette) for _ in range(g.choice((0, 1, 1, 2)))}
        operations.append(
            Operation(g.name("op"), parameters, g.choice(g.palette), frozenset({name}))
        )
    g.effects.append(Effect(name, is_control, operations))
    g.declarations.append(g.effects[-1])


def _method_body(g: Generator, method: Method, subject: Type, lower: list[Method]) -> Function:
    """It calls only `lower`, and only on what a bound provides, so the calls end."""
    binding = {method.variables[0]: subject}
    parameters = {name: t.substitute(each, binding) for name, each in method.parameters.items()}
    own = Function(method.name, parameters, t.substitute(method.result, binding), method.row)
    scope = inside_of(own, 2)
    receiver = scope.variables[0]
    made: Statements = ([], [])
    if subject.data is t.RING:
        made = calls.bound(g, Field(subject.arguments[0], receiver.use(), "first"))
        receiver = made[1][0]
    callees = [each for each in lower if receiver.type.bounds and each.row <= own.row]
    if callees:
        callee = g.choice(callees)
        here = scope.plus(*made[1]).at_most(0)
        nodes, variables = calls.bound(
            g, calls.call_of(g, here, callee, {callee.variables[0]: receiver.type})
        )
        made = made[0] + nodes, made[1] + variables
    own.body = flow.after(g, scope, own.result, made)
    return own


def add_trait(g: Generator) -> None:
    name = g.name("Tr")
    own = t.variable("X", name)
    trait = Trait(name, own)
    for _ in range(g.randint(1, 2)):
        types = [own] + [g.choice([own, *g.palette]) for _ in range(g.randint(0, 1))]
        result, row = g.choice([own, *g.palette]), g.some_of(t.IO, 0.4)
        trait.methods.append(Method(g.name("do"), {g.name("p"): p for p in types}, result, row))
    required, *others = trait.methods
    element = t.variable("Y", name)
    plain = [each for each in g.palette if not each.arguments and each != t.INT]
    subjects = [t.INT, *g.sample(plain, min(1, len(plain))), t.RING.of(element)]
    for method in others:
        method.bodies[""] = _method_body(g, method, own, [required])
    for subject in subjects:
        for method in [required] + [each for each in others if g.chance(0.3)]:
            method.bodies[subject.name] = _method_body(g, method, subject, trait.methods)
    trait.subjects = subjects
    g.palette.append(t.RING.of(g.choice(subjects[:-1])))
    g.traits.append(trait)
    g.declarations.append(trait)
    g.callees += trait.methods
