"""Two parameters whose objective is near its best."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import structs

from grader.checks.failure import AnswerFailure, Call, WrongValues
from grader.checks.function import StudentFunction
from grader.checks.parts.cases import OnCases
from grader.checks.parts.wording import value_text
from grader.stats.law import Floats


class NearOptimum(OnCases, kw_only=True):
    """The objective may be another item's answer, so the key holds only the outline of what is near enough."""

    best: Floats  # cases × 2
    whitening: Floats  # cases × 2 × 2, under which the region is about round
    radii: Floats  # cases × angles
    within: float

    def only(self, indices: Sequence[int]) -> Self:
        kept = list(indices)
        return structs.replace(
            self,
            cases=[self.cases[index] for index in kept],
            shapes=self.shapes[: len(kept)],
            best=self.best[kept],
            whitening=self.whitening[kept],
            radii=self.radii[kept],
        )

    def judge(self, function: StudentFunction) -> None:
        actual = self.results(function).reshape(-1, 2)
        if not (failing := [index for index, point in enumerate(actual) if not self._is_near(index, point)]):
            return
        first = failing[0]
        lines = [
            f"Call:     {function.show(self.cases[first])}",
            f"Expected: about {value_text([self.best[first]])}",
            f"Actual:   {value_text([actual[first]])}",
        ]
        raise AnswerFailure(
            f"At the values it returned, the objective is more than {self.within:g} from its best.",
            "\n".join(lines),
            call=Call(self.cases[first]),
            evidence=WrongValues(self.cases, list(actual), list(self.best), failing),
        )

    def _is_near(self, index: int, point: Floats) -> bool:
        angles = np.linspace(-np.pi, np.pi, self.radii.shape[1], endpoint=False)
        with np.errstate(all="ignore"):
            x, y = self.whitening[index] @ (point - self.best[index])
        return bool(np.hypot(x, y) <= np.interp(np.arctan2(y, x), angles, self.radii[index], period=2 * np.pi))
