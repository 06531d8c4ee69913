"""Many programs as the modules of one project, so that they share the cost of a build."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .tree.builtin import TRACE_HEADING
from .tree.program import Answer, words_in
from .tree.values import show

SUPPORT = Path(__file__).with_name("support.dawn").read_text()
_SUPPORT_NAMES = set(re.findall(r"^pub \w+ (\w+)", SUPPORT, re.M))
_MODULES = ("bytes", "char", "int/i32", "int/u8", "list", "map", "math", "set", "str")
_HEADING = "== seed "


@dataclass(frozen=True)
class Case:
    seed: int
    source: str
    answer: Answer


def _std_imports(text: str) -> str:
    """An unused import is an error."""
    modules = set(re.findall(r"(\w+)\.", text))
    lines = [f"use std/{path}\n" for path in _MODULES if Path(path).name in modules]
    words = words_in(text)
    lines += [f"use std/int/{name.lower()}.{{{name}}}\n" for name in ("I32", "U8") if name in words]
    return "".join(lines)


def _module(text: str) -> str:
    used = ", ".join(sorted(words_in(text) & _SUPPORT_NAMES))
    return _std_imports(text) + f"use support.{{{used}}}\n" * bool(used) + "\n" + text


class Batch:
    """With no argument it runs every program. With one it lets `unguarded` panic uncaught."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = cases
        self.unguarded = next((case for case in cases if case.answer.panic is not None), None)

    def _main(self) -> str:
        lines = ["pub fn main() -> Unit !io = {", "let zero = len(args()) / 2"]
        if self.unguarded:
            lines.append(f"if len(args()) == 1 {{ return p{self.unguarded.seed}.run(zero) }}")
        for case in self.cases:
            run = f"p{case.seed}.run(zero)"
            lines.append(f'println("{_HEADING}{case.seed}")')
            lines.append(run if case.answer.panic is None else f"let _ = say(attempt(() => {run}))")
        uses = "".join(f"use p{case.seed}\n" for case in self.cases)
        return uses + _module("\n  ".join(lines) + "\n}\n")

    def write(self, project: Path) -> None:
        folder = project / "src"
        folder.mkdir(parents=True)
        (folder / "support.dawn").write_text(SUPPORT)
        (folder / "main.dawn").write_text(self._main())
        for case in self.cases:
            (folder / f"p{case.seed}.dawn").write_text(_module(case.source))

    def expected(self) -> str:
        """On both streams."""
        return "".join(map(self._expected_of, self.cases))

    def expected_on_stdout(self) -> str:
        return re.sub(rf"(?m)^{re.escape(TRACE_HEADING)}.*\n", "", self.expected())

    @staticmethod
    def _expected_of(case: Case) -> str:
        panic = case.answer.panic
        ending = "" if panic is None else f"Err({show(panic.split(' at ')[0])})\n"
        return f"{_HEADING}{case.seed}\n{case.answer.output}{ending}"

    def suspect(self, output: str, messages: str) -> Case | None:
        """The program that an error names, or else the first whose output is wrong."""
        named = re.search(r"\bp(\d+)\.dawn", messages)
        for case in self.cases:
            if named and case.seed == int(named[1]):
                return case
        for case in self.cases:
            expected = self._expected_of(case)
            if not output.startswith(expected):
                return case
            output = output[len(expected) :]
        return None
