"""The operators, and the functions of std and support.dawn, that programs call.

In a signature, K is a key's type, and O, Q and S have Ord, Eq and Show.
"""

import math
import operator

from . import models as m
from .builtin import Builtin
from .control import items_of
from .values import I32, U8, Char, compare, equal, first_of, hash_of, pair, sort_key, wrap

_ = Builtin.of
_INTS = "(Int, Int) -> Int"
_FLOATS = "(Float, Float) -> Float"

ADD = _("({} + {})", _INTS, lambda a, b: wrap(a + b), 6)
SUBTRACT = _("({} - {})", _INTS, lambda a, b: wrap(a - b), 4)
MULTIPLY = _("({} * {})", _INTS, lambda a, b: wrap(a * b), 3)
REMAINDER = _("({} % {})", _INTS, m.remainder, 2, panics=True)
DIVIDE = _("({} / {})", _INTS, m.divide, 2, panics=True)
XOR = _("({} ^ {})", _INTS, operator.xor)
MASK = _("({} & {})", _INTS, operator.and_)
EQUAL = _("({} == {})", "(Q, Q) -> Bool", equal, 5)
AT_MOST = _("({} <= {})", "(Int, Int) -> Bool", operator.le)
LESS = _("({} < {})", "(Int, Int) -> Bool", operator.lt, 4)
ADD_FLOATS = _("({} + {})", _FLOATS, operator.add, 2)
MULTIPLY_FLOATS = _("({} * {})", _FLOATS, operator.mul, 2)
TO_INT = _("to_int({})", "(Float) -> Int", m.to_int)
TO_FLOAT = _("to_float({})", "(Int) -> Float", float, 2)
TO_U8 = _("u8.wrap({})", "(Int) -> U8", lambda n: U8(n & 255))
TO_I32 = _("i32.wrap({})", "(Int) -> I32", lambda n: I32(wrap(n, 32)))
TO_CHAR = _(
    "char.of(({} & 1023) + 32).unwrap_or('?')",
    "(Int) -> Char",
    lambda n: Char(chr((n & 1023) + 32)),
)
CODE = _("char.code({})", "(Char) -> Int", ord, 0.3)

_NUMBERS = [
    *(ADD, SUBTRACT, MULTIPLY, REMAINDER, MASK, EQUAL, LESS, TO_FLOAT, TO_U8, TO_I32, TO_CHAR),
    *(AT_MOST, DIVIDE, XOR, ADD_FLOATS, MULTIPLY_FLOATS, TO_INT, CODE),
    _("({} / ({} | 1))", _INTS, lambda a, b: m.divide(a, b | 1)),
    _("({} / 4)", "(Int) -> Int", lambda a: m.divide(a, 4), 0.5),
    _("({} % 8)", "(Int) -> Int", lambda a: m.remainder(a, 8), 0.5),
    _("({} | {})", _INTS, operator.or_),
    _("({} << {})", _INTS, lambda a, b: wrap(a << (b & 63))),
    _("({} >> {})", _INTS, lambda a, b: a >> (b & 63)),
    _("({} >>> {})", _INTS, lambda a, b: wrap(a % 2**64 >> (b & 63))),
    _("rotated({}, 7)", "(Int) -> Int", lambda a: (a << 7 | a >> 25) % 2**32, 0.5),
    _("rotated_back({}, 13)", "(Int) -> Int", lambda a: (a % 2**64 >> 13) + (a << 19) % 2**32, 0.5),
    _("(-{})", "(Int) -> Int", lambda a: wrap(-a), 0.5),
    _("(~{})", "(Int) -> Int", operator.invert, 0.5),
    _("doubled", "(Int) -> Int", lambda a: wrap(2 * a), 0.3),
    _("({} - {})", _FLOATS, operator.sub, 2),
    _("({} / {})", _FLOATS, m.divide_floats, 2),
    _("({} % {})", _FLOATS, lambda a, b: math.nan if math.isinf(a) or b == 0 else math.fmod(a, b)),
    _("(-{})", "(Float) -> Float", operator.neg),
    _("doubled", "(Float) -> Float", lambda a: a + a, 0.3),
    _("math.sqrt({})", "(Float) -> Float", lambda a: math.nan if a < 0 else math.sqrt(a)),
    _("({} < {})", "(Float, Float) -> Bool", operator.lt),
    _("({} >= {})", "(Float, Float) -> Bool", operator.ge),
    _("({} >= {})", "(Int, Int) -> Bool", operator.ge, 2),
    _("({} + {})", "(U8, U8) -> U8", lambda a, b: U8(a + b & 255)),
    _("({} * {})", "(U8, U8) -> U8", lambda a, b: U8(a * b & 255)),
    _("(~{})", "(U8) -> U8", lambda a: U8(255 - a)),
    _("({} - {})", "(I32, I32) -> I32", lambda a, b: I32(wrap(a - b, 32))),
    _("({} * {})", "(I32, I32) -> I32", lambda a, b: I32(wrap(a * b, 32))),
    _("u8.to_int({})", "(U8) -> Int", int, 0.3),
    _("i32.to_int({})", "(I32) -> Int", int, 0.3),
    _("(not {})", "(Bool) -> Bool", operator.not_),
    _("({} != {})", "(Q, Q) -> Bool", lambda a, b: not equal(a, b), 2),
    _("({} <= {})", "(O, O) -> Bool", lambda a, b: compare(a, b) <= 0),
    _("({} > {})", "(O, O) -> Bool", lambda a, b: compare(a, b) > 0),
    _("cmp", "(O, O) -> Int", compare, 2),
    _(
        "({} + {})",
        "(Tag, Tag) -> Tag",
        lambda a, b: a._replace(fields=(wrap(a.fields[0] + b.fields[0]),)),
    ),
]

