"""Independent results with a known law: a sampler's draws, a kernel's moves, or a Monte Carlo estimate."""

import math

import numpy as np

from grader.checks.base import Check, Trace
from grader.checks.fault import Fault
from grader.checks.subject import Subject
from grader.checks.view import View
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


class Draws(Check, kw_only=True):
    case: bytes
    shape: tuple[int, ...]  # of one draw
    size_axis: int | None  # where a call's `size` draws lie in its result; None if a call makes one
    views: list[View]
    n: int
    summary: str  # what to say if the law is wrong

    def judge(self, subject: Subject) -> None:
        few = self._draw(subject, FIRST_BATCH, calls=1)
        call = subject.show(self.case, size=FIRST_BATCH)
        for view in self.views:
            view.possible(few, call)
        faults = []

        def p_value(multiple: int) -> float:
            draws = self._draw(subject, self.n * multiple)
            p, view = self._test(subject, draws, call)
            faults.append(lambda: self._fault(subject, draws, view))
            return p

        if rejects(p_value, subject.alpha):
            raise faults[-1]()

    def _draw(self, subject: Subject, n: int, calls: int = 2) -> Floats:
        """Two calls, so that a function that seeds itself gives itself away."""
        if self.size_axis is None:
            return subject.repeat(self.case, n, self.shape)
        size = n // calls
        shape = (*self.shape[: self.size_axis], size, *self.shape[self.size_axis :])
        results = subject.repeat(self.case, calls, shape, size)
        return np.moveaxis(results, self.size_axis + 1, 1).reshape(calls * size, *self.shape)

    def _test(self, subject: Subject, draws: Floats, call: str) -> tuple[float, View | None]:
        """A Bonferroni p-value, and the view that gave it; None if it was the test of independence."""
        from grader.stats.exact import independence, no_shared_pool

        seen = [(view, view.possible(draws, call)) for view in self.views]
        tested = [(view, *view.test(values, subject.rng)) for view, values in seen if view.random]
        weighted: list[tuple[float, View | None]] = [
            (p * len(tested) / (1 - INDEPENDENCE_WEIGHT), view) for view, p, _ in tested
        ]
        if tested and (scores := tested[0][2]) is not None:
            weighted.append((2 * independence(scores) / INDEPENDENCE_WEIGHT, None))
            if self.size_axis is not None:
                weighted.append((2 * no_shared_pool(tested[0][0].of(draws)) / INDEPENDENCE_WEIGHT, None))
        return min(weighted, key=lambda pair: pair[0], default=(1.0, None))

    def _fault(self, subject: Subject, draws: Floats, view: View | None) -> Fault:
        call = f"Call: {subject.show(self.case, size=len(draws) // 2)}"
        if pattern := self._pattern(draws):
            summary, explanation = _PATTERNS[pattern]
            return Fault(summary, f"{call}\n{explanation}", pattern)
        if view is None:
            return Fault(_DEPENDENT, f"{call}\nThey repeat or predict each other far more than chance allows.")
        return view.fault(self.summary, view.of(draws), call)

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

    def observe(self, subject: Subject) -> Trace:
        draws = self._draw(subject, self.n * DIAGNOSIS_MULTIPLE)
        pattern = self._pattern(draws)
        if pattern in ("repeats", "sorted", "one draw"):
            return Trace(pattern)
        seen = [np.nan_to_num(view.of(draws), nan=-1e300, posinf=1e300, neginf=-1e300) for view in self.views]
        # Whether neighbours fall on one side of the median tells a chain from independent draws of the same law.
        untied = seen[0] * (1 + ROUNDING * subject.rng.random(len(draws))) + 1e-200 * subject.rng.random(len(draws))
        above = untied > np.median(untied)
        seen.append((above[1::2] == above[:-1:2]).astype(np.float64) if self.size_axis is not None else np.zeros(1))
        return Trace(parts=[np.sort(values) for values in seen])

    def remember(self, subject: Subject, keeps: str | None) -> Trace:
        """For each view: some points, and the share of the mistake's results at or below each."""
        trace = self.observe(subject)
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
