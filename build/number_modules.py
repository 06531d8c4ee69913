"""Writes the modules of std that repeat one pattern for several widths.

Dawn has no macros, and each width must be a type of its own. Run this with
std's folder after changing it: a test compares the result with what is committed.
"""

import re
import sys
from pathlib import Path

NOTICE = "# Written by build/number_modules.py.\n"
DTYPE_IMPORTS = "use std/dtype\nuse std/dtype.{DeviceBits, Dtype, HasDtype}\n"
ARITHMETIC = {"Add": "+", "Sub": "-", "Mul": "*", "Div": "/", "Rem": "%"}
BITWISE = {"BitAnd": "&", "BitOr": "|", "BitXor": "^"}


def method_of(trait: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", trait).lower()


def impl(trait: str, name: str, *members: str) -> str:
    return f"\nimpl {trait}[{name}] {{\n" + "".join(f"  {line}\n" for line in members) + "}\n"


def operator(trait: str, name: str, parameters: str, body: str) -> str:
    return impl(trait, name, f"fn {method_of(trait)}({parameters}) -> {name} = {body}")


def function(doc: str, heading: str, body: str) -> str:
    return f"\n## {doc}\npub fn {heading} = {body}\n"


def device_format(name: str, spelling: str) -> str:
    return (
        f"\n## The format of a device's `{name}`s.\n"
        f'pub const {name}: Dtype[{name}] = dtype.named("{spelling}")\n'
    ) + impl("HasDtype", name, f"fn dtype_of() -> Dtype[{name}] = {name}")


def device_bits(name: str, to_bits: str, from_bits: str) -> str:
    return impl(
        "DeviceBits",
        name,
        f"fn to_bits(x: {name}) -> Int = {to_bits}",
        f"fn from_bits(bits: Int) -> {name} = {from_bits}",
    )


def conversions(name: str, bits: int, is_signed: bool) -> str:
    least = -(1 << bits - 1) if is_signed else 0
    most = -1 if bits == 64 else least + (1 << bits) - 1
    fits = "n >= 0" if bits == 64 else "to_int(wrap(n)) == n"
    spare = 64 - bits
    narrowed = f"n << {spare} >> {spare}" if is_signed else f"n & 0x{most:X}"
    wrapped = "n" if bits == 64 else narrowed
    refusal = f'panic("${{n}} is out of range for {name}, which holds {least} to {most % 2**64}")'
    return (
        f"\n## The least value.\npub const MIN: {name} = {least}\n"
        f"\n## The greatest value.\npub const MAX: {name} = {most}\n"
        + function(f"The low {bits} bits of `n`.", f"wrap(n: Int) -> {name}", wrapped)
        + function(
            "`n`, if it is in range.",
            f"of(n: Int) -> Option[{name}]",
            f"if {fits} {{ Some(n) }} else {{ None }}",
        )
        + function(
            "The bits as an `Int`, which is negative from 2^63 on." if bits == 64 else "The value.",
            f"to_int(v: {name}) -> Int",
            "v",
        )
        + impl(
            "FromInt",
            name,
            f"fn from_int(n: Int) -> {name} =",
            f"  if {fits} {{ n }} else {{ {refusal} }}",
        )
        + impl(
            "Show",
            name,
            f"fn show(x: {name}) -> String = "
            + ("unsigned.text(x)" if bits == 64 else "show(to_int(x))"),
        )
    )


def arithmetic(name: str, bits: int) -> str:
    both = f"a: {name}, b: {name}"
    text = ""
    for trait, sign in ARITHMETIC.items():
        is_unsigned = bits == 64 and sign in "/%"
        exact = f"to_int(a) {sign} to_int(b)"
        body = f"unsigned.{method_of(trait)}(a, b)" if is_unsigned else f"wrap({exact})"
        text += operator(trait, name, both, body)
    text += operator("Neg", name, f"a: {name}", "wrap(-to_int(a))")
    for trait in ["Add", "Sub", "Mul"]:
        sign, method = ARITHMETIC[trait], method_of(trait)
        text += function(
            f"`a {sign} b`, unless that would wrap.",
            f"checked_{method}({both}) -> Option[{name}]",
            f"unsigned.checked_{method}(a, b)" if bits == 64 else f"of(to_int(a) {sign} to_int(b))",
        )
    if bits == 64:
        text += impl("Ord", name, f"fn cmp({both}) -> Int = unsigned.compare(a, b)")
    return text


def bitwise(name: str, bits: int, is_signed: bool) -> str:
    text = "".join(
        operator(trait, name, f"a: {name}, b: {name}", f"to_int(a) {sign} to_int(b)")
        for trait, sign in BITWISE.items()
    )
    text += operator("BitNot", name, f"a: {name}", "wrap(~to_int(a))")
    count = f"(n & {bits - 1})"
    pattern = f"(to_int(a) & 0x{(1 << bits) - 1:X})" if is_signed else "to_int(a)"
    shifts = {
        "Shl": f"to_int(a) << {count}",
        "Shr": f"to_int(a) {'>>' if is_signed else '>>>'} {count}",
        "Ushr": f"{pattern} >>> {count}",
    }
    heading = f"(a: {name}, n: Int) -> {name}"
    for trait, body in shifts.items():
        method = f"fn {method_of(trait)}{heading} = wrap({body})"
        text += impl(trait, name, f"type {trait}Amount = Int", method)
    for word, body in {"and": "a & b", "or": "a | b", "xor": "a ^ b"}.items():
        text += function(f"`{body}`.", f"{word}(a: {name}, b: {name}) -> {name}", body)
    text += function("`~a`.", f"complement(a: {name}) -> {name}", "~a")
    text += function("`a << n`.", f"shl{heading}", "a << n")
    text += function("`a >> n`.", f"shr{heading}", "a >> n")
    text += function("The bits rotated `n` places left.", f"rotl{heading}", "a << n | a >>> -n")
    return text + function("The bits rotated `n` places right.", f"rotr{heading}", "rotl(a, -n)")


def sized_integer(bits: int, is_signed: bool) -> str:
    name = f"{'I' if is_signed else 'U'}{bits}"
    device = ""
    if is_signed or bits == 8:
        device = device_format(name, name.lower())
        device += device_bits(name, f"to_int(x) & 0x{(1 << bits) - 1:X}", "wrap(bits)")
    return (
        f"## {'Signed' if is_signed else 'Unsigned'} integers of {bits} bits. Arithmetic wraps, a"
        f" shift's count is taken modulo\n## {bits}, and a literal out of range does not compile.\n"
        f"\n{NOTICE}"
        + ("\nuse std/internal/unsigned\n" if bits == 64 else "")
        + (f"\n{DTYPE_IMPORTS}" if device else "")
        + f"\n## An integer of that width.\npub opaque type {name} = Int\n"
        + conversions(name, bits, is_signed)
        + arithmetic(name, bits)
        + bitwise(name, bits, is_signed)
        + device
    )


# What each format is, and whether it has arithmetic.
FLOAT_FORMATS = {
    "BF16": ("bfloat16: 8 bits of precision, and binary32's range.", True),
    "F16": ("IEEE 754's binary16.", True),
    "F32": ("IEEE 754's binary32.", True),
    "TF32": ("TensorFloat-32: 11 bits of precision, and binary32's range.", False),
    "F8E4M3FN": ("4 bits of precision, up to 448. Beyond that is NaN.", False),
    "F8E5M2": ("3 bits of precision, up to 57344, with infinities.", False),
    "F8E8M0FNU": ("The powers of two from 2^-127 to 2^127. Zero or less is NaN.", False),
    "F4E2M1FN": ("2 bits of precision, up to 6. What is beyond, or NaN, becomes 6 or -6.", False),
    "F8E5M3FNU": ("4 bits of precision, from 0 to 114688. Beyond that is NaN.", False),
}

NARROW_HEAD = f"""## Floats of fewer bits. A conversion or an operation gives the nearest value of the
## format, and in a tie the even one. Each takes float literals, and shows as the
## `Float` that it equals. Only `BF16`, `F16` and `F32` have operators.
##
## The functions `round_*`, `*_bits` and `*_of_bits` work on plain Floats.

{NOTICE}
{DTYPE_IMPORTS}use std/internal/formats
use std/internal/patterns
use std/math

## What every format has.
pub trait Narrow[T] {{
  ## The same value as a `Float`.
  fn to_f64(x: T) -> Float
  ## The nearest value of the expected format.
  fn of_f64(x: Float) -> T
}}

# A Float has more than twice the bits of any format, so rounding its rounded sum,
# product, quotient or root gives what rounding the exact one would.
## The square root.
pub fn sqrt[T: Narrow](x: T) -> T = of_f64(prim.float_sqrt(to_f64(x)))

## `-a`.
pub fn neg[T: Narrow](a: T) -> T = of_f64(-to_f64(a))

## `a` without its sign.
pub fn abs[T: Narrow](a: T) -> T = of_f64(math.abs(to_f64(a)))
"""

ROUNDING = """
## The five directions of IEEE 754. `Down` is toward `-INFINITY`, and `Up` toward `INFINITY`.
pub type Rounding = NearestEven | NearestAway | TowardZero | Down | Up derive Show

fn to_whole(x: Float, mode: Rounding) -> Float =
  match mode {
    NearestEven -> math.round_even(x)
    NearestAway -> math.round(x)
    TowardZero -> math.trunc(x)
    Down -> math.floor(x)
    Up -> math.ceil(x)
  }

## `x` rounded to the format of `p` bits of precision whose normal values have exponents from `emin`
## to `emax`. Past the largest value comes an infinity, unless `mode` leads back toward zero. Panics
## for a format that a Float cannot hold.
pub fn round_binary(x: Float, p: Int, emin: Int, emax: Int, mode: Rounding = NearestEven) -> Float = {
  if p < 1 || p > 53 || emin < p - 1075 || emin > emax || emax > 1023 {
    fail("narrow.round_binary: a Float cannot hold ${p} bits with exponents from ${emin} to ${emax}")
  }
  formats.rounded_by(x, formats.with_infinities(p, emin, emax), steps => to_whole(steps, mode))
}

## The 64 bits of `x`. Those of a NaN that arithmetic made depend on the host.
pub fn f64_bits(x: Float) -> Int = prim.float_to_bits(x)

## The Float with those 64 bits.
pub fn f64_of_bits(bits: Int) -> Float = prim.float_from_bits(bits)
"""

# Where the functions on Floats have a shorter name than the format's.
STEMS = {"F8E8M0FNU": "f8e8m0", "F4E2M1FN": "f4e2m1"}


def named_arithmetic() -> str:
    return "".join(
        function(
            f"`a {sign} b`.",
            f"{method_of(trait)}[T: Narrow](a: T, b: T) -> T",
            f"of_f64(to_f64(a) {sign} to_f64(b))",
        )
        for trait, sign in ARITHMETIC.items()
        if trait != "Rem"
    )


def rounding(name: str, stem: str) -> str:
    heading = f"round_{stem}(x: Float) -> Float"
    if name in ["F32", "TF32"]:
        return function(
            f"`x` rounded to the precision and range of `{name}`.",
            f"round_{stem}(x: Float, mode: Rounding = NearestEven) -> Float",
            f"round_binary(x, {24 if name == 'F32' else 11}, -126, 127, mode)",
        )
    if name in ["BF16", "F16"]:
        return function(f"The nearest `{name}`, as a Float.", heading, f"{stem}(x)")
    if name == "F8E8M0FNU":
        doc = "The power of two at or below the magnitude of `x`, kept within 2^-127 and 2^127."
        return function(doc, heading, "formats.power_below(x)")
    doc = f"The nearest finite `{name}`, as a Float: it saturates, as a GPU's conversion does."
    saturated = f"formats.saturated(x, formats.{name})"
    if name == "F4E2M1FN":
        return function(
            f"{doc} NaN gives 0.", heading, f"if x != x {{ 0.0 }} else {{ {saturated} }}"
        )
    return function(doc, heading, saturated)


def spare_bits(name: str) -> tuple[str, str]:
    """The shifts to and from a stored pattern: a TF32 is stored as the F32 that it equals."""
    return (" << 13", " >> 13") if name == "TF32" else ("", "")


def codec(name: str, stem: str) -> str:
    left, right = spare_bits(name)
    caveat = "Spare bits are dropped, so round first."
    encode = f"patterns.truncated(x, formats.{name}){left}"
    decode = f"patterns.value_of(bits{right}, formats.{name})"
    if name == "F8E8M0FNU":
        caveat = "Any other value gives that of NaN."
        encode, decode = "patterns.pattern_of_power(x)", "patterns.power_of(bits)"
    return function(
        f"The bits in which `{name}` stores the value `x`. {caveat}",
        f"{stem}_bits(x: Float) -> Int",
        encode,
    ) + function(
        f"The value that `{name}` stores in those low bits.",
        f"{stem}_of_bits(bits: Int) -> Float",
        decode,
    )


def on_floats(name: str) -> str:
    stem = STEMS.get(name, name.lower())
    return "" if name == "F8E5M3FNU" else rounding(name, stem) + codec(name, stem)


def narrow_bits(name: str) -> str:
    if name in ["F4E2M1FN", "F8E5M3FNU"]:
        return ""
    if name == "F8E8M0FNU":
        return device_bits(name, "patterns.pattern_of_power(x)", "patterns.power_of(bits)")
    left, right = spare_bits(name)
    return device_bits(
        name,
        f"patterns.pattern_of(x, formats.{name}){left}",
        f"patterns.value_of(bits{right}, formats.{name})",
    )


def narrow_format(name: str, doc: str, has_arithmetic: bool) -> str:
    make = name.lower()
    text = f"\n## {doc}\npub opaque type {name} = Float\n"
    text += function(
        f"The nearest `{name}`.",
        f"{make}(x: Float) -> {name}",
        f"formats.nearest(x, formats.{name})",
    )
    text += impl(
        "Narrow",
        name,
        f"fn to_f64(x: {name}) -> Float = x",
        f"fn of_f64(x: Float) -> {name} = {make}(x)",
    )
    text += impl("FromFloat", name, f"fn from_float(x: Float) -> {name} = {make}(x)")
    text += impl("Show", name, f"fn show(x: {name}) -> String = formats.text(x)")
    text += device_format(name, name[:2].lower() + name[2:] if "E" in name else make)
    text += narrow_bits(name) + on_floats(name)
    if not has_arithmetic:
        return text
    for trait, sign in ARITHMETIC.items():
        text += operator(
            trait, name, f"a: {name}, b: {name}", f"{make}(to_f64(a) {sign} to_f64(b))"
        )
    return text + operator("Neg", name, f"a: {name}", "-to_f64(a)")


def main(std: Path) -> None:
    (std / "int").mkdir(parents=True, exist_ok=True)
    for bits in [8, 16, 32, 64]:
        (std / f"int/u{bits}.dawn").write_text(sized_integer(bits, False))
        if bits < 64:
            (std / f"int/i{bits}.dawn").write_text(sized_integer(bits, True))
    formats = [narrow_format(name, *facts) for name, facts in FLOAT_FORMATS.items()]
    (std / "narrow.dawn").write_text(NARROW_HEAD + named_arithmetic() + ROUNDING + "".join(formats))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