REPEAT = _("str.repeat", "(String, Small) -> String", lambda s, n: s * min(n, 5000))
UTF8 = _("bytes.utf8", "(String) -> Bytes", str.encode)
APPEND = _("({} ++ {})", "(String, String) -> String", operator.add, 12)
CHARS = _("str.chars", "(String) -> List[String]", tuple)
CODE_POINTS = _("code_points", "(String) -> List[Char]", lambda s: tuple(map(Char, s)))

_TEXT = [
    *(REPEAT, UTF8, APPEND, CHARS, CODE_POINTS),
    _("str.take", "(String, Small) -> String", lambda s, n: m.part(s, 0, n)),
    _("str.drop", "(String, Small) -> String", lambda s, n: m.part(s, n, len(s)), 2),
    _("str.reverse", "(String) -> String", lambda s: s[::-1], 0.5),
    _(
        'str.replace({}, "a", {})',
        "(String, String) -> String",
        lambda s, to: s.replace("a", to),
        0.3,
    ),
    _('str.split({}, "a")', "(String) -> List[String]", lambda s: tuple(s.split("a"))),
    _("str.at", "(String, Small) -> Char", lambda s, i: Char(m.element(s, i)), panics=True),
    _("str.contains", "(String, String) -> Bool", operator.contains, 0.5),
    _("str.starts_with", "(String, String) -> Bool", str.startswith, 0.5),
    _("str.ends_with", "(String, String) -> Bool", str.endswith, 0.5),
    _(
        "str.index_of",
        "(String, String) -> Option[Int]",
        lambda s, sub: first_of([s.find(sub)] * (sub in s)),
    ),
    _("join", "(List[String], String) -> String", lambda xs, between: between.join(xs)),
    _("from_code_points", "(List[Char]) -> String", "".join, 0.3),
    _("({} ++ {})", "(Bytes, Bytes) -> Bytes", operator.add, 6),
    _(
        "bytes.freeze(bytes.put(bytes.put_bytes(bytes.buf(), {}), {} & 255))",
        "(Bytes, Int) -> Bytes",
        lambda b, n: b + bytes([n & 255]),
    ),
    _("bytes.at", "(Bytes, Small) -> Int", m.element, 0.3, panics=True),
    _("bytes.to_hex", "(Bytes) -> String", bytes.hex, 0.3),
]

