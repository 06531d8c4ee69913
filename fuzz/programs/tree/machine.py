"""The state of the oracle while it runs one program."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Thread

from .dawn_types import Row
from .values import Unsuitable, Value

# For an effect, its handler's arms by operation. For a variable, the evidence of its row.
Evidence = dict[str, dict[str, Value]]
Closure = Callable[[Sequence[Value], Evidence], Value]
Thunk = Callable[[], Value]


class Panic(Exception):
    """Its text is the message, without the place."""


class Discard(Exception):
    """Unwinds a continuation, and keeps the first failure of a release."""

    failure: Panic | None = None


class Abandon(Exception):
    """Ends the thread of a continuation that the program dropped."""


class Break(Exception):
    pass


class Continue(Exception):
    pass


class Return(Exception):
    """Its argument is the value."""


def restricted(evidence: Evidence, row: Row) -> Evidence:
    return {atom: part for atom, part in evidence.items() if atom in row}


def raising(error: BaseException) -> Thunk:
    def thunk() -> Value:
        raise error

    return thunk


@dataclass
class Machine:
    fuel: int
    output: list[str] = field(default_factory=list)
    constants: dict[str, Value] = field(default_factory=dict)
    innermost: Prompt | None = None
    discards_running: int = 0
    threads: list[Thread] = field(default_factory=list)
    continuations: list[Continuation] = field(default_factory=list)

    def spend(self, steps: int) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            raise Unsuitable

    def write(self, text: str) -> None:
        self.spend(len(text) // 4)
        self.output.append(text)

    def end_threads(self) -> None:
        for continuation in self.continuations:
            continuation.replies.put(raising(Abandon()))
        for thread in self.threads:
            thread.join()


@dataclass(slots=True)
class Frame:
    machine: Machine
    variables: dict[str, Value]
    handlers: Evidence

    def captured(self) -> Frame:
        return Frame(self.machine, dict(self.variables), self.handlers)


class Prompt:
    """One activation of a handler with control arms.

    Its block runs on a thread, so that it can be suspended. Only one thread runs at a time.
    """

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.parent: Prompt | None = None
        self.events: SimpleQueue[Thunk] = SimpleQueue()

    def start(self, rest: Thunk) -> Value:
        def run() -> None:
            try:
                value = rest()
                self.events.put(lambda: value)
            except Exception as error:
                self.events.put(raising(error))

        def wake() -> None:
            self.machine.threads.append(Thread(target=run, daemon=True))
            self.machine.threads[-1].start()

        return self.enter(self, wake)

    def enter(self, innermost: Prompt | None, wake: Callable[[], None]) -> Value:
        """Lets the block run. Gives its value, or that of the arm that it asks."""
        self.machine.spend(40)
        self.parent = parent = self.machine.innermost
        self.machine.innermost = innermost
        wake()
        event = self.events.get()
        self.machine.innermost = parent
        return event()

    def suspend(self, arm: Callable[[Continuation], Value]) -> Value:
        running = self.machine.innermost
        while running is not None and running is not self:
            running = running.parent
        if running is None or self.machine.discards_running:
            raise Unsuitable
        continuation = Continuation(self)
        self.machine.continuations.append(continuation)
        self.events.put(lambda: arm(continuation))
        return continuation.replies.get()()


class Continuation:
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self.innermost = prompt.machine.innermost
        self.replies: SimpleQueue[Thunk] = SimpleQueue()
        self.is_spent = False

    def _spend(self, reply: Thunk, complaint: str) -> Value:
        if self.is_spent:
            raise Panic(f"dawn: continuation {complaint}")
        self.is_spent = True
        return self.prompt.enter(self.innermost, lambda: self.replies.put(reply))

    def __call__(self, arguments: Sequence[Value], _evidence: Evidence) -> Value:
        return self._spend(lambda: arguments[0], "resumed twice")

    def discard(self) -> None:
        self.prompt.machine.discards_running += 1
        try:
            self._spend(raising(Discard()), "discarded after it was already used")
        except Discard as unwound:
            if unwound.failure:
                raise unwound.failure from None
        finally:
            self.prompt.machine.discards_running -= 1
