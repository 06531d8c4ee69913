"""std's numeric functions against exact arithmetic, and the backends against each other."""

import ctypes
import itertools
import math
import random
import struct
from decimal import Decimal, getcontext
from fractions import Fraction
from functools import cache

from tests import harness

PROGRAM = """use std/bytes
use std/bytes.{Endian}
use std/fmt
use std/io
use std/math
use std/narrow
use std/narrow.{Rounding}
use std/str

const MODES: List[Rounding] = [NearestEven, NearestAway, TowardZero, Down, Up]

fn answer(name: String, x: Float, y: Float) -> String =
  match name {
    "exp" -> show(math.exp(x))
    "log" -> show(math.log(x))
    "pow" -> show(math.pow(x, y))
    "sin" -> show(math.sin(x))
    "cos" -> show(math.cos(x))
    "exp2" -> show(math.exp2(x))
    "expm1" -> show(math.expm1(x))
    "log2" -> show(math.log2(x))
    "log10" -> show(math.log10(x))
    "log1p" -> show(math.log1p(x))
    "tan" -> show(math.tan(x))
    "asin" -> show(math.asin(x))
    "acos" -> show(math.acos(x))
    "atan" -> show(math.atan(x))
    "sinh" -> show(math.sinh(x))
    "cosh" -> show(math.cosh(x))
    "tanh" -> show(math.tanh(x))
    "cbrt" -> show(math.cbrt(x))
    "atan2" -> show(math.atan2(x, y))
    "hypot" -> show(math.hypot(x, y))
    "round_f32" -> show(narrow.round_f32(x, MODES[to_int(y)]))
    "pack" -> bytes.to_hex(bytes.pack_floats([x], to_int(y), Big))
    "f16" -> show(narrow.f16(x))
    "f32" -> show(narrow.f32(x))
    _ -> fmt.fixed(x, to_int(y))
  }

pub fn main() -> Unit !io =
  match io.read_line() {
    None -> ()
    Some(line) -> {
      let words = str.split(line, " ")
      println(answer(words[0], parse_float(words[1])!, parse_float(words[2])!))
      main()
    }
  }
"""
COUNT = 1500
# Enough digits to reduce 10^308 modulo pi.
WIDE_DIGITS = 400
getcontext().prec = 60


