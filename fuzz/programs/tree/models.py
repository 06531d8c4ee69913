"""What the library's functions compute, where that takes more than a line."""

import math
from collections.abc import Callable

from .machine import Discard, Panic
from .values import ERR, OK, Members, Value, construct, pair, show, wrap

Callback = Callable[..., Value]


def divide(a: int, b: int) -> int:
    if b == 0:
        raise Panic("Int division by zero")
    return wrap(abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1))


def remainder(a: int, b: int) -> int:
    if b == 0:
        raise Panic("Int modulo by zero")
    return abs(a) % abs(b) * (-1 if a < 0 else 1)


def divide_floats(a: float, b: float) -> float:
    return a / b if b != 0 else a * math.copysign(math.inf, b)


def to_int(x: float) -> int:
    return 0 if math.isnan(x) else min(int(max(-(2.0**63), min(x, 2.0**63))), 2**63 - 1)


def part(whole: Value, start: int, end: int) -> Value:
    return whole[max(start, 0) : max(end, 0)]


def element(sequence: Value, i: int) -> Value:
    if not 0 <= i < len(sequence):
        raise Panic(f"index {i} out of bounds for length {len(sequence)}")
    return sequence[i]


def replace(xs: Value, i: int, x: Value) -> Value:
    element(xs, i)
    return (*xs[:i], x, *xs[i + 1 :])


def within(i: int, size: int) -> int:
    return (i & 0xFFFFFF) % size


def change(xs: Value, i: int, f: Callback) -> Value:
    return replace(xs, within(i, len(xs)), f(xs[within(i, len(xs))])) if xs else xs


def fold(xs: Value, so_far: Value, f: Callback) -> Value:
    for x in xs:
        so_far = f(so_far, x)
    return so_far


def leading(xs: Value, f: Callback) -> int:
    return next((i for i, x in enumerate(xs) if not f(x)), len(xs))


def partition(xs: Value, f: Callback) -> Value:
    verdicts = [(f(x), x) for x in xs]
    return pair(*(tuple(x for passes, x in verdicts if passes == side) for side in (True, False)))


def value_for(table: Value, key: Value) -> Value:
    if key not in table:
        raise Panic(f"key not found: {show(key)}")
    return table[key]


def without(table: Value, key: Value) -> Value:
    copy = type(table)(table)
    copy.pop(key, None)
    return copy


def members(xs: Value) -> Members:
    return Members((x, None) for x in xs)


def expect(option: Value) -> Value:
    if not option.fields:
        raise Panic("absent")
    return option.fields[0]


def attempt(f: Callback) -> Value:
    try:
        return construct(OK, f())
    except Panic as panic:
        return construct(ERR, str(panic).split(" at ")[0])


def bracket(resource: Value, release: Callback, body: Callback) -> Value:
    try:
        value = body(resource)
    except Panic:
        release(resource)
        raise
    except Discard as discard:
        try:
            release(resource)
        except Panic as panic:
            discard.failure = discard.failure or panic
        raise
    release(resource)
    return value
