"""What the checks of deterministic results share: a list of cases, each called once."""

import math
import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import field

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure, Call
from grader.checks.function import StudentFunction, same_shape
from grader.checks.parts.wording import value_text
from grader.sandbox.batches import Form, Output
from grader.sandbox.outputs import arrays_of
from grader.stats.law import Floats

FIRST_LOOK = 12  # cases


class OnCases(Check, kw_only=True):
    """A check that calls a function once on each of its cases."""

    cases: list[bytes]  # simplest first, so that the first to fail is the smallest
    shapes: list[list[tuple[int, ...]]]
    likeness: float = 1e-6  # the relative difference within which two functions make the same mistake
    varies: bool = True  # whether another key has other cases
    forms: list[Form] = field(default_factory=list)  # one for each case, unless the results are plain arrays

    def only(self, indices: Sequence[int]) -> Self:
        """The same check on just these cases."""
        raise NotImplementedError

    def every_case(self) -> list[bytes]:
        return self.cases

    def first_look(self, function: StudentFunction) -> None:
        self.only(range(0, len(self.cases), math.ceil(len(self.cases) / FIRST_LOOK))).judge(function)

    def narrowed(self, failure: AnswerFailure) -> Check:
        known = failure.call and failure.call.case in self.cases
        return self.only([self.cases.index(failure.call.case)]) if failure.call and known else self

    def withheld(self) -> Check | None:
        if self.varies:
            return None
        return Recorded(seconds_per_call=self.seconds_per_call, cases=self.cases, shapes=self.shapes, forms=self.forms)

    def results(self, function: StudentFunction) -> Floats:
        """Every result, end to end."""
        outputs = function.call(self.cases, forms=self.forms)
        for case, output, shapes in zip(self.cases, outputs, self.shapes, strict=True):
            if output.shapes == shapes:
                continue
            if not output.shapes:
                raise function.not_numbers(output, Call(case))
            if len(output.shapes) != len(shapes) or not all(map(same_shape, output.shapes, shapes)):
                raise function.wrong_shape(output.shapes, shapes, Call(case))
        return np.frombuffer(b"".join(output.data for output in outputs))

    def observe(self, function: StudentFunction) -> Trace:
        try:
            return Trace(parts=[self.results(function)])
        except AnswerFailure as failure:
            if failure.raised:
                raise
        # Two mistakes can give the same wrong shape on one case, but hardly on all.
        shapes = [output.shapes for output in function.call(self.cases)]
        return Trace(f"!shapes {zlib.crc32(repr(shapes).encode())}")

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        with np.errstate(all="ignore"):
            alike = np.allclose(observed.parts[0], remembered.parts[0], self.likeness, 1e-9, equal_nan=True)
        return 0.0 if alike else math.inf

    def by_case(self, everything: Floats) -> list[Floats]:
        """Split numbers that lie end to end, along the last axis, into those of each case."""
        ends = np.cumsum([sum(map(math.prod, shapes)) for shapes in self.shapes])
        return np.split(everything, ends[:-1], axis=-1)

    def text_of(self, numbers: Floats, index: int) -> str:
        """One case's numbers, in the shape of its result."""
        return value_text(arrays_of(Output(self.shapes[index], numbers.tobytes())))


class Recorded(OnCases, kw_only=True):
    """Stands in a student edition for a check whose expected values would be the whole answer."""

    def only(self, indices: Sequence[int]) -> Self:
        return self

    def judge(self, function: StudentFunction) -> None:
        self.results(function)
        raise AnswerFailure("Your answer is recorded. Your instructor's run will mark it.", status="recorded")
