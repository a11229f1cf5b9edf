"""The law that a kernel should keep, as exact draws to start chains from and views to test them by."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.checks.parts.view import View
from grader.stats.law import Floats

PILOT_CHAINS = 128  # with fewer, the pilot sometimes stops so early that a mistake slips through
PILOT_TRAVEL = 0.26  # mean change of quantile; chains that have forgotten their starts show 1/3
NOT_KEPT = "It does not keep the target distribution."


class Target(Struct):
    starts: NDArray[np.float32]  # exact draws, enough for every stage to have its own
    views: list[View]  # the coordinates come first

    def test(self, ends: Floats, rng: np.random.Generator) -> tuple[float, View]:
        """A Bonferroni p-value for independent states, and the view that gave it."""
        p, view = min(((view.test(view.of(ends), rng)[0], view) for view in self.views), key=lambda pair: pair[0])
        return p * len(self.views), view

    def travel(self, starts: Floats, ends: Floats) -> float:
        """The mean change of quantile, in the coordinate that changed least."""
        coordinates = self.views[: ends.shape[1]]
        return min(float(np.abs(_levels(view, ends) - _levels(view, starts)).mean()) for view in coordinates)

    def distance(self, ends: Floats) -> float:
        """Cramér and von Mises's, summed over the views."""
        shares = (np.sort(view.of(ends)).searchsorted(view.law.cuts) / len(ends) for view in self.views)
        gaps = (share - view.law.cumulative[1:-1] for share, view in zip(shares, self.views, strict=True))
        return sum(float(gap @ gap) / len(gap) for gap in gaps)


class Starts:
    """A target's stored draws in a random order, each handed out once."""

    def __init__(self, target: Target, rng: np.random.Generator) -> None:
        self._starts, self._order = target.starts, rng.permutation(len(target.starts))

    def take(self, count: int) -> Floats:
        taken, self._order = self._order[:count], self._order[count:]
        return self._starts[taken].astype(np.float64)


def _levels(view: View, states: Floats) -> Floats:
    return view.law.share_up_to(view.of(states))
