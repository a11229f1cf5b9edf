"""Deterministic results: equal to a tolerance, equal up to a constant, or near an optimum."""

import math
from typing import Literal

import numpy as np

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction, not_numbers, same_shape, wrong_shape
from grader.checks.parts.wording import value_text
from grader.sandbox.outputs import arrays_of
from grader.sandbox.wire import Output
from grader.stats.law import Floats


class OnCases(Check, kw_only=True):
    cases: list[bytes]  # simplest first, so that the first to fail is the smallest
    shapes: list[list[tuple[int, ...]]]
    likeness: float = 1e-6  # the relative difference within which two functions make the same mistake

    def results(self, function: StudentFunction) -> Floats:
        """Every result, end to end."""
        outputs = function.call(self.cases)
        for case, output, shapes in zip(self.cases, outputs, self.shapes, strict=True):
            if output.shapes == shapes:
                continue
            if not output.shapes:
                raise not_numbers(output.text or "nothing", function.show(case))
            if len(output.shapes) != len(shapes) or not all(map(same_shape, output.shapes, shapes)):
                raise wrong_shape(output.shapes, shapes, function.show(case))
        return np.frombuffer(b"".join(output.data for output in outputs))

    def observe(self, function: StudentFunction) -> Trace:
        return Trace(parts=[self.results(function)])

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        with np.errstate(all="ignore"):
            alike = np.allclose(observed.parts[0], remembered.parts[0], self.likeness, 1e-9, equal_nan=True)
        return 0.0 if alike else math.inf

    def ends(self) -> Floats:
        return np.cumsum([sum(map(math.prod, shapes)) for shapes in self.shapes])

    def text_of(self, everything: Floats, index: int) -> str:
        part = np.split(everything, self.ends().astype(int))[index]
        return value_text(arrays_of(Output(self.shapes[index], part.tobytes())))


class Matches(OnCases, kw_only=True):
    expected: Floats
    lows: Floats  # a row for each accepted convention
    highs: Floats

    def judge(self, function: StudentFunction) -> None:
        actual = self.results(function)
        right = ((self.lows <= actual) & (actual <= self.highs)).any(axis=0)
        if right.all():
            return
        failing = np.unique(self.ends().searchsorted(np.flatnonzero(~right), side="right"))
        first = int(failing[0])
        what = "NaN (not a number)" if np.isnan(actual[right.argmin()]) else "the wrong value"
        lines = [
            f"Call:     {function.show(self.cases[first])}",
            f"Expected: {self.text_of(self.expected, first)}",
            f"Actual:   {self.text_of(actual, first)}",
        ]
        if "..." in lines[1]:
            at = right.argmin()
            lines.append(f"The first that differs is {actual[at]:.8g}, for {self.expected[at]:.8g}.")
        raise AnswerFailure(f"It returned {what} for {len(failing)} of {len(self.cases)} inputs.", "\n".join(lines))


class Proportional(OnCases, kw_only=True):
    """Cases come in groups that differ in one argument. Within a group, only ratios count."""

    expected: Floats  # a row for each group, relative to its first
    scale: Literal["linear", "log"]
    tolerance: float

    def judge(self, function: StudentFunction) -> None:
        actual = self.results(function).reshape(self.expected.shape)
        points = len(actual[0])
        if self.scale == "linear" and not (actual[:, 0] > 0).all():
            group = int((actual[:, 0] > 0).argmin())
            detail = f"Call:   {function.show(self.cases[group * points])}\nActual: {actual[group, 0]:.8g}"
            raise AnswerFailure("It is not positive where the density is.", detail)
        relative = self.relative(actual)
        right = np.isclose(relative, self.expected, self.tolerance, self.tolerance * (self.scale == "log"))
        if right.all():
            return
        group, point = divmod(int(right.argmin()), points)
        measure = "ratio" if self.scale == "linear" else "difference"
        lines = [
            f"First:  {function.show(self.cases[group * points])} gave {actual[group, 0]:.8g}",
            f"Second: {function.show(self.cases[group * points + point])} gave {actual[group, point]:.8g}",
            f"The {measure} of the second to the first is {relative[group, point]:.8g}; "
            f"it should be {self.expected[group, point]:.8g}.",
        ]
        raise AnswerFailure("It differs from the right function by more than a constant.", "\n".join(lines))

    def observe(self, function: StudentFunction) -> Trace:
        actual = self.results(function).reshape(self.expected.shape)
        return Trace(parts=[self.relative(actual) * (np.sign(actual[:, :1]) if self.scale == "linear" else 1)])

    def relative(self, values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return values / values[:, :1] if self.scale == "linear" else values - values[:, :1]


class NearOptimum(OnCases, kw_only=True):
    """Two parameters whose objective is near its best.

    The objective may be another item's answer, so the key holds only the outline of the region that is near enough.
    """

    best: Floats  # cases × 2
    whitening: Floats  # cases × 2 × 2, under which the region is about round
    radii: Floats  # cases × angles
    within: float

    def judge(self, function: StudentFunction) -> None:
        actual = self.results(function).reshape(-1, 2)
        angles = np.linspace(-np.pi, np.pi, self.radii.shape[1], endpoint=False)
        for index, case in enumerate(self.cases):
            with np.errstate(all="ignore"):
                x, y = self.whitening[index] @ (actual[index] - self.best[index])
            if not np.hypot(x, y) <= np.interp(np.arctan2(y, x), angles, self.radii[index], period=2 * np.pi):
                lines = [
                    f"Call:     {function.show(case)}",
                    f"Expected: about {value_text([self.best[index]])}",
                    f"Actual:   {value_text([actual[index]])}",
                ]
                summary = f"At the values it returned, the objective is more than {self.within:g} from its best."
                raise AnswerFailure(summary, "\n".join(lines))
