"""Independent results with a known law: a sampler's draws, a kernel's moves, or a Monte Carlo estimate."""

import math
from typing import ClassVar

import numpy as np

from grader.checks.check import Check, Trace
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.checks.parts.view import View
from grader.stats.law import ROUNDING, Floats
from grader.stats.sequential import rejects

FIRST_BATCH = 7  # tiny, so that an endless loop or a wrong shape is met at once
INDEPENDENCE_WEIGHT = 0.1
DIAGNOSIS_MULTIPLE = 3
DIAGNOSIS_SIGMAS = 5
_LEVELS = np.array([0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98])

SELF_SEEDED = (
    "If the function seeds a generator, as in np.random.seed(1) or default_rng(1), every call repeats the same "
    "numbers. Draw from the `rng` that is passed in."
)


class DrawsFrom(Check, kw_only=True):
    is_random: ClassVar[bool] = True

    case: bytes
    shape: tuple[int, ...]  # of one draw
    size_axis: int | None  # where a call's `size` draws lie in its result; None if a call makes one
    views: list[View]
    n: int
    summary: str  # what to say if the law is wrong

    def judge(self, function: StudentFunction) -> None:
        few = self._draw(function, FIRST_BATCH, calls=1)
        call = function.show(self.case, size=FIRST_BATCH)
        for view in self.views:
            view.possible(few, call)
        failures = []

        def p_value(multiple: int) -> float:
            draws = self._draw(function, self.n * multiple)
            p, view = self._test(function, draws, call)
            failures.append(lambda: self._failure(function, draws, view))
            return p

        if rejects(p_value, function.alpha):
            raise failures[-1]()

    def _draw(self, function: StudentFunction, n: int, calls: int = 2) -> Floats:
        """Two calls, so that a function that seeds itself gives itself away."""
        if self.size_axis is None:
            return function.repeat(self.case, n, self.shape)
        size = n // calls
        shape = (*self.shape[: self.size_axis], size, *self.shape[self.size_axis :])
        results = function.repeat(self.case, calls, shape, size)
        return np.moveaxis(results, self.size_axis + 1, 1).reshape(calls * size, *self.shape)

    def _test(self, function: StudentFunction, draws: Floats, call: str) -> tuple[float, View | None]:
        """A Bonferroni p-value, and the view that gave it; None if it was the test of independence."""
        from grader.stats.exact import independence, no_shared_pool

        seen = [(view, view.possible(draws, call)) for view in self.views]
        tested = [(view, *view.test(values, function.rng)) for view, values in seen if view.random]
        weighted: list[tuple[float, View | None]] = [
            (p * len(tested) / (1 - INDEPENDENCE_WEIGHT), view) for view, p, _ in tested
        ]
        if tested and (scores := tested[0][2]) is not None:
            weighted.append((2 * independence(scores) / INDEPENDENCE_WEIGHT, None))
            if self.size_axis is not None:
                weighted.append((2 * no_shared_pool(tested[0][0].of(draws)) / INDEPENDENCE_WEIGHT, None))
        return min(weighted, key=lambda pair: pair[0], default=(1.0, None))

    def _failure(self, function: StudentFunction, draws: Floats, view: View | None) -> AnswerFailure:
        call = f"Call: {function.show(self.case, size=len(draws) // 2)}"
        if pattern := self._pattern(draws):
            summary, explanation = _PATTERNS[pattern]
            return AnswerFailure(summary, f"{call}\n{explanation}", pattern)
        if view is None:
            return AnswerFailure(_DEPENDENT, f"{call}\nThey repeat or predict each other far more than chance allows.")
        return view.failure(self.summary, view.of(draws), call)

    def _pattern(self, draws: Floats) -> str:
        """A plain form of dependence, if there is one."""
        values = np.nan_to_num(self.views[0].of(draws))
        first, second = np.split(values[: len(values) // 2 * 2], 2)
        if (draws == draws[0]).all():
            return "constant"
        if self.size_axis is not None and np.array_equal(first, second):
            return "repeats"
        if self.size_axis is not None and first.min() < first.max() and (first[1:] >= first[:-1]).all():
            return "sorted"
        if self.size_axis is not None and first.min() == first.max() != second.min() == second.max():
            return "one draw"
        return ""

    def observe(self, function: StudentFunction) -> Trace:
        draws = self._draw(function, self.n * DIAGNOSIS_MULTIPLE)
        pattern = self._pattern(draws)
        if pattern in ("repeats", "sorted", "one draw"):
            return Trace(pattern)
        seen = [np.nan_to_num(view.of(draws), nan=-1e300, posinf=1e300, neginf=-1e300) for view in self.views]
        # Whether neighbours fall on one side of the median tells a chain from independent draws of the same law.
        untied = seen[0] * (1 + ROUNDING * function.rng.random(len(draws))) + 1e-200 * function.rng.random(len(draws))
        above = untied > np.median(untied)
        seen.append((above[1::2] == above[:-1:2]).astype(np.float64) if self.size_axis is not None else np.zeros(1))
        return Trace(parts=[np.sort(values) for values in seen])

    def remember(self, function: StudentFunction, keeps: str | None) -> Trace:
        """For each view: some points, and the share of the mistake's results at or below each."""
        trace = self.observe(function)
        for index, values in enumerate(trace.parts):
            quantiles = values[(_LEVELS * len(values)).astype(int)]
            slack = ROUNDING * (1 + np.abs(quantiles))  # both sides of a point, in case it is an atom
            points = np.concatenate([quantiles - slack, quantiles + slack])
            trace.parts[index] = np.stack([points, values.searchsorted(points) / len(values)])
        return trace

    def misfit(self, observed: Trace, remembered: Trace) -> float:
        if observed.code != remembered.code:
            return math.inf
        worst = 0.0
        for values, (points, shares) in zip(observed.parts, remembered.parts, strict=True):
            # The arcsine of a share's root has variance 1/4n, whatever the share.
            gap = np.arcsin(np.sqrt(values.searchsorted(points) / len(values))) - np.arcsin(np.sqrt(shares))
            worst = max(worst, float(np.abs(gap).max()) * math.sqrt(2 * len(values)))
        return worst / DIAGNOSIS_SIGMAS


_DEPENDENT = "Its results are not independent of each other."
_PATTERNS = {
    "constant": ("It gave the same result every time, where results should be random.", SELF_SEEDED),
    "repeats": ("Two calls gave exactly the same draws.", SELF_SEEDED),
    "sorted": (_DEPENDENT, "They came back sorted. Return them in the order drawn."),
    "one draw": (_DEPENDENT, "All the draws of one call are equal. Make a fresh draw for each."),
}
