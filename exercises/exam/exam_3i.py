"""The bootstrap interval.

The means of resamples, as in part (g), give an interval for θ with no appeal to the Normal: its
ends are two of their quantiles. A resample is n values drawn at random, with replacement, from the
n values of y. The incomes that come with the course are a synthetic stand-in.

20 points. To see how you are doing: bayeslings check exam_3i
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

    Inputs: level is from 0.5 to 0.99; size is a whole number from 50 to 400.

    12 points. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError


def bootstrap_against_clt(clt: tuple[float, float], bootstrap: tuple[float, float]) -> str:
    """How does the incomes' 95% bootstrap interval compare with the CLT's? You are passed both.

    Call them alike if neither end differs by more than a tenth of the CLT interval's width. Work
    the letter out, or just return it.

    a) It is shifted up: they are not alike, and both of its ends are higher.
    b) It is in much the same place: they are alike at both of their ends.
    c) It is shifted down: they are not alike, and both of its ends are lower.
    d) It is wider or narrower: they are not alike, and one holds the other.

    4 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def when_intervals_agree() -> str:
    """Which of these is enough to make the two intervals nearly agree, and why?

    a) The resamples' means are about Normal, since their SD is already close to s / √n.
    b) The resamples' means are centred on ȳ, since the intervals then share a midpoint.
    c) The resamples are very many, since the CLT then applies to their means.
    d) The sample has more than 30 values, since its skewness has then worn off.

    4 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# How does the bootstrap interval compare with the CLT's? Explain.
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_3I = r"""
"""
