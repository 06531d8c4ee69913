"""The parser combinators of support.dawn.

The oracle's parser is a function that gives a value and the next position, or None.
"""

from collections.abc import Callable

from .builtin import Builtin
from .models import Callback
from .values import Value, first_of, pair

Parser = Callable[[Value, int], tuple[Value, int] | None]


def _parse(p: Parser, numbers: Value, at: int) -> Value:
    found = p(numbers, at)
    return first_of([pair(*found)] if found else [])


def _from_rule(rule: Callback) -> Parser:
    return lambda numbers, at: next((each.fields for each in rule(numbers, at).fields), None)


def _token(accepts: Callback) -> Parser:
    return lambda xs, at: (xs[at], at + 1) if at < len(xs) and accepts(xs[at]) else None


def _succeed(value: Value) -> Parser:
    return lambda _, at: (value, at)


def _chained(p: Parser, following: Callback) -> Parser:
    return lambda numbers, at: (found := p(numbers, at)) and following(found[0])(numbers, found[1])


def _converted(p: Parser, f: Callback) -> Parser:
    return _chained(p, lambda value: _succeed(f(value)))


def _paired(p: Parser, q: Parser) -> Parser:
    return _chained(p, lambda a: _converted(q, lambda b: pair(a, b)))


def _one_of(choices: tuple[Parser, ...]) -> Parser:
    return lambda numbers, at: next(filter(None, (each(numbers, at) for each in choices)), None)


def _repeated(p: Parser) -> Parser:
    def run(numbers: Value, at: int) -> tuple[Value, int]:
        items = []
        while (found := p(numbers, at)) and found[1] > at:
            items.append(found[0])
            at = found[1]
        return tuple(items), at

    return run


_ = Builtin.of
PARSE = _("parse", "(Parser[T], List[Int], Int) -> Option[(T, Int)]", _parse)
FROM_RULE = _("from_rule", "(fn(List[Int], Int) -> Option[(T, Int)]) -> Parser[T]", _from_rule)
TOKEN = _("token", "(fn(Int) -> Bool) -> Parser[Int]", _token)
SUCCEED = _("succeed", "(T) -> Parser[T]", _succeed)
PAIRED = _("paired", "(Parser[T], Parser[U]) -> Parser[(T, U)]", _paired)
CHAINED = _("chained", "(Parser[T], fn(T) -> Parser[U]) -> Parser[U]", _chained)
CONVERTED = _("converted", "(Parser[T], fn(T) -> U) -> Parser[U]", _converted)
EITHER = _("either", "(Parser[T], Parser[T]) -> Parser[T]", lambda p, q: _one_of((p, q)))
ONE_OF = _("one_of", "(List[Parser[T]]) -> Parser[T]", _one_of)
REPEATED = _("repeated", "(Parser[T]) -> Parser[List[T]]", _repeated)
LAZILY = _("lazily", "(fn() -> Parser[T]) -> Parser[T]", lambda make: lambda xs, at: make()(xs, at))
