"""Draws the run times as an SVG chart, on a logarithmic scale."""

import math

from run_times import Ratios

ROW, TOP, LEFT, WIDTH = 20, 56, 110, 520
TICKS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16]
NATIVE, JVM = "#1f6fb2", "#d9822b"


def x_of(ratio: float) -> float:
    share = math.log(ratio / TICKS[0]) / math.log(TICKS[-1] / TICKS[0])
    return round(LEFT + WIDTH * min(max(share, 0), 1), 1)


def label(x: float, y: float, text: str, anchor: str, colour: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>'


def bar(ratio: float, y: float, colour: str) -> str:
    left, right = sorted([x_of(1), x_of(ratio)])
    return f'<rect x="{left}" y="{y}" width="{right - left + 1:.1f}" height="7" fill="{colour}"/>'


def draw(groups: list[list[Ratios]]) -> str:
    height = TOP + ROW * sum(len(rows) + 1 for rows in groups)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 30}" height="{height}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        label(LEFT, 20, "CPU time over the C++ twin's. Left is faster.", "start"),
        label(LEFT + WIDTH - 40, 20, "native", "end", NATIVE),
        label(LEFT + WIDTH, 20, "JVM", "end", JVM),
    ]
    for tick in TICKS:
        colour = "#222" if tick == 1 else "#ddd"
        parts.append(f'<path d="M{x_of(tick)} {TOP - 6}V{height - ROW}" stroke="{colour}"/>')
        parts.append(label(x_of(tick), TOP - 12, f"{tick:g}", "middle"))
    y = TOP
    for rows in groups:
        for row in rows:
            parts += [label(LEFT - 10, y + 11, row.name, "end")]
            parts += [bar(row.ratios["native/C++"], y, NATIVE)]
            parts += [bar(row.ratios["JVM/C++"], y + 8, JVM)]
            y += ROW
        y += ROW
    return "\n".join([*parts, "</svg>\n"])
