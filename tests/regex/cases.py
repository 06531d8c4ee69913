"""Generates patterns, each with texts to search."""

import random
from typing import NamedTuple

ATOMS = [
    *"aaaabbbcc. ",
    *r"\d \w \W \s \S \n \x61 \141 \x{e9} \. é 日 😀 k K ſ σ \Qa.\E".split(),
    *r"[ab] [^a] [^\n] [a-c] [^\W\d] []a] [a-] [à-ÿ] [^日] [[:upper:]] [[:^alpha:]b]".split(),
    *r"\pL \PL \p{Lu} \p{Greek} \p{^Latin} [\p{Han}\d] \p{Any} [^\p{Any}]".split(),
]
EMPTY = ["", "", *r"^ $ \A \z \b \B (?m:^) (?m:$) (?m) (?s) (?U) (?s-m) \Q\E".split()]
BOUNDED = "? ? {2} {0} {1} {0,2} {1,3}".split()
LOOPS = "* * + + {2,} {0,} {1,}".split()
# The flag `i` changes only in a capturing group, as RE2 of 2022 loses the `B` of `b|(?i:b)`.
OPENINGS = "( ( ( (?: (?: (?: (?m: (?s: (?U: ((?i) ((?-i) (?P<name> (?P<é1>".split()
# Pieces of syntax, to be joined with no regard for the grammar.
FRAGMENTS = [
    *"()[]{}|*+?^$.\\-:,>=!aaibPpQEx0178_é",
    *r"( ) [ ] (? (?P< (?i (?- [^ [: :] [[:alpha:]] {1} {2, {3,2} {01} {1000} {1001} {40}".split(),
    *r"{1234567890} \p \p{ \pN \P{^ Greek} \x \x{ 10FFFF} 110000} \Q \E \b \d \z \Z \0 \8".split(),
]
ALPHABETS = ["ab", "ab", "abc", "abc \n", "aAbB1_. \n", "akKKsSſσςΣ", "abéÉ日😀 \0"]


class Part(NamedTuple):
    source: str
    can_be_empty: bool
    # Whether it has a loop, or an option that can be empty before another.
    is_intricate: bool = False


def joined(choose, parts):
    is_intricate = any(part.is_intricate for part in parts)
    empties = [part.can_be_empty for part in parts]
    if choose.random() < 0.35:
        source = "|".join(part.source for part in parts)
        return Part(source, any(empties), is_intricate or any(empties[:-1]))
    sources = [f"(?:{part.source})" if "|" in part.source else part.source for part in parts]
    return Part("".join(sources), all(empties), is_intricate)


def repeated(choose, body):
    # How RE2 leaves a loop whose body is intricate and can be empty depends on its code's layout.
    is_unsettled = body.can_be_empty and body.is_intricate
    repeat = choose.choice(BOUNDED if is_unsettled else BOUNDED + LOOPS)
    return Part(
        body.source + repeat + choose.choice(["", "", "?"]),
        body.can_be_empty or repeat.startswith(("*", "?", "{0")),
        body.is_intricate or repeat in LOOPS,
    )


def part(choose, depth):
    roll = choose.random()
    if depth == 0 or roll < 0.1:
        if choose.random() < 0.25:
            return Part(choose.choice(EMPTY), True)
        return Part(choose.choice(choose.choice([ATOMS[:10], ATOMS[:10], ATOMS])), False)
    if roll < 0.5:
        return joined(choose, [part(choose, depth - 1) for _ in range(choose.randint(2, 3))])
    body = part(choose, depth - 1)
    if len(body.source) != 1 or roll < 0.7:
        body = body._replace(source=f"{choose.choice(OPENINGS)}{body.source})")
    return body if roll < 0.65 else repeated(choose, body)


def text(choose, length):
    return "".join(choose.choices(choose.choice(ALPHABETS), k=length))


def generated(seed, count):
    choose = random.Random(seed)
    for source in "(a*)* (a*)+ (a*|b)* (a*b*)+c (?:a*)*(b) ((a*)(b?))* (|a)* (|a)+".split():
        yield source, ["", "b", "aab", "abac"]
    for _ in range(count):
        lengths = [choose.randint(0, 12) for _ in range(7)] + [60]
        source = choose.choice(["", "", "", "(?i)"]) + part(choose, choose.randint(1, 5)).source
        yield source, [text(choose, length) for length in lengths]


def scrambled(seed, count):
    """Patterns of which most are wrong."""
    choose = random.Random(seed)
    for _ in range(count):
        source = "".join(choose.choices(FRAGMENTS, k=choose.randint(1, 7)))
        yield source, [source, source.replace("\\", ""), text(choose, 8)]


def long_matches(seed):
    """Matches that outgrow a trail, patterns that outgrow any table, and long series."""
    choose = random.Random(seed)
    letters = "".join(choose.choices("ab", k=5000))
    words = ["".join(choose.choices("abc", k=choose.randint(3, 9))) for _ in range(300)]
    for source in [
        r"(?:(a)|(b))*(c)?",
        r"(.)(?:(a)|(b)|(é))*?(ab|ba)(c)",
        r"(a)(?:(a)|(b)|(é))*x|(.)(b)",
        r"([ab]*)a([ab]{18})(c|$)",
        r"(a)([ab]{30})(a)",
        "(" + "|".join(words) + r")(c|\b)",
    ]:
        yield source, [letters[:1500], f"é{letters}éabc", " ".join(words)]
    # Each search reads to the end of the text, until the series changes its way of searching.
    for source in ["[ab]*c|(a)", "(?:..)*c|b?"]:
        yield source, [letters[:2000]]
