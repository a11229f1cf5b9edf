"""Plots, judged by the data in the Axes and never by pixels."""

import math
from typing import ClassVar

import numpy as np

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure, Call
from grader.checks.function import StudentFunction
from grader.checks.parts.features import Curve, Histogram, Quantiles, Series
from grader.sandbox.outputs import arrays_of
from grader.stats.law import Floats

MAX_SERIES = 200


class Plots(Check, kw_only=True):
    needs_axes: ClassVar[bool] = True

    case: bytes
    marks: list[Histogram | Curve | Quantiles]
    leads: bool = True  # whether a first look includes it

    def every_case(self) -> list[bytes]:
        return [self.case]

    def first_look(self, function: StudentFunction) -> None:
        if self.leads:
            self.judge(function)

    def judge(self, function: StudentFunction) -> None:
        if found := self._first_failure(function):
            failure, _ = found
            raise function.failure(Call(self.case), failure.summary, failure.detail, failure.code)

    def _first_failure(self, function: StudentFunction) -> tuple[AnswerFailure, list[Floats]] | None:
        """For a wrong curve, it comes with the curve that was drawn instead."""
        drawn = self._drawn(function)
        with np.errstate(all="ignore"):
            for mark in self.marks:
                if failure := mark.find_failure(drawn):
                    return failure, [mark.nearest(drawn)] if failure.code == "curve" else []
                if mark is not self.marks[-1]:
                    drawn = mark.others(drawn)
        return None

    def _drawn(self, function: StudentFunction) -> list[Series]:
        [output] = function.call([self.case], "plot")
        named = list(zip((output.text or "").split(), arrays_of(output), strict=False))[:MAX_SERIES]
        finite = [Series(kind, rows[:, np.isfinite(rows).all(axis=0)]) for kind, rows in named if rows.ndim == 2]
        if drawn := [one for one in finite if one.rows.size and len(one.rows) == (3 if one.kind == "bars" else 2)]:
            return drawn
        raise function.failure(Call(self.case), "It drew nothing on the Axes that it was given.", code="nothing")

    def observe(self, function: StudentFunction) -> Trace:
        found = self._first_failure(function)
        return Trace(found[0].code, found[1]) if found else Trace()

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        if observed.code != remembered.code:
            return math.inf
        if not observed.parts:
            return 0.0
        (x, y), (known_x, known_y) = observed.parts[0], remembered.parts[0]
        inside = (x >= known_x[0]) & (x <= known_x[-1])
        gap = np.abs(y - np.interp(x, known_x, known_y))[inside].max(initial=0)
        misfit = float(gap / (0.03 * np.abs(known_y).max() + 1e-300))
        return misfit if inside.any() and misfit <= 1 else math.inf
