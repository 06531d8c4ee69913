"""A program of two modules with wide characters in it, which still lacks `use std/str`."""

SHAPES = "## Side times side.\npub fn square(side: Int) -> Int = {\n  let area = side * side\n  area\n}\n"
MAIN = """use shapes

pub fn main() -> Unit !io = {
  let label = str.trim(" 面积 😀 ")
  println("😀 ${label} ${shapes.square(len(args()) + 3)}")
}
"""
