"""The bootstrap interval.

The means of resamples, as in part (g), give an interval for θ with no appeal to the Normal: its
ends are two of their quantiles. A resample is n values drawn at random, with replacement, from the
n values of y. The incomes that come with the course are a synthetic stand-in.
"""

import numpy as np
from numpy.random import Generator


def bootstrap_interval(y: np.ndarray, level: float, size: int, rng: Generator) -> np.ndarray:
    """Return the percentile interval (low, high) for the mean, from `size` resamples.

    It holds the central share `level` of their means. Any way of interpolating a quantile will do.
    y holds positive values in any order: the incomes, or a made-up sample of 3 to 8. The exam's
    `level` and `size` are 0.95 and 10,000.

    >>> low, high = bootstrap_interval(np.array([3.0, 11.0, 40.0]), 0.8, 200, rng)
    >>> 3 <= low < high <= 40
    True
    """
    means = rng.choice(y, (size, len(y))).mean(axis=1)
    return np.quantile(means, [(1 - level) / 2, (1 + level) / 2])


def bootstrap_against_clt(clt: tuple[float, float], bootstrap: tuple[float, float]) -> str:
    """How does the incomes' 95% bootstrap interval compare with the CLT's? You are passed both.

    Call them alike if neither end differs by more than a tenth of the CLT interval's width. Work
    the letter out, or just return it.

    a) It is shifted up: they are not alike, and both of its ends are higher.
    b) It is in much the same place: they are alike at both of their ends.
    c) It is shifted down: they are not alike, and both of its ends are lower.
    d) It is wider or narrower: they are not alike, and one holds the other.
    """
    moves = np.subtract(bootstrap, clt)
    if np.abs(moves).max() <= (clt[1] - clt[0]) / 10:
        return "b"
    if moves.min() > 0:
        return "a"
    return "c" if moves.max() < 0 else "d"


def when_intervals_agree() -> str:
    """Which of these is enough to make the two intervals nearly agree, and why?

    a) The resamples' means are about Normal, since their SD is already close to s / √n.
    b) The resamples' means are centred on ȳ, since the intervals then share a midpoint.
    c) The resamples are very many, since the CLT then applies to their means.
    d) The sample has more than 30 values, since its skewness has then worn off.
    """
    return "a"


# How does the bootstrap interval compare with the CLT's? Explain.
WRITTEN_3I = """
The bootstrap means are centred on ȳ with an SD of almost exactly s / √n. So if they are close to
Normal, as part (h) checks, their 2.5% and 97.5% points are close to the CLT's limits, and the two
intervals nearly coincide. What is left of the incomes' right skew moves both bootstrap limits up a
little.
"""
