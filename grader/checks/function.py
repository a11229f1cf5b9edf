"""A student's function as a check sees it: something that answers batches of calls, or raises an AnswerFailure."""

import hashlib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from grader.checks.failure import AnswerFailure, Call
from grader.checks.parts.wording import call_text, shape_text
from grader.sandbox import forms
from grader.sandbox.batches import MAX_NUMBERS, AnyBatch, Calls, Chains, Form, Output, Repeats, ResultKind, Walks
from grader.sandbox.processes.child import Asker
from grader.sandbox.values import pack, unpack
from grader.sandbox.wire import MAX_PRINTED, CodeFailure
from grader.stats.law import Floats
from grader.stats.sequential import ALPHA
from grader.text import printable

SPEED_UP = (
    "Look for a loop that never ends. To speed it up, do set-up once outside loops, use numpy on whole arrays, "
    "and draw with rng's own methods instead of building a scipy.stats distribution for each draw."
)
PARTS = 8  # into which a long batch is cut, so that cores can share it
FEWEST_STEPS, FEWEST_REPEATS = 64, 1000  # calls in each part


def derive_seed(*labels: object) -> int:
    """A seed that depends on all of the labels, and from which none of them can be worked out."""
    return int.from_bytes(hashlib.blake2b(repr(labels).encode(), digest_size=8).digest())


