"""A scalar law as a table of bins and their chances."""

import math

import numpy as np
from msgspec import Struct, structs
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ROUNDING = 1e-9  # two routes to one number differ by less than this, relative to its size

# Bins are even in normal scores, so that they resolve a tail down to a chance of 10⁻⁵.
SCORES = np.linspace(-4.2, 4.2, 85)
LEVELS = np.array([math.erfc(-score / math.sqrt(2)) / 2 for score in SCORES])


class Law(Struct, omit_defaults=True):
    """The law of one number. The chances at its cuts are exact, or else are the shares of a sample."""

    cuts: Floats  # bin j is (cuts[j - 1], cuts[j]], and the outer bins are unbounded
    cumulative: Floats  # 0, P(X ≤ cut) at each cut, 1
    low: float = -np.inf
    high: float = np.inf
    whole: bool = False  # whether only whole numbers can occur
    atoms: Floats | None = None  # the only possible values, where they are few enough to list
    sample_size: int = 0  # of the sample that was counted in the bins; 0 if the chances are exact
    largest_atom: float = 1.0  # no one value may have a greater chance than this
    give: Floats | None = None  # how far each of `cumulative` may be off, where an answer may use a grid

    @property
    def is_continuous(self) -> bool:
        """Whether equal values should be rare among its draws."""
        return self.atoms is None and not self.whole and self.largest_atom < 0.01

    def impossible(self, x: Floats) -> NDArray[np.bool_]:
        """Which values a correct function could never return."""
        slack = ROUNDING * (1 + np.abs(x))
        possible: NDArray[np.bool_] = np.isfinite(x) & (x >= self.low - slack) & (x <= self.high + slack)
        if self.atoms is not None:
            possible &= np.abs(x - self.atoms[self.cuts.searchsorted(x)]) <= slack
        elif self.whole:
            possible &= np.abs(x - np.rint(x)) <= slack
        return ~possible

    def quantiles(self, levels: Floats) -> Floats:
        """The top of the bin in which each level falls."""
        bins = self.cumulative[1:].searchsorted(levels)
        if self.atoms is not None:
            return self.atoms[bins]
        tops = self.cuts[np.minimum(bins, len(self.cuts) - 1)]
        return np.floor(tops) if self.whole else tops

    def coarse(self) -> "Law":
        """The same law with neighbouring bins merged, until one or two are left for each of LEVELS."""
        if len(self.cuts) <= 2 * len(LEVELS):
            return self
        above = self.cumulative[1:-1].searchsorted(LEVELS)
        kept = np.unique(np.clip([above - 1, above], 0, len(self.cuts) - 1))  # both sides of a large atom
        rows = np.r_[0, kept + 1, -1]
        give = None if self.give is None else self.give[rows]
        return structs.replace(self, cuts=self.cuts[kept], cumulative=self.cumulative[rows], atoms=None, give=give)


def normal_scores(cumulative: Floats) -> Floats:
    """The normal score of the middle of each bin."""
    return np.interp((cumulative[1:] + cumulative[:-1]) / 2, LEVELS, SCORES)
