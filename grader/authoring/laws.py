"""Ways to tabulate a law. Cuts need only be roughly even: the probabilities at them are what must be exact."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from grader.stats.law import ROUNDING, Floats, Law

BINS = 1024
_LEVELS = np.arange(1, BINS) / BINS


def of(frozen: Any) -> Law:
    """A frozen scipy.stats distribution, continuous or discrete."""
    low, high = map(float, frozen.support())
    if hasattr(frozen, "pmf"):
        return on_integers(frozen.cdf, int(low), high)
    cuts = np.unique(frozen.ppf(_LEVELS))
    cuts = cuts[np.append(True, np.diff(cuts) > ROUNDING * np.abs(cuts[1:]))]  # no finer than rounding error
    return _table(cuts, frozen.cdf(cuts), low=low, high=high)


def on_integers(cdf: Callable[[Floats], ArrayLike], low: int, high: float = np.inf) -> Law:
    """Whole numbers from `low`, by a vectorised CDF. Bins widen in the tail, which may be heavy."""
    values = low + np.unique(np.concatenate([np.arange(512), np.floor(np.geomspace(512, 1e9, 256))]))
    values = values[values < high]
    cumulative = np.asarray(cdf(values), dtype=np.float64)
    kept = max(1, int((cumulative < 1 - 1e-9).sum()))
    return _table(values[:kept] + 0.5, cumulative[:kept], low=float(low), high=float(high), whole=True)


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


def tabulated(x: ArrayLike, cdf: ArrayLike, *, low: float = -np.inf, high: float = np.inf) -> Law:
    """A continuous law whose CDF is known at the increasing points x. Give several thousand."""
    points, cumulative = np.asarray(x, dtype=np.float64), np.asarray(cdf, dtype=np.float64)
    chosen = np.unique(np.minimum(cumulative.searchsorted(_LEVELS), len(points) - 1))
    return _table(points[chosen], cumulative[chosen], low=low, high=high)


def with_density(density: Callable[[Floats], ArrayLike], low: float, high: float, *, bounded: bool = True) -> Law:
    """A vectorised density, up to a constant. If not `bounded`, its mass beyond the ends is merely negligible."""
    edges = np.linspace(low, high, 2**16 + 1)
    cumulative = np.cumsum(np.asarray(density((edges[1:] + edges[:-1]) / 2)))
    return tabulated(edges[1:], cumulative / cumulative[-1], **({"low": low, "high": high} if bounded else {}))


def sampled(draws: ArrayLike, *, low: float = -np.inf, high: float = np.inf) -> Law:
    """Where no formula exists: estimated from exact draws, at least 400 for each of the check's `n`."""
    values = np.sort(np.ravel(draws))
    quantiles = np.unique(values[(_LEVELS * len(values)).astype(int)])
    cuts = quantiles + ROUNDING * np.abs(quantiles) + 1e-300  # above a repeated value, however it is rounded
    return _table(cuts, values.searchsorted(cuts) / len(values), low=low, high=high, sample_size=len(values))


def within(low: float, high: float) -> Law:
    """A constraint: every value must lie here, and nothing more is tested."""
    return _table(np.empty(0), np.empty(0), low=float(low), high=float(high))


def exactly(value: float, tolerance: float = 1e-9) -> Law:
    return within(value - tolerance, value + tolerance)


def _table(cuts: Floats, cumulative: Floats, **support: Any) -> Law:
    padded = np.concatenate([[0.0], cumulative, [1.0]])
    if not (np.diff(padded) >= -1e-9).all() or not np.isfinite(cuts).all():
        raise ValueError("a law's CDF must be finite and rise from 0 to 1")
    return Law(np.asarray(cuts, dtype=np.float64), np.maximum.accumulate(padded.clip(0, 1)), **support)