RANGE = _("range", "(Small, Small) -> List[Int]", lambda a, b: tuple(range(a, b)[:5000]))
MAP = _("list.map", "(List[T], fn(T) -> U) -> List[U]", lambda xs, f: tuple(map(f, xs)), 2)
PUSH = _("({} ++ [{}])", "(List[T], T) -> List[T]", lambda xs, x: (*xs, x), 10)
CHANGE = _("change", "(List[T], Int, fn(T) -> T) -> List[T]", m.change)
PICK = _("pick", "(List[T], Int, T) -> T", lambda xs, i, x: xs[m.within(i, len(xs))] if xs else x)

CONCATENATE = _("({} ++ {})", "(List[T], List[T]) -> List[T]", operator.add, 3)
SET = _("list.set", "(List[T], Small, T) -> List[T]", m.replace, panics=True)
TAKE = _("list.take", "(List[T], Small) -> List[T]", lambda xs, n: m.part(xs, 0, n))
DROP = _("list.drop", "(List[T], Small) -> List[T]", lambda xs, n: m.part(xs, n, len(xs)))
REVERSE = _("list.reverse", "(List[T]) -> List[T]", lambda xs: xs[::-1], 0.5)
FILTER = _("filter", "(List[T], fn(T) -> Bool) -> List[T]", lambda xs, f: tuple(filter(f, xs)))
FLAT_MAP = _(
    "list.flat_map",
    "(List[T], fn(T) -> List[U]) -> List[U]",
    lambda xs, f: tuple(y for x in xs for y in f(x)),
    0.5,
)
ZIP = _("list.zip", "(List[T], List[U]) -> List[(T, U)]", lambda xs, ys: tuple(map(pair, xs, ys)))
ENUMERATE = _(
    "list.enumerate", "(List[T]) -> List[(Int, T)]", lambda xs: tuple(map(pair, range(len(xs)), xs))
)
FOLD = _("fold", "(List[T], U, fn(U, T) -> U) -> U", m.fold)
ALL = _("list.all", "(List[T], fn(T) -> Bool) -> Bool", lambda xs, f: all(map(f, xs)))
ANY = _("list.any", "(List[T], fn(T) -> Bool) -> Bool", lambda xs, f: any(map(f, xs)), 0.5)
FIND = _(
    "list.find", "(List[T], fn(T) -> Bool) -> Option[T]", lambda xs, f: first_of(filter(f, xs))
)
PARTITION = _("list.partition", "(List[T], fn(T) -> Bool) -> (List[T], List[T])", m.partition, 0.3)
GET = _("get", "(List[T], Small) -> Option[T]", lambda xs, i: first_of(m.part(xs, i, i + 1)), 2)
LAST = _("list.last", "(List[T]) -> Option[T]", lambda xs: first_of(xs[-1:]))
INDEX = _("{}[{}]", "(List[T], Small) -> T", m.element, 2, panics=True)
PUT = _(
    "put", "(List[T], Int, T) -> List[T]", lambda xs, i, x: m.change(xs, i, lambda _: x) or (x,), 8
)

_LISTS = [
    *(RANGE, MAP, PUSH, CHANGE, PICK, PUT, CONCATENATE, SET, TAKE, DROP, REVERSE, FILTER, FLAT_MAP),
    *(ZIP, ENUMERATE, FOLD, ALL, ANY, FIND, PARTITION, GET, LAST, INDEX),
    _("list.unique", "(List[K]) -> List[K]", lambda xs: tuple(m.members(xs)), 0.3),
    _("sort", "(List[O]) -> List[O]", lambda xs: tuple(sorted(xs, key=sort_key)), 0.5),
    _("sort_on", "(List[T], fn(T) -> Int) -> List[T]", lambda xs, f: tuple(sorted(xs, key=f)), 0.2),
    _(
        "list.drop_while",
        "(List[T], fn(T) -> Bool) -> List[T]",
        lambda xs, f: xs[m.leading(xs, f) :],
        0.3,
    ),
    _("list.contains", "(List[Q], Q) -> Bool", lambda xs, x: any(equal(y, x) for y in xs)),
    _("max", "(List[O]) -> Option[O]", lambda xs: first_of(sorted(xs, key=sort_key)[-1:]), 0.3),
    _(
        "{}[{}]",
        "(Ring[T], Int) -> T",
        lambda r, i: items_of(r)[m.within(i, len(items_of(r)))],
        0.2,
    ),
    _("gather", "(Ring[T]) -> List[T]", items_of, 0.2),
]

