"""Writes the twin in Go of what large_project.py writes: a package for each module."""

from pathlib import Path

import large_project

HEAD = """// Package part{m} is module {m}.
package part{m}

import (
\t"strconv"
{imports})

type Item struct {{
\tname   string
\tweight int
\ttags   []string
}}

type Step struct {{
\tkind, n int
\ttext    string
}}

const Seed = {m}*31 + 7

"""

UNIT = """func apply{i}(item Item, step Step) (Item, bool) {{
\tswitch {{
\tcase step.kind == 0: item.weight = item.weight + step.n + {i}
\tcase step.kind == 1 && step.n > 0: item.weight = item.weight * step.n % 1000
\tcase step.kind == 2: item.tags = append(item.tags, step.text+"-{i}")
\tdefault: return item, false
\t}}
\treturn item, true
}}

func Total{i}(count int) int {{
\titem, seen, keys := Item{{name: "item", weight: Seed}}, map[string]int{{}}, []string{{}}
\tfor k := 0; k < count; k++ {{
\t\tstep := Step{{n: k}}
\t\tif k%3 == 0 {{ step = Step{{kind: 2, text: "k"}} }}
\t\tif next, ok := apply{i}(item, step); ok {{ item = next }}
\t\tkey := item.name + strconv.Itoa(k)
\t\tseen[key], keys = item.weight, append(keys, key)
\t}}
\theavy := kept(keys, seen, func(weight int) bool {{ return weight%2 == 0 }}, 5)
\treturn fold(heavy, len(item.tags), func(sum, weight int) int {{ return sum + weight }}) + {earlier}
}}

"""

HELPERS = """func kept(keys []string, seen map[string]int, wanted func(int) bool, most int) (all []int) {
\tfor _, key := range keys {
\t\tif wanted(seen[key]) && len(all) < most { all = append(all, seen[key]) }
\t}
\treturn all
}

func fold(all []int, sum int, add func(int, int) int) int {
\tfor _, one := range all { sum = add(sum, one) }
\treturn sum
}

"""


def package_text(m: int) -> str:
    used = large_project.used_by(m)
    text = HEAD.format(m=m, imports="".join(f'\t"twin/part{n}"\n' for n in used)) + HELPERS
    count = large_project.module_text(m).count("pub fn total")
    for i in range(count):
        earlier = f"part{used[i % len(used)]}.Total{i // 2}(count/2)" if used else "0"
        text += UNIT.format(i=i, earlier=earlier)
    calls = [f"Total{n}(count)" for n in range(count)] + [f"part{m - 1}.All(count)"] * (m > 0)
    return f"{text}func All(count int) int {{ return {' + '.join(calls)} }}\n"


def write(folder: Path, modules: int) -> None:
    for m in range(modules):
        (folder / f"part{m}").mkdir(parents=True)
        (folder / f"part{m}/part.go").write_text(package_text(m))
    last = f"part{modules - 1}"
    (folder / "go.mod").write_text("module twin\n\ngo 1.19\n")
    (folder / "main.go").write_text(
        f'package main\n\nimport (\n\t"fmt"\n\t"twin/{last}"\n)\n\n'
        f"func main() {{ fmt.Println({last}.All(9)) }}\n"
    )
