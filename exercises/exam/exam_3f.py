"""The CLT interval.

The sample mean ȳ estimates the population mean θ with no model for the incomes. In a large sample
the Central Limit Theorem (CLT) makes its repeated-sampling distribution about Normal.

10 points. To see how you are doing: bayeslings check exam_3f
"""

import numpy as np


def clt_interval(y: np.ndarray, level: float) -> tuple[float, float]:
    """Return the CLT's confidence interval (low, high) for θ.

    y holds positive values: the incomes, or a made-up sample of 2 to 200. The exam's `level` is
    0.95. Use the Normal's own quantile, unrounded, at every n, and the SD with divisor n − 1. The
    lower end may be negative.

    >>> np.round(clt_interval(np.array([10.0, 2.0, 2.0, 2.0]), 0.95), 4)
    array([0.0801, 7.9199])

    Inputs: level is from 0.5 to 0.99.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-06. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


# What does the interval assume, and what does its 95% mean?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_3F = r"""
"""
