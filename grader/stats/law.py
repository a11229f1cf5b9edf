"""A scalar law as a table, which turns draws into exact uniforms."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ROUNDING = 1e-9  # two routes to one number differ by less than this, relative to its size


class Law(Struct, omit_defaults=True):
    cuts: Floats  # bin j is (cuts[j - 1], cuts[j]], and the outer bins are unbounded
    cumulative: Floats  # 0, P(X ≤ cut) at each cut, 1
    low: float = -np.inf
    high: float = np.inf
    whole: bool = False  # whether only whole numbers can occur
    atoms: Floats | None = None  # the only possible values, where they are few enough to list
    sample_size: int = 0  # of the sample that the table was estimated from; 0 if it is exact

    def uniforms(self, x: Floats, jitter: Floats) -> Floats:
        """Uniform(0, 1) values, exactly, if `x` follows this law and `jitter` is uniform.

        Jittering within a bin serves discrete laws too, and never rounds to 0 or 1 as a plain CDF does.
        """
        bins = self.cuts.searchsorted(x)
        below = self.cumulative[bins]
        return np.clip(below + jitter * (self.cumulative[bins + 1] - below), 1e-300, 1 - 1e-16)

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
        bins = self.cumulative[1:].searchsorted(levels)
        if self.atoms is not None:
            return self.atoms[bins]
        tops = self.cuts[np.minimum(bins, len(self.cuts) - 1)]
        return np.floor(tops) if self.whole else tops

    def coarse(self) -> "Law":
        """With a sixteenth of the bins: smaller to store, and quicker to search."""
        kept = slice(8, None, 16)
        return self if len(self.cuts) < 256 else Law(self.cuts[kept], np.r_[0, self.cumulative[1:-1][kept], 1])

    def share_up_to(self, x: Floats) -> Floats:
        """P(X ≤ x), for values that `quantiles` returned."""
        return self.cumulative[self.cuts.searchsorted(x) + 1]
