"""The CLT's coverage.

A 95% method is well calibrated if about 95% of the intervals that it makes hold the true θ. We
can't draw more samples from the population, so the bootstrap lets the sample stand in for it, with
the sample mean ȳ as the truth. A resample is n values drawn at random, with replacement, from the
n values of y.

y holds positive values in any order: the incomes, or a made-up sample of 3 to 8. The incomes that
come with the course are a synthetic stand-in. The exam takes 10,000 resamples; the checks ask for
at most 1,000 in a call.

30 points. To see how you are doing: bayeslings check exam_3g
"""

import numpy as np
from numpy.random import Generator


def bootstrap_means(y: np.ndarray, size: int, rng: Generator) -> np.ndarray:
    """Return the means of `size` independent resamples, in the order drawn.

    >>> bootstrap_means(np.array([3.0, 11.0, 40.0]), 5, rng).shape
    (5,)

    Inputs: size is a whole number from 1 to 1,000.

    12 points. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError


def clt_coverage(y: np.ndarray, level: float, size: int, rng: Generator) -> float:
    """Return the share of `size` resamples whose own CLT interval holds ȳ, its ends included.

    Each interval is part (f)'s, made from the resample alone: with the Normal's quantile for this
    `level`, from 0.5 to 0.99, and the SD with divisor n − 1. If a resample's values are all equal,
    its interval is that single point, which holds ȳ if it equals ȳ. (Mind that scipy's
    norm.interval gives NaN for a scale of 0.)

    >>> 0 <= clt_coverage(np.array([3.0, 11.0, 40.0]), 0.95, 100, rng) <= 1
    True

    Inputs: level is from 0.5 to 0.99.

    14 points. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError


def clt_calibration(coverage: float) -> str:
    """How well calibrated is the 95% interval on the incomes?

    You are passed its coverage in 10,000 resamples. Work the letter out, or just return it.

    a) It is too narrow: fewer than 93% of the intervals hold ȳ.
    b) It is too wide: more than 97% of the intervals hold ȳ.
    c) It is about right: from 93% to 97% of the intervals hold ȳ.
    d) It is untested: 95% of such intervals hold ȳ by construction.

    4 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# What coverage did you find, and what does it say about the CLT interval?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_3G = r"""
"""
