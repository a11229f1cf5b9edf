"""The law that a kernel should keep, as exact draws to start chains from and views to test them by."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.checks.parts.view import View, across
from grader.stats.evidence import Evidence
from grader.stats.law import Floats

PILOT_CHAINS = 128  # with fewer, the pilot sometimes stops so early that a mistake slips through
PILOT_TRAVEL = 0.26  # mean change of quantile; chains that have forgotten their starts show 1/3
NOT_KEPT = "It does not keep the target distribution."


class Target(Struct):
    """A posterior, or any other law that a kernel should keep."""

    starts: NDArray[np.float32]  # exact draws, enough for every stage to have its own
    views: list[View]  # the coordinates come first

    def test(self, ends: Floats) -> Evidence:
        """The evidence that independent states do not follow it."""
        return across(self.views, [view.of(ends) for view in self.views])

    def travel(self, starts: Floats, ends: Floats) -> float:
        """The mean change of quantile, in the coordinate that changed least."""
        coordinates = self.views[: ends.shape[1]]
        return min(float(np.abs(_levels(view, ends) - _levels(view, starts)).mean()) for view in coordinates)

    def distance(self, ends: Floats) -> float:
        """How far the states are from it: the mean squared gap between their CDF and its own, summed over views."""
        shares = (np.sort(view.of(ends)).searchsorted(view.law.cuts) / len(ends) for view in self.views)
        gaps = (share - view.law.cumulative[1:-1] for share, view in zip(shares, self.views, strict=True))
        weights = (np.diff(view.law.cumulative)[:-1] for view in self.views)
        return sum(float(gap**2 @ weight) for gap, weight in zip(gaps, weights, strict=True))


class Starts:
    """A target's stored draws in a random order, each handed out once."""

    def __init__(self, target: Target, rng: np.random.Generator) -> None:
        self._starts, self._order = target.starts, rng.permutation(len(target.starts))

    def take(self, count: int) -> Floats:
        taken, self._order = self._order[:count], self._order[count:]
        return self._starts[taken].astype(np.float64)


def _levels(view: View, states: Floats) -> Floats:
    return np.interp(view.of(states), view.law.cuts, view.law.cumulative[1:-1])
