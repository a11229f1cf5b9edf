"""A student's function as a check sees it: something that answers batches of calls, or raises a AnswerFailure."""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from grader.checks.failure import AnswerFailure
from grader.checks.parts.wording import call_text, shape_text
from grader.sandbox.processes.child import Asker
from grader.sandbox.wire import MAX_PRINTED, Calls, Chains, CodeFailure, Output, Repeats, ResultKind
from grader.stats.law import Floats
from grader.stats.sequential import ALPHA
from grader.text import printable

SPEED_UP = (
    "Look for a loop that never ends. To speed it up, do set-up once outside loops, use numpy on whole arrays, "
    "and draw with rng's own methods instead of building a scipy.stats distribution for each draw."
)


def derive_seed(*labels: object) -> int:
    """One-way, so that a child learns nothing of a class's private seed."""
    return int.from_bytes(hashlib.blake2b(repr(labels).encode(), digest_size=8).digest())


@dataclass
class StudentFunction:
    name: str
    parameters: Sequence[str]
    child: Asker
    line_at: Callable[[str, int], str]
    stream: tuple[object, ...]
    seconds_per_call: float  # CPU seconds allowed per call, step or draw
    alpha: float = ALPHA
    units: int = 0  # calls, steps or draws asked for so far
    printed: str = ""
    used_rng: bool = False
    progress: Callable[[float], None] = lambda share: None  # a long check reports the share of it that is done

    @cached_property
    def rng(self) -> np.random.Generator:
        """The judge's own stream."""
        return np.random.default_rng(derive_seed(*self.stream))

    def show(self, case: bytes, **slots: object) -> str:
        return call_text(self.name, self.parameters, case, **slots)

    def call(self, cases: list[bytes], reading: ResultKind = "numbers") -> list[Output]:
        batch = Calls(
            cases, reading, function=self.name, seed=self._seed(len(cases)), seconds_per_call=self.seconds_per_call
        )
        return self._ask(batch, len(cases), lambda failure: self.show(cases[failure.call % len(cases)]))

    def repeat(self, case: bytes, times: int, shape: tuple[int, ...], size: int = 1) -> Floats:
        """The results of `times` calls, each of which must have this shape."""
        batch = Repeats(
            case,
            times,
            size,
            function=self.name,
            seed=self._seed(times * size),
            seconds_per_call=self.seconds_per_call * size,
        )
        [output] = self._ask(batch, 1, lambda _: self.show(case, size=size))
        return _rows(output, times, shape, lambda: self.show(case, size=size))

    def iterate(self, case: bytes, starts: Floats, steps: int) -> Floats:
        """Where each chain stands after `steps` calls."""
        return self._chains(case, starts, steps, whole=False)

    def paths(self, case: bytes, starts: Floats, steps: int) -> Floats:
        """The result of every call, chain after chain."""
        return self._chains(case, starts, steps, whole=True)

    def _chains(self, case: bytes, starts: Floats, steps: int, whole: bool) -> Floats:
        seed = self._seed(len(starts) * steps)
        batch = Chains(
            case, starts.tolist(), steps, whole, function=self.name, seed=seed, seconds_per_call=self.seconds_per_call
        )
        [output] = self._ask(batch, 1, lambda failure: self.show(case, state=tuple(failure.state or batch.starts[0])))
        return _rows(output, batch.calls if whole else len(starts), starts.shape[1:], lambda: self.show(case))

    def _seed(self, units: int) -> int:
        self.units += units
        return derive_seed(*self.stream, self.units)

    def _ask(self, batch: Calls | Repeats | Chains, count: int, call: Callable[[CodeFailure], str]) -> list[Output]:
        reply = self.child.ask(batch)
        self.printed = printable(reply.printed[:MAX_PRINTED]) or self.printed
        self.used_rng |= reply.used_rng
        if failure := reply.failure:
            # A dead child can't say which of several calls it had reached.
            known = self.child.alive or not isinstance(batch, Calls) or count == 1
            raise failure_of(failure, self.line_at, call(failure) if known else "")
        pictures = isinstance(batch, Calls) and batch.reading == "picture"
        if len(reply.outputs) != count or not (pictures or all(map(_consistent, reply.outputs))):
            raise failure_of(CodeFailure("crash", "it wrote over the grader's connection to it"), self.line_at)
        return reply.outputs


def failure_of(failure: CodeFailure, line_at: Callable[[str, int], str], call: str = "") -> AnswerFailure:
    text = printable(failure.text[:600])
    if failure.kind == "returned":
        return not_numbers(text, call)
    lines = [f"Call: {call}"] if call else []
    for path, line in failure.frames[-12:]:
        lines += [printable(f"{path[:200]}, line {line}:"), f"    {line_at(path, line)}"]
    if failure.kind == "slow":
        detail = "\n".join(filter(None, [*lines, text, SPEED_UP]))
        return AnswerFailure("It was too slow to judge, so it is not known to be right.", detail, "slow", "timeout")
    if failure.kind == "crash":
        return AnswerFailure(f"It stopped without returning: {text}.", "\n".join(lines), text, "error")
    if text.startswith("MemoryError"):
        return AnswerFailure("It ran out of memory.", "\n".join([*lines, text]), "memory", "error")
    return AnswerFailure(f"It raised {text}", "\n".join(lines), text, "error")


def not_numbers(description: str, call: str) -> AnswerFailure:
    description = printable(description[:300])
    advice = " Is a `return` missing?" if description == "None" else ""
    return AnswerFailure(f"It returned {description}, not the numbers asked for.{advice}", f"Call: {call}", description)


def wrong_shape(actual: Sequence[tuple[int, ...]], expected: Sequence[tuple[int, ...]], call: str) -> AnswerFailure:
    summary = f"It returned {shape_text(actual[:16])}, where {shape_text(expected)} was asked for."
    return AnswerFailure(summary, f"Call: {call}", summary)


def same_shape(actual: tuple[int, ...], expected: tuple[int, ...]) -> bool:
    """A number and an array of one number pass for each other: R has no scalars."""
    return actual == expected or math.prod(actual) == math.prod(expected) == 1


def _rows(output: Output, count: int, shape: tuple[int, ...], call: Callable[[], str]) -> Floats:
    if len(output.shapes) != 1 or output.shapes[0][:1] != (count,):
        raise not_numbers(output.text or "nothing", call())
    if not same_shape(output.shapes[0][1:], shape):
        raise wrong_shape([output.shapes[0][1:]], [shape], call())
    return np.frombuffer(output.data).reshape(count, *shape)


def _consistent(output: Output) -> bool:
    return 8 * sum(map(math.prod, output.shapes)) == len(output.data)