@cache
def pi():
    def arc_cotangent(n):
        unit = 10 ** (WIDE_DIGITS + 10)
        return sum((-1) ** k * (unit // n ** (2 * k + 1) // (2 * k + 1)) for k in range(300))

    return Decimal(f"{16 * arc_cotangent(5) - 4 * arc_cotangent(239)}e-{WIDE_DIGITS + 10}")


def taylor(x, first_power):
    wide = getcontext().copy()
    wide.prec = WIDE_DIGITS
    angle = +wide.remainder(Decimal(x), wide.multiply(2, pi()))
    return sum((-1) ** (n // 2) * angle**n / math.factorial(n) for n in range(first_power, 90, 2))


def arc_tangent(slope):
    # Each step halves the angle.
    for _ in range(6):
        slope /= 1 + (1 + slope * slope).sqrt()
    return 64 * sum((-1) ** n * slope ** (2 * n + 1) / (2 * n + 1) for n in range(16))


def angle_of(y, x):
    return arc_tangent(y / x) + (pi().copy_sign(y) if x < 0 else 0)


def growth(x):
    return x.exp() - 1


# The true values of the functions that share one run, from exact arguments.
EXACT = {
    "exp2": lambda x, _: (x * Decimal(2).ln()).exp(),
    "expm1": lambda x, _: growth(x),
    "log2": lambda x, _: x.ln() / Decimal(2).ln(),
    "log10": lambda x, _: x.log10(),
    "log1p": lambda x, _: (1 + x).ln(),
    "tan": lambda x, _: taylor(x, 1) / taylor(x, 0),
    "asin": lambda x, _: angle_of(x, (1 - x * x).sqrt()),
    "acos": lambda x, _: angle_of((1 - x * x).sqrt(), x),
    "atan": lambda x, _: arc_tangent(x),
    "sinh": lambda x, _: (x.exp() - (-x).exp()) / 2,
    "cosh": lambda x, _: (x.exp() + (-x).exp()) / 2,
    "tanh": lambda x, _: growth(2 * x) / (growth(2 * x) + 2),
    "cbrt": lambda x, _: (abs(x).ln() / 3).exp().copy_sign(x),
    "atan2": angle_of,
    "hypot": lambda x, y: (x * x + y * y).sqrt(),
}
# In the order of the program's MODES.
DIRECTIONS = [
    round,
    lambda q: math.trunc(q + Fraction(1 if q > 0 else -1, 2)),
    math.trunc,
    math.floor,
    math.ceil,
]


def spelt(x):
    return repr(x).replace("inf", "Infinity").replace("nan", "NaN")


def ulps_from(true, text):
    return abs(Decimal(float(text)) - true) / Decimal(math.ulp(float(true)))


class Numbers(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def of_any_size(self, least, most):
        return math.ldexp(self.random.uniform(0.5, 1), self.random.randint(least, most))

    def results(self, calls):
        self.write("a.dawn", PROGRAM)
        stdin = "".join(f"{name} {spelt(x)} {spelt(y)}\n" for name, x, y in calls).encode()
        native = self.dawnc("run", "a.dawn", stdin=stdin)
        self.assert_prints(self.dawn("run", "a.dawn", stdin=stdin), native.out)
        return zip(calls, native.out.splitlines(), strict=True)

    def answers(self, name, inputs):
        results = self.results([(name, x, y) for x, y in inputs])
        return [((x, y), text) for (_, x, y), text in results]

    def assert_within_one_ulp(self, name, inputs, exact):
        for (x, y), text in self.answers(name, inputs):
            self.assertLess(ulps_from(exact(x, y), text), 1, f"{name}({x!r}, {y!r})")

    def test_exp(self):
        inputs = [(self.random.uniform(-745, 709), 0) for _ in range(COUNT)]
        inputs += [(self.of_any_size(-60, 2) * (-1) ** i, 0) for i in range(COUNT)]
        self.assert_within_one_ulp("exp", inputs, lambda x, _: Decimal(x).exp())

    def test_log(self):
        inputs = [(self.of_any_size(-1073, 1024), 0) for _ in range(COUNT)]
        inputs += [(1 + self.of_any_size(-50, -1) * (-1) ** i, 0) for i in range(COUNT)]
        self.assert_within_one_ulp("log", inputs, lambda x, _: Decimal(x).ln())

    def test_pow(self):
        bases = [self.of_any_size(-300, 300) for _ in range(COUNT)]
        bases += [1 + self.of_any_size(-40, -1) * (-1) ** i for i in range(COUNT)]
        inputs = [(x, self.random.uniform(-700, 700) / math.log(x)) for x in bases]
        self.assert_within_one_ulp("pow", inputs, lambda x, y: (Decimal(x).ln() * Decimal(y)).exp())

    def test_sin_and_cos(self):
        angles = [self.of_any_size(-30, 1024) * (-1) ** i for i in range(COUNT)]
        angles += [self.random.uniform(-10, 10) for _ in range(COUNT)]
        angles += [self.random.randrange(1, 2**30) * math.pi / 2 for _ in range(COUNT)]
        # Of all floats, this is the nearest to a multiple of pi / 2.
        inputs = [(x, 0) for x in [*angles, math.ldexp(6381956970095103, 797)]]
        self.assert_within_one_ulp("sin", inputs, lambda x, _: taylor(x, 1))
        self.assert_within_one_ulp("cos", inputs, lambda x, _: taylor(x, 0))

    def arguments_of_the_other_functions(self):
        """Some of each range in which a function works differently."""
        uniform, size = self.random.uniform, self.of_any_size
        sign = self.random.choice([-1, 1])
        small, near_one = sign * size(-60, 0), 1 + sign * size(-52, -1)
        anything = size(-1073, 1024)
        ranges = {
            "exp2": [small, uniform(-1074, 1023)],
            "expm1": [small, uniform(-2, 2), uniform(-60, 60), uniform(-700, 709)],
            "log2 log10": [anything, near_one, uniform(0, 4)],
            "log1p": [small, near_one - 1, size(-53, 0) - 1, size(0, 1024), uniform(-1, 3)],
            "tan": [small, uniform(-10, 10), sign * anything, round(size(1, 30)) * math.pi / 2],
            "asin acos": [small, uniform(-1, 1), sign * (1 - size(-52, -1))],
            "atan": [small, uniform(-3, 3), sign * anything],
            "sinh cosh tanh": [small, uniform(-2, 2), uniform(-50, 50), uniform(-710.4, 710.4)],
            "cbrt": [sign * anything, uniform(0, 8)],
        }
        for names, values in ranges.items():
            yield from itertools.product(names.split(), values, [0])
        for name, scale in itertools.product(["atan2", "hypot"], [1, size(-1060, 1020)]):
            yield name, uniform(-2, 2) * scale, uniform(-2, 2) * scale
            yield name, sign * size(-70, 70), uniform(-2, 2)

    def test_the_other_functions(self):
        calls = [
            call for _ in range(COUNT // 5) for call in self.arguments_of_the_other_functions()
        ]
        for (name, x, y), text in self.results(calls):
            true = EXACT[name](Decimal(x), Decimal(y))
            self.assertLess(ulps_from(true, text), 1, f"{name}({x!r}, {y!r})")

    def test_special_values_are_those_of_the_c_library(self):
        sizes = [0.0, 5e-324, 1.0, 2.0, 1100.0, 1.7976931348623157e308, math.inf]
        values = [*sizes, *(-size for size in sizes), math.nan]
        calls = [(name, x, 0.0) for name in EXACT for x in values]
        calls += itertools.product(["atan2", "hypot", "pow"], values, values)
        library = ctypes.CDLL("libm.so.6")
        for (name, x, y), text in self.results(calls):
            function = ctypes.CFUNCTYPE(*[ctypes.c_double] * 3)((name, library))
            ours, theirs = float(text), function(x, y)
            if math.isfinite(theirs) and theirs != 0:
                self.assertLessEqual(abs(ours - theirs), 2 * math.ulp(theirs), (name, x, y))
            else:
                self.assertEqual(repr(ours), repr(theirs), (name, x, y))

    def test_each_direction_of_rounding(self):
        values = [self.of_any_size(-160, 127) * (-1) ** i for i in range(COUNT // 5)]
        ties = [math.ldexp(self.random.randrange(-(2**25), 2**25), -150) for _ in values]
        for (x, mode), text in self.answers(
            "round_f32", itertools.product(values + ties, range(len(DIRECTIONS)))
        ):
            step = Fraction(2) ** (max(math.frexp(x)[1], -125) - 24)
            self.assertEqual(float(text), DIRECTIONS[mode](Fraction(x) / step) * step, (x, mode))

    def test_floats_are_packed_as_python_packs(self):
        values = [self.of_any_size(-155, 127) * (-1) ** i for i in range(COUNT)]
        for (x, width), text in self.answers("pack", itertools.product(values, [4, 8])):
            self.assertEqual(text, struct.pack(">f" if width == 4 else ">d", x).hex())

    def test_narrow_formats_round_as_python_packs(self):
        for name, code, least, most in [("f16", "e", -27, 15), ("f32", "f", -152, 127)]:
            inputs = [(self.of_any_size(least, most), 0) for _ in range(COUNT)]
            inputs += [(math.ldexp(self.random.randrange(2**13), least), 0) for _ in range(COUNT)]
            for (x, _), text in self.answers(name, inputs):
                self.assertEqual(float(text), struct.unpack(code, struct.pack(code, x))[0], x)

    def test_fixed_is_what_printf_writes(self):
        values = [self.of_any_size(-80, 80) * (-1) ** i for i in range(COUNT)]
        values += [self.random.randrange(4000) / 64 for _ in range(COUNT)] + [5e-324, 1.7e308]
        for (x, places), text in self.answers("fixed", [(x, i % 9) for i, x in enumerate(values)]):
            self.assertEqual(text, f"{x:.{places}f}")


if __name__ == "__main__":
    harness.main()
