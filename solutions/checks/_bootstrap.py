"""The laws of resampling: exact on a few values, and between two exact bounds on many."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from scipy import fft, special

from grader.authoring.api import seeded

from ._income import INCOME

FEW = 8
RESAMPLES = 10_000
GRID = 2**18
NEGLIGIBLE = 35  # a tail of e⁻³⁵


def seconds_for(resamples):
    """Time enough to resample the incomes one value at a time, however many the file holds."""
    return 2e-5 * resamples * max(len(INCOME), 1000)


def every_resample(y):
    """Each resample of a few values, order apart, and its chance."""
    n = len(y)
    picks = np.array(list(combinations_with_replacement(range(n), n)))
    counts = (picks[:, :, None] == np.arange(n)).sum(axis=1)
    return y[picks], special.factorial(n) / special.factorial(counts).prod(axis=1) / n**n


def covered(resamples, y, level):
    """Which rows' own CLT intervals hold y's mean."""
    reach = special.ndtri((1 + level) / 2) * resamples.std(axis=1, ddof=1) / np.sqrt(len(y))
    return np.abs(resamples.mean(axis=1) - y.mean()) <= reach


@cache
def income_bootstrap():
    """The exam's own run: the means of 10,000 resamples of the incomes, and how many of them covered at 95%."""
    rng, y = np.random.default_rng(2009), np.sort(INCOME)
    batches = (rng.choice(y, (50, len(y))) for _ in range(RESAMPLES // 50))
    means, hits = zip(*((batch.mean(axis=1), covered(batch, y, 0.95).sum()) for batch in batches), strict=True)
    return np.concatenate(means), int(sum(hits))


def mean_bounds(y):
    """Two CDFs, each as (points, values), between which a resample's mean lies stochastically.

    Rounding y down to a grid lowers every resample's mean, by less than one step. On the grid, a sum's law is a
    convolution. A few whole numbers need no rounding.
    """
    n = len(y)
    if n <= FEW:
        resamples, chances = every_resample(y)
        sums, which = np.unique(resamples.sum(axis=1), return_inverse=True)
        exact = sums / n * (1 + 1e-12), np.bincount(which, chances).cumsum()
        return exact, exact
    # Bernstein's inequality: the sum strays no further than this from its mean, so the FFT wraps nothing round.
    reach = np.sqrt(2 * NEGLIGIBLE * n * y.var()) + NEGLIGIBLE * np.ptp(y)
    step = 2.2 * reach / GRID
    steps = np.floor((y - y.min()) / step).astype(np.int64)
    first = int(steps.sum()) - GRID // 2
    chances = np.roll(fft.irfft(fft.rfft(np.bincount(steps) / n, GRID) ** n), -first)
    points, cdf = y.min() + (first + np.arange(GRID) + 0.5) * step / n, chances.clip(0).cumsum().clip(0, 1)
    return (points[::16], cdf[::16]), (points[::16] + step, cdf[::16])


def _few_values(rng, n):
    """Skewed either way or tied, at any scale. Each is a whole number of 256ths, so that sums are not rounded."""
    rising = np.cumsum(1 + rng.geometric(0.3, n) ** 2)
    values = [rising, rising[-1] + 1 - rising, rng.choice(rising[:3], n)][rng.choice(3, p=[0.5, 0.2, 0.3])]
    return rng.permutation(values) * rng.choice([1 / 256, 1, 1, 8]) if np.ptp(values) else _few_values(rng, n)


FEW_VALUES = seeded(lambda rng: _few_values(rng, rng.integers(3, FEW + 1)))