MAP_FROM = _("map.from", "(List[(K, T)]) -> Map[K, T]", lambda xs: dict(x.fields for x in xs))
SET_FROM = _("set.from", "(List[K]) -> Set[K]", m.members)
MAP_INSERT = _("map.insert", "(Map[K, T], K, T) -> Map[K, T]", lambda d, k, v: d | {k: v}, 8)
REMOVE = {
    "Map": _("map.remove", "(Map[K, T], K) -> Map[K, T]", m.without, 4),
    "Set": _("set.remove", "(Set[K], K) -> Set[K]", m.without, 4),
}
KEYS = {
    "Map": _("map.keys", "(Map[K, T]) -> List[K]", tuple),
    "Set": _("set.to_list", "(Set[K]) -> List[K]", tuple),
}
MAP_GET = _("map.get", "(Map[K, T], K) -> Option[T]", lambda d, k: first_of([d.get(k)] * (k in d)))
MAP_HAS = _("map.has", "(Map[K, T], K) -> Bool", operator.contains)
MAP_INDEX = _("{}[{}]", "(Map[K, T], K) -> T", m.value_for, 0.5, panics=True)
SET_HAS = _("set.has", "(Set[K], K) -> Bool", operator.contains)

_TABLES = [
    *(MAP_FROM, SET_FROM, MAP_INSERT, MAP_GET, SET_HAS, *REMOVE.values(), *KEYS.values()),
    *(MAP_HAS, MAP_INDEX),
    _("map.values", "(Map[K, T]) -> List[T]", lambda d: tuple(d.values())),
    _("map.entries", "(Map[K, T]) -> List[(K, T)]", items_of),
    _("gather", "(Map[K, T]) -> List[(K, T)]", items_of, 0.3),
    _("set.insert", "(Set[K], K) -> Set[K]", lambda s, k: m.members((*s, k)), 8),
]

HASH = _("hash", "(K) -> Int", hash_of, 3)
LENGTH = {
    "String": _("len", "(String) -> Int", len),
    "Bytes": _("len", "(Bytes) -> Int", len, 0.3),
    "List": _("len", "(List[T]) -> Int", len, 3),
    "Map": _("len", "(Map[K, T]) -> Int", len),
    "Set": _("len", "(Set[K]) -> Int", len),
}
SLICE = {
    "String": _("str.slice", "(String, Small, Small) -> String", m.part),
    "Bytes": _("bytes.slice", "(Bytes, Small, Small) -> Bytes", m.part),
    "List": _("list.slice", "(List[T], Small, Small) -> List[T]", m.part),
}
UNWRAP_OR = _("unwrap_or", "(Option[T], T) -> T", lambda o, x: o.fields[0] if o.fields else x)
ATTEMPT = _("attempt", "(fn() -> T) -> Result[T, String]", m.attempt)
BRACKET = _("bracket", "(T, fn(T) -> Unit, fn(T) -> U) -> U", m.bracket)
ATTEMPT.runs_at_comptime = BRACKET.runs_at_comptime = False

LIBRARY = [
    *_NUMBERS,
    *_TEXT,
    *_LISTS,
    *_TABLES,
    *LENGTH.values(),
    *SLICE.values(),
    HASH,
    UNWRAP_OR,
    _('expect({}, "absent")', "(Option[T]) -> T", m.expect, panics=True),
]
