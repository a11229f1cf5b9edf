"""Ways to tabulate a law. Cuts need only be roughly even: the probabilities at them are what must be exact."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from grader.stats.fit import TABLE_ERROR
from grader.stats.law import LEVELS, ROUNDING, Floats, Law

FINEST_ATOM = 0.002  # a continuous law allows any one value this chance, so that rounding and fine grids pass
PILOT_SHARE = 1 / 8  # of a sample, which places the cuts. The rest is counted between them


def of(frozen: Any) -> Law:
    """A frozen scipy.stats distribution, continuous or discrete."""
    low, high = map(float, frozen.support())
    if hasattr(frozen, "pmf"):
        # scipy may sum the PMF for each value of the CDF, so the table goes no further out than it must.
        first, median, third = frozen.ppf([0.25, 0.5, 0.75])
        steps = _widening(max(1e5, 50 * (third - first)))
        return _whole(frozen.cdf, np.r_[median - steps[:0:-1], median + steps], low, high)
    cuts = np.unique(frozen.ppf(LEVELS))
    cuts = cuts[np.append(True, np.diff(cuts) > ROUNDING * np.abs(cuts[1:]))]  # no finer than rounding error

    def near_cuts(share: float) -> Floats:
        """The chance of lying within this share of each cut, or of underflowing to it."""
        blur = share * np.abs(cuts) + 1e-300
        return np.asarray(frozen.cdf(cuts + blur) - frozen.cdf(cuts - blur))

    either_side, largest = near_cuts(1e-15), max(FINEST_ATOM, 2 * float(near_cuts(1e-7).max()))
    give = np.r_[0, 2 * either_side, 0] if either_side.max() > TABLE_ERROR else None
    return _table(cuts, frozen.cdf(cuts), low=low, high=high, largest_atom=largest, give=give)


def on_integers(cdf: Callable[[Floats], ArrayLike], low: int, high: float = np.inf) -> Law:
    """Whole numbers from `low`, by a vectorised CDF. Bins widen in the tail, which may be heavy."""
    return _whole(cdf, low + _widening(1e9), low, high)


def _widening(furthest: float) -> Floats:
    """Whole numbers from 0: every one at first, and then fewer and fewer."""
    return np.unique(np.concatenate([np.arange(512), np.floor(np.geomspace(512, furthest, 256))]))


def _whole(cdf: Callable[[Floats], ArrayLike], values: Floats, low: float, high: float) -> Law:
    values = values[(values >= low) & (values < high)]
    cumulative = np.asarray(cdf(values), dtype=np.float64)
    first = max(int((cumulative < 1e-9).sum()) - 1, 0)
    kept = slice(first, max(first + 1, int((cumulative < 1 - 1e-9).sum())))
    return _table(values[kept] + 0.5, cumulative[kept], low=float(low), high=float(high), whole=True)


def finite(values: ArrayLike, weights: ArrayLike) -> Law:
    """Finitely many values, with weights in proportion to their probabilities. Equal values are merged."""
    x, p = np.ravel(values).astype(np.float64), np.ravel(weights).astype(np.float64)
    order = np.argsort(x)
    x, p = x[order][p[order] > 0], p[order][p[order] > 0]
    starts = np.flatnonzero(np.append(True, np.diff(x) > ROUNDING * (1 + np.abs(x[1:]))))
    atoms, cumulative = x[starts], np.add.reduceat(p, starts).cumsum() / p.sum()
    return _table((atoms[1:] + atoms[:-1]) / 2, cumulative[:-1], low=float(x[0]), high=float(x[-1]), atoms=atoms)


def share(chance: float, size: int) -> Law:
    """The share of `size` independent trials that succeed."""
    from scipy.stats import binom

    successes = np.arange(size + 1)
    return finite(successes / size, np.maximum(binom.pmf(successes, size, chance), 1e-300))


def tabulated(x: ArrayLike, cdf: ArrayLike, *, low: float = -np.inf, high: float = np.inf, grain: float = 0.0) -> Law:
    """A continuous law whose CDF is known at the increasing points x. Give several thousand.

    With a `grain`, an answer may draw from a grid of that spacing, or finer.
    """
    points, cumulative = np.asarray(x, dtype=np.float64), np.asarray(cdf, dtype=np.float64)
    jumps = np.diff(cumulative, prepend=0, append=1)
    chosen = np.minimum(cumulative.searchsorted(LEVELS), len(points) - 1)
    chosen = np.unique(np.append(chosen, np.maximum(chosen[jumps[chosen] > 0.01] - 1, 0)))  # both sides of an atom
    cuts, largest = points[chosen], max(FINEST_ATOM, 2 * float(jumps.max()))
    if not grain:
        return _table(cuts, cumulative[chosen], low=low, high=high, largest_atom=largest)
    below, above = np.interp([cuts - grain, cuts + grain], points, cumulative, left=0, right=1)
    largest = max(largest, float((np.interp(points + 2 * grain, points, cumulative) - cumulative).max()))
    return _table(cuts, cumulative[chosen], low=low, high=high, largest_atom=largest, give=np.r_[0, above - below, 0])


def with_density(density: Callable[[Floats], ArrayLike], low: float, high: float, *, bounded: bool = True) -> Law:
    """A vectorised density, up to a constant. If not `bounded`, its mass beyond the ends is merely negligible."""
    edges = np.linspace(low, high, 2**16 + 1)
    cumulative = np.cumsum(np.asarray(density((edges[1:] + edges[:-1]) / 2)))
    return tabulated(edges[1:], cumulative / cumulative[-1], **({"low": low, "high": high} if bounded else {}))


def sampled(draws: ArrayLike, *, low: float = -np.inf, high: float = np.inf, resolution: float = 1e-300) -> Law:
    """Where no formula exists: from independent exact draws, in the order drawn.

    A function is then compared with this sample, by a test that is exact at any size. Give 20 draws or more for each
    of the check's `n`: the test can see no finer than the sample does. Nor does it see finer than `resolution`.
    """
    values = np.ravel(draws).astype(np.float64)
    pilot, counted = map(np.sort, np.split(values, [max(int(PILOT_SHARE * len(values)), 1)]))
    quantiles = np.unique(pilot[(LEVELS * len(pilot)).astype(int)])
    # Each cut lies just above a value, however that is rounded. One that is repeated has a cut just below it too.
    slack = ROUNDING * np.abs(quantiles) + 1e-7 * np.abs(pilot).max() + resolution
    repeats = pilot.searchsorted(quantiles + slack) - pilot.searchsorted(quantiles - slack)
    cuts = np.unique(np.append(quantiles + slack, (quantiles - slack)[repeats > max(len(pilot) / 100, 1)]))
    size = len(counted)
    # An atom of a greater chance than this would have been seen more often, but for once in e³² samples.
    most = np.diff(np.flatnonzero(np.r_[True, np.diff(counted) > slack.max(), True])).max()
    largest = max(FINEST_ATOM, float((most**0.5 + 8) ** 2 / size))
    cumulative = counted.searchsorted(cuts, "right") / size
    return _table(cuts, cumulative, low=low, high=high, sample_size=size, largest_atom=largest)


def within(low: float, high: float) -> Law:
    """A constraint: every value must lie here, and nothing more is tested."""
    return _table(np.empty(0), np.empty(0), low=float(low), high=float(high))


def exactly(value: float, tolerance: float = 1e-9) -> Law:
    """A constraint: every value must be this one."""
    return within(value - tolerance, value + tolerance)


def _table(cuts: Floats, cumulative: Floats, **support: Any) -> Law:
    padded = np.concatenate([[0.0], cumulative, [1.0]])
    if not (np.diff(padded) >= -1e-9).all() or not np.isfinite(cuts).all():
        raise ValueError("a law's CDF must be finite and rise from 0 to 1")
    return Law(np.asarray(cuts, dtype=np.float64), np.maximum.accumulate(padded.clip(0, 1)), **support)
