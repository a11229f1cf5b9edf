"""Exact p-values for values that are IID Uniform(0, 1) under the null.

Asymptotic tests are orders of magnitude off at 1e-9, so every null distribution here is the true one.
"""

import numpy as np
from scipy import special

from grader.stats.law import Floats

PERCENTS = np.array([1, 5, 15, 30, 50, 70, 85, 95, 99])


def uniformity(u: Floats, z: Floats) -> float:
    """Test location, spread and nine tail counts, by weighted Bonferroni. `z` is Φ⁻¹(u)."""
    n = len(u)
    squares = z @ z
    location = 2 * special.ndtr(-abs(z.sum()) / n**0.5)
    spread = 2 * min(special.chdtr(n, squares), special.chdtrc(n, squares))
    counts = _counts(u)
    tails = 2 * np.minimum(at_most(counts, n, PERCENTS / 100), at_most(n - counts, n, 1 - PERCENTS / 100)).min()
    return float(min(2 * location, 4 * spread, 4 * len(PERCENTS) * tails, 1.0))


def not_too_large(u: Floats) -> float:
    """One-sided: valid for any independent values that are stochastically no larger than uniform."""
    n = len(u)
    location = special.ndtr(-normal_scores(u).sum() / n**0.5)
    tails = at_most(_counts(u), n, PERCENTS / 100).min()
    return float(min(2 * location, 2 * len(PERCENTS) * tails, 1.0))


def independence(z: Floats) -> float:
    """Test neighbours, and values a quarter and a half of the sample apart.

    Those lags expose sorted or Markov output, antithetic halves within a call, and a second call that repeats
    the first. For independent normals, the sums' share of the sums' and differences' squares is Beta.
    """
    quarter = len(z) // 4
    z = z[: 4 * quarter]
    blocks = z.reshape(4, quarter)
    first = np.stack([z[::2], blocks[::2].ravel(), blocks[:2].ravel()])
    second = np.stack([z[1::2], blocks[1::2].ravel(), blocks[2:].ravel()])
    sums, differences = (first + second).var(axis=1), (first - second).var(axis=1)
    share = (np.minimum(sums, differences) / (sums + differences + 1e-300)).min()
    shape = quarter - 0.5
    return float(min(2 * len(first) * special.betainc(shape, shape, share), 1.0))


def no_shared_pool(values: Floats) -> float:
    """Test whether equal values fall in the same half too often, as when each of two calls resamples a small pool.

    Ties alone prove nothing, since a grid makes them too. With at most n/8 tied pairs placed at random, each lands
    in one half with probability at most 5/9, wherever the others fell.
    """
    order = values.argsort()
    tied = np.concatenate([[False], np.diff(values[order]) == 0, [False]])
    pairs = np.flatnonzero(tied[1:-1] & ~tied[:-2] & ~tied[2:])[: len(values) // 8]
    in_first = order < len(values) // 2
    return float(at_most(int((in_first[pairs] != in_first[pairs + 1]).sum()), len(pairs), 4 / 9))


def normal_scores(u: Floats) -> Floats:
    z: Floats = special.ndtri(u)
    return z


def at_most(count: Floats | int, n: int, chance: Floats | float) -> Floats:
    """P(Binomial(n, chance) ≤ count)."""
    p: Floats = special.bdtr(count, n, chance)
    return p


def _counts(u: Floats) -> Floats:
    below: Floats = np.bincount((u * 100).astype(np.intp), minlength=100).cumsum(dtype=np.float64)[PERCENTS - 1]
    return below
