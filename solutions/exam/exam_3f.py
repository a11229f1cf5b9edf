"""The CLT interval.

The sample mean ȳ estimates the population mean θ with no model for the incomes. In a large sample
the Central Limit Theorem (CLT) makes its repeated-sampling distribution about Normal.
"""

import numpy as np
from scipy.special import ndtri


def clt_interval(y: np.ndarray, level: float) -> tuple[float, float]:
    """Return the CLT's confidence interval (low, high) for θ.

    y holds positive values: the incomes, or a made-up sample of 2 to 200. The exam's `level` is
    0.95. Use the Normal's own quantile, unrounded, at every n, and the SD with divisor n − 1. The
    lower end may be negative.

    >>> np.round(clt_interval(np.array([10.0, 2.0, 2.0, 2.0]), 0.95), 4)
    array([0.0801, 7.9199])
    """
    reach = ndtri((1 + level) / 2) * y.std(ddof=1) / np.sqrt(len(y))
    return y.mean() - reach, y.mean() + reach


# What does the interval assume, and what does its 95% mean?
WRITTEN_3F = """
It assumes that the incomes are IID with a finite variance, and that n is large enough for the
sample mean to be about Normal. It assumes nothing about the form of their distribution. The 95%
belongs to the method: about that share of intervals made in this way, from fresh samples, would
hold θ.
"""
