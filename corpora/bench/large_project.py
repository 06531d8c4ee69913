"""Writes a project with 500 lines in each module. `main` reaches every function."""

from pathlib import Path

LINES_IN_MODULE = 500

HEAD = """## Module {m}.

{imports}use std/list
use std/map

pub type Item = {{ name: String, weight: Int, tags: List[String] }}

pub type Step = Add(n: Int) | Scale(n: Int) | Label(text: String) | Stop

pub const SEED: Int = {m} * 31 + 7

"""

UNIT = """## Applies one step.
fn apply{i}(item: Item, step: Step) -> Option[Item] =
  match step {{
    Add(n) -> Some(Item {{ ..item, weight: item.weight + n + {i} }})
    Scale(n) if n > 0 -> Some(Item {{ ..item, weight: item.weight * n % 1000 }})
    Label(text) -> Some(Item {{ ..item, tags: item.tags ++ ["${{text}}-{i}"] }})
    _ -> None
  }}

## A number that depends on every step.
pub fn total{i}(count: Int) -> Int = {{
  var item = Item {{ name: "item", weight: SEED, tags: [] }}
  var seen: Map[String, Int] = map.empty()
  for k in 0..count {{
    let step = if k % 3 == 0 {{ Label("k") }} else {{ Add(k) }}
    item = apply{i}(item, step).unwrap_or(item)
    seen = map.insert(seen, "${{item.name}}${{k}}", item.weight)
  }}
  let heavy = map.values(seen)
    |> filter(weight => weight % 2 == 0)
    |> list.take(5)
  fold(heavy, len(item.tags), (sum, weight) => sum + weight) + {earlier}
}}

"""


def used_by(m: int) -> list[int]:
    return sorted({m - 1, m // 2}) if m > 0 else []


def module_text(m: int) -> str:
    used = used_by(m)
    text = HEAD.format(m=m, imports="".join(f"use part{n}\n" for n in used))
    i = 0
    while text.count("\n") < LINES_IN_MODULE:
        earlier = f"part{used[i % len(used)]}.total{i // 2}(count / 2)" if used else "0"
        text += UNIT.format(i=i, earlier=earlier)
        i += 1
    calls = [f"total{n}(count)" for n in range(i)] + ([f"part{m - 1}.all(count)"] if m > 0 else [])
    return f"{text}pub fn all(count: Int) -> Int = {' + '.join(calls)}\n"


def write(folder: Path, modules: int = 100) -> None:
    (folder / "src").mkdir(parents=True)
    for m in range(modules):
        (folder / f"src/part{m}.dawn").write_text(module_text(m))
    last = f"part{modules - 1}"
    (folder / "src/main.dawn").write_text(
        f'use {last}\n\npub fn main() -> Unit !io = println("${{{last}.all(9)}}")\n'
    )
