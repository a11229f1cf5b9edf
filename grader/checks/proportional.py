"""A deterministic result that is right up to a constant."""

from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from msgspec import structs

from grader.checks.check import Trace
from grader.checks.failure import AnswerFailure, Call
from grader.checks.function import StudentFunction
from grader.checks.parts.cases import OnCases
from grader.stats.law import Floats


class Proportional(OnCases, kw_only=True):
    """Cases come in groups that differ in one argument. Within a group, only ratios count."""

    expected: Floats  # a row for each group, relative to its first
    scale: Literal["linear", "log"]
    tolerance: float

    def only(self, indices: Sequence[int]) -> Self:
        """The same check on the groups that these cases are in."""
        points = self.expected.shape[1]
        groups = sorted({index // points for index in indices})
        cases = [case for group in groups for case in self.cases[group * points : (group + 1) * points]]
        return structs.replace(self, cases=cases, shapes=self.shapes[: len(cases)], expected=self.expected[groups])

    def judge(self, function: StudentFunction) -> None:
        actual = self.results(function).reshape(self.expected.shape)
        points = len(actual[0])
        usable = np.isfinite(actual[:, 0]) & ((actual[:, 0] > 0) | (self.scale == "log"))
        if not usable.all():
            group = int(usable.argmin())
            wanted = "finite" if actual[group, 0] > 0 or self.scale == "log" else "positive"
            summary, detail = f"It is not {wanted} where the density is.", f"Actual: {actual[group, 0]:.8g}"
            raise function.failure(Call(self.cases[group * points]), summary, detail)
        relative = self.relative(actual)
        right = np.isclose(relative, self.expected, self.tolerance, self.tolerance if self.scale == "log" else 0)
        if right.all():
            return
        group, point = divmod(int(right.argmin()), points)
        first, second = self.cases[group * points], self.cases[group * points + point]
        measure = "ratio" if self.scale == "linear" else "difference"
        lines = [
            f"First:  {function.show(first)} gave {actual[group, 0]:.8g}",
            f"Second: {function.show(second)} gave {actual[group, point]:.8g}",
            f"The {measure} of the second to the first is {relative[group, point]:.8g}; "
            f"it should be {self.expected[group, point]:.8g}.",
        ]
        summary = "It differs from the right function by more than a constant."
        raise AnswerFailure(summary, "\n".join(lines), call=Call(second))

    def observe(self, function: StudentFunction) -> Trace:
        actual = self.results(function).reshape(self.expected.shape)
        with np.errstate(all="ignore"):
            return Trace(parts=[self.relative(actual) * (np.sign(actual[:, :1]) if self.scale == "linear" else 1)])

    def relative(self, values: Floats) -> Floats:
        """Each group's values, over its first or, on the log scale, less its first."""
        with np.errstate(all="ignore"):
            return values / values[:, :1] if self.scale == "linear" else values - values[:, :1]