@dataclass
class StudentFunction:
    """Each case has random streams of its own, so a case that two keys share gets the same verdict in both."""

    name: str
    parameters: Sequence[str]
    child: Asker
    line_at: Callable[[str, int], str]
    stream: tuple[object, ...]
    seconds_per_call: float  # CPU seconds allowed per call, step or draw
    alpha: float = ALPHA
    has_thresholds: bool = False  # whether its code has a cap or a guard, and so calls for a deeper search
    units: int = 0  # calls, steps or draws asked for so far
    printed: str = ""
    used_rng: bool = False
    changed: set[str] = field(default_factory=set)  # the parameters that it was seen to change in place
    progress: Callable[[float], None] = lambda share: None  # a long check reports the share of it that is done
    _seeds: dict[bytes, int] = field(default_factory=dict)  # the last that each case was given

    def new_rng(self, case: bytes) -> np.random.Generator:
        """A generator for the judge's own use at this case."""
        return np.random.default_rng(self._next_seed(case))

    def show(self, case: bytes, **slots: object) -> str:
        """A call on this case, as a student would write it."""
        return call_text(self.name, self.parameters, case, **slots)

    def line_for(self, call: Call) -> str:
        """The line of a message that shows this call."""
        slots = {name: value for name, value in (("size", call.size), ("state", call.state)) if value is not None}
        return f"Call: {self.show(call.case, **slots)}"

    def failure(self, call: Call, summary: str, detail: str = "", code: str = "") -> AnswerFailure:
        """A failure whose detail begins with the call that showed it."""
        return AnswerFailure(summary, f"{self.line_for(call)}\n{detail}".strip(), code, call=call)

    def call(self, cases: list[bytes], reading: ResultKind = "numbers", forms: Sequence[Form] = ()) -> list[Output]:
        """The result of one call on each case."""
        self.units += len(cases)
        seed = self._next_seed(cases[0])
        seconds = self.seconds_per_call
        return self._ask([Calls(cases, reading, list(forms), function=self.name, seed=seed, seconds_per_call=seconds)])

    def repeat(
        self, case: bytes, times: int, shape: tuple[int, ...], size: int = 1, form: Form | None = None
    ) -> Floats:
        """The results of `times` calls, each of which must have this shape once it is read by `form`."""
        self.units += times * size
        most, seconds = max(MAX_NUMBERS // max(math.prod(shape), 1), 1), self.seconds_per_call * size
        most = min(most, max(math.ceil(times / PARTS), FEWEST_REPEATS))
        counts = [min(most, times - done) for done in range(0, times, most)]
        batches = [
            Repeats(case, count, size, form, function=self.name, seed=self._next_seed(case), seconds_per_call=seconds)
            for count in counts
        ]
        return self._stacked(self._ask(batches), counts, shape, Call(case, size))

    def iterate(self, case: bytes, starts: Floats, steps: int) -> Floats:
        """Where each chain stands after `steps` calls."""
        return self._chains(case, starts, steps, whole=False)

    def paths(self, case: bytes, starts: Floats, steps: int) -> Floats:
        """The result of every call, chain after chain."""
        return self._chains(case, starts, steps, whole=True)

    def walks(self, cases: list[bytes], starts: Floats, position: int, steps: int, form: Form) -> Floats:
        """The result of every call, a row each, as one chain on each case takes `steps` calls from its start."""
        self.units += len(cases) * steps
        width, count = forms.width(form), len(cases)
        each = max(min(max(math.ceil(count / PARTS), FEWEST_STEPS // steps), MAX_NUMBERS // (width * steps)), 1)
        batches = [
            Walks(
                cases[first : first + each],
                starts[first : first + each].tolist(),
                position,
                steps,
                form,
                function=self.name,
                seed=self._next_seed(cases[0]),
                seconds_per_call=self.seconds_per_call,
            )
            for first in range(0, count, each)
        ]
        return self._stacked(self._ask(batches), [batch.calls for batch in batches], (width,), Call(cases[0]))

    def not_numbers(self, output: Output, call: Call) -> AnswerFailure:
        """The failure for a result that holds no numbers."""
        failure = failure_of(CodeFailure("returned", output.text or "nothing"), self.line_at, self.line_for(call))
        failure.call = call
        return failure

    def wrong_shape(
        self, actual: Sequence[tuple[int, ...]], due: Sequence[tuple[int, ...]], call: Call
    ) -> AnswerFailure:
        """The failure for a result whose arrays have other shapes than are due."""
        summary = f"It returned {shape_text(actual[:16])}, where {shape_text(due)} was asked for."
        return self.failure(call, summary, code=summary)

    def _chains(self, case: bytes, starts: Floats, steps: int, whole: bool) -> Floats:
        self.units += len(starts) * steps
        parts = np.array_split(starts, max(min(PARTS, len(starts), len(starts) * steps // FEWEST_STEPS), 1))
        seconds = self.seconds_per_call
        batches = [
            Chains(
                case,
                part.tolist(),
                steps,
                whole,
                function=self.name,
                seed=self._next_seed(case),
                seconds_per_call=seconds,
            )
            for part in parts
        ]
        counts = [len(part) * steps if whole else len(part) for part in parts]
        return self._stacked(self._ask(batches), counts, starts.shape[1:], Call(case, state=tuple(starts[0].tolist())))

    def _next_seed(self, case: bytes) -> int:
        last = self._seeds.get(case) or (self.stream, hashlib.blake2b(case).digest())
        seed = self._seeds[case] = derive_seed(last)
        return derive_seed(seed, "given out")  # so that a child's seed says nothing of the next

    def _ask(self, batches: Sequence[AnyBatch]) -> list[Output]:
        outputs = []
        replies = self.child.ask_all(batches) if len(batches) > 1 else [self.child.ask(batches[0])]
        for batch, reply in zip(batches, replies, strict=False):
            self.printed = printable(reply.printed[:MAX_PRINTED]) or self.printed
            self.used_rng |= reply.used_rng
            self.changed |= {name for index, name in enumerate(self.parameters) if index in reply.changed}
            if reply.failure:
                call = self._call_reached(batch, reply.failure)
                failure = failure_of(reply.failure, self.line_at, self.line_for(call) if call else "")
                failure.call = call
                raise failure
            pictures = isinstance(batch, Calls) and batch.reading == "picture"
            due = len(batch.cases) if isinstance(batch, Calls) else 1
            if len(reply.outputs) != due or not (pictures or all(map(_consistent, reply.outputs))):
                raise failure_of(CodeFailure("crash", "it wrote over the grader's connection to it"), self.line_at)
            outputs += reply.outputs
        return outputs

    def _call_reached(self, batch: AnyBatch, failure: CodeFailure) -> Call | None:
        if isinstance(batch, Repeats):
            return Call(batch.case, batch.size)
        if isinstance(batch, Chains):
            return Call(batch.case, state=tuple(failure.state or batch.starts[0]))
        if isinstance(batch, Walks):
            chain = failure.call // batch.steps % len(batch.cases)
            state = failure.state if len(failure.state or ()) == len(batch.starts[chain]) else None
            return Call(started_at(batch.cases[chain], batch.position, state or batch.starts[chain]))
        # A dead child can't say which of several calls it had reached.
        return Call(batch.cases[failure.call % len(batch.cases)]) if self.child.alive or len(batch.cases) == 1 else None

    def _stacked(self, outputs: list[Output], counts: list[int], shape: tuple[int, ...], call: Call) -> Floats:
        for output, count in zip(outputs, counts, strict=True):
            if len(output.shapes) != 1 or output.shapes[0][:1] != (count,):
                raise self.not_numbers(output, call)
            if not same_shape(output.shapes[0][1:], shape):
                raise self.wrong_shape([output.shapes[0][1:]], [shape], call)
        return np.frombuffer(b"".join(output.data for output in outputs)).reshape(sum(counts), *shape)


def started_at(case: bytes, position: int, state: Sequence[float]) -> bytes:
    """The case with these numbers in the state that is its argument at `position`."""
    arguments = unpack(case)
    arguments[position] = forms.refilled(arguments[position], iter(state))
    return pack(arguments)


def failure_of(raised: CodeFailure, line_at: Callable[[str, int], str], call_line: str = "") -> AnswerFailure:
    """What to tell a student whose code raised an error, ran out of time or ended its process."""
    text = printable(raised.text[:600])
    lines = [call_line] if call_line else []
    for path, line in raised.frames[-12:]:
        lines += [printable(f"{path[:200]}, line {line}:"), f"    {line_at(path, line)}"]
    if raised.kind == "returned":
        failure = not_numbers(text, call_line)
    elif raised.kind == "slow":
        detail = "\n".join(filter(None, [*lines, text, SPEED_UP]))
        failure = AnswerFailure("It was too slow to judge, so it is not known to be right.", detail, "slow", "timeout")
    elif raised.kind == "crash":
        failure = AnswerFailure(f"It stopped without returning: {text}.", "\n".join(lines), text, "error")
    elif text.startswith("MemoryError"):
        failure = AnswerFailure("It ran out of memory.", "\n".join([*lines, text]), "memory", "error")
    elif raised.missing and not raised.error:  # the file ran, and left no such function
        failure = AnswerFailure(text, "\n".join(lines), text, "error")
    else:
        failure = AnswerFailure(f"It raised {text}", "\n".join(lines), text, "error")
    failure.raised = raised
    return failure


def not_numbers(description: str, detail: str = "") -> AnswerFailure:
    """What to tell a student whose function returned the thing described."""
    description = printable(description[:300])
    advice = " Is a `return` missing?" if description == "None" else ""
    return AnswerFailure(f"It returned {description}, not the numbers asked for.{advice}", detail, description)


def same_shape(actual: tuple[int, ...], expected: tuple[int, ...]) -> bool:
    """A number and an array of one number pass for each other: R has no scalars."""
    return actual == expected or math.prod(actual) == math.prod(expected) == 1


def _consistent(output: Output) -> bool:
    return 8 * sum(map(math.prod, output.shapes)) == len(output.data)
