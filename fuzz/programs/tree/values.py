"""The oracle's values, and what Eq, Ord, Hash and Show give for them.

A List is a tuple, a Map a dict and Unit None. None of them is ever changed.
"""

import math
import struct
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from .dawn_types import OPTION, PAIR, RESULT, TAG, Constructor

Value = Any

_MOST_CELLS = 2000


class Unsuitable(Exception):
    """The program is too costly, or does what the specification leaves open."""


class Data(NamedTuple):
    constructor: Constructor
    fields: tuple[Value, ...]
    # Sharing can double this in each round of a loop.
    cells: int


class Members(dict[Value, None]):
    """A Set."""


class Char(str):
    pass


class U8(int):
    pass


class I32(int):
    pass


def construct(constructor: Constructor, *fields: Value) -> Data:
    cells = 1 + sum(each.cells for each in fields if type(each) is Data)
    if cells > _MOST_CELLS:
        raise Unsuitable
    return Data(constructor, fields, cells)


SOME, NONE = OPTION.constructors
OK, ERR = RESULT.constructors


def first_of(values: Iterable[Value]) -> Data:
    """As an Option."""
    for value in values:
        return construct(SOME, value)
    return construct(NONE)


def pair(first: Value, second: Value) -> Data:
    return construct(PAIR.constructors[0], first, second)


def wrap(number: int, bits: int = 64) -> int:
    half = 1 << bits - 1
    return (number + half & 2 * half - 1) - half


_HEADS = {
    int: "Int",
    float: "Float",
    bool: "Bool",
    type(None): "Unit",
    str: "String",
    bytes: "Bytes",
    tuple: "List",
    dict: "Map",
    Members: "Set",
}


def head(value: Value) -> str:
    """The name of its type, which chooses an impl."""
    kind = type(value)
    name: str = value.constructor.owner.name if kind is Data else _HEADS.get(kind, kind.__name__)
    return name


def equal(a: Value, b: Value) -> bool:
    # Python's own `==` takes a NaN inside a collection to equal itself.
    if type(a) is Data:
        return a.constructor is b.constructor and equal(a.fields, b.fields)
    if type(a) is tuple:
        return len(a) == len(b) and all(map(equal, a, b))
    if type(a) is dict:
        return a.keys() == b.keys() and all(equal(a[key], b[key]) for key in a)
    return bool(a == b)


def sort_key(value: Value) -> Value:
    if type(value) is Data:
        return value.constructor.tag, sort_key(value.fields)
    if type(value) is tuple:
        return tuple(map(sort_key, value))
    return 0 if value is None else value


def compare(a: Value, b: Value) -> int:
    left, right = sort_key(a), sort_key(b)
    return int(left > right) - int(left < right)


def _mixed(seed: int, parts: Iterable[int]) -> int:
    for part in parts:
        seed = 31 * seed + part & 0xFFFFFFFF
    return wrap(seed, 32)


def hash_of(value: Value) -> int:
    kind = type(value)
    if kind is Data:
        owner = value.constructor.owner
        if owner is TAG:
            return int(value.fields[0] & 3)
        seed = 31 + value.constructor.tag if len(owner.constructors) > 1 else 1
        return _mixed(seed, map(hash_of, value.fields))
    if kind is tuple:
        return _mixed(1, map(hash_of, value))
    if kind is str:
        return _mixed(0, (unit for (unit,) in struct.iter_unpack("<H", value.encode("utf-16-le"))))
    if kind is bytes:
        return _mixed(1, (wrap(byte, 8) for byte in value))
    if kind is bool:
        return 1231 if value else 1237
    if value is None:
        return 1
    number = ord(value) if kind is Char else value
    return wrap(number ^ number >> 32, 32)


def float_text(number: float) -> str:
    if math.isnan(number):
        return "NaN"
    if math.isinf(number):
        return "Infinity" if number > 0 else "-Infinity"
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    exact = Decimal(repr(number)).normalize()
    first, *others = map(str, exact.as_tuple().digits)
    return f"{'-' * (number < 0)}{first}.{''.join(others) or 0}E{exact.adjusted()}"


def _quoted(text: str, quote: str) -> str:
    for plain, escaped in (("\\", "\\"), ("\n", "n"), ("\t", "t"), ("\r", "r"), (quote, quote)):
        text = text.replace(plain, "\\" + escaped)
    return quote + text + quote


def _show_data(value: Data) -> str:
    constructor, shown = value.constructor, [show(each) for each in value.fields]
    if constructor.owner.is_record:
        named = ", ".join(f"{name}: {text}" for name, text in zip(constructor.fields, shown))
        return f"{constructor.name} {{ {named} }}"
    return f"{constructor.name}({', '.join(shown)})" if shown else constructor.name


def show(value: Value) -> str:
    kind = type(value)
    if kind is int:
        return str(value)
    if kind is Data:
        return _show_data(value)
    if kind is tuple:
        return f"[{', '.join(map(show, value))}]"
    if kind is dict:
        return f"map.from([{', '.join(f'({show(k)}, {show(v)})' for k, v in value.items())}])"
    if kind is Members:
        return f"set.from({show(tuple(value))})"
    if kind is str or kind is Char:
        return _quoted(value, '"' if kind is str else "'")
    if kind is float:
        return float_text(value)
    if kind is bytes:
        return f"<{len(value)} bytes>"
    return "()" if value is None else str(value).lower()
