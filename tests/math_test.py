"""std's numeric functions against exact arithmetic, and the backends against each other."""

import math
import random
import struct
from decimal import Decimal, getcontext
from functools import cache

from tests import harness

PROGRAM = """use std/fmt
use std/io
use std/math
use std/narrow
use std/str

fn answer(name: String, x: Float, y: Float) -> String =
  match name {
    "exp" -> show(math.exp(x))
    "log" -> show(math.log(x))
    "pow" -> show(math.pow(x, y))
    "sin" -> show(math.sin(x))
    "cos" -> show(math.cos(x))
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


class Numbers(harness.FolderTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def of_any_size(self, least, most):
        return math.ldexp(self.random.uniform(0.5, 1), self.random.randint(least, most))

    def answers(self, name, inputs):
        self.write("a.dawn", PROGRAM)
        stdin = "".join(f"{name} {x!r} {y!r}\n" for x, y in inputs).encode()
        native = self.dawnc("run", "a.dawn", stdin=stdin)
        self.assert_prints(self.dawn("run", "a.dawn", stdin=stdin), native.out)
        return zip(inputs, native.out.splitlines(), strict=True)

    def assert_within_one_ulp(self, name, inputs, exact):
        for (x, y), text in self.answers(name, inputs):
            true = exact(x, y)
            error = abs(Decimal(float(text)) - true) / Decimal(math.ulp(float(true)))
            self.assertLess(error, 1, f"{name}({x!r}, {y!r})")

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
