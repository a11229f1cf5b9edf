"""Simulate arrivals.

Gaps between arrivals are exponential, with a rate from 0.3 to 6.

15 points. To see how you are doing: bayeslings check q_arrivals
"""

import numpy as np
from numpy.random import Generator


def sample_gaps(rate: float, size: int, rng: Generator) -> np.ndarray:
    """Return `size` independent gaps.

    >>> sample_gaps(2.0, 5, rng).shape
    (5,)

    Inputs: rate is from 0.3 to 6.

    7 points. Barred: a library's `expon`. Draw the gaps without scipy. CPU time allowed: 1 s, plus
    at least 5 ms a draw.
    """
    raise NotImplementedError


def next_length(k: int, load: float, rng: Generator) -> int:
    """Return k + 1 with probability load / (1 + load), and otherwise k − 1, or 0 if k is 0.

    >>> next_length(3, 0.5, rng) in (2, 4)
    True

    Inputs: load is from 0.3 to 0.9.

    4 points. CPU time allowed: 1 s, plus at least 5 ms a call.
    """
    raise NotImplementedError


def share_of_long_gaps(rate: float, size: int, rng: Generator) -> float:
    """Return the share of `size` simulated gaps that are longer than 1.

    >>> 0 <= share_of_long_gaps(1.0, 50, rng) <= 1
    True

    Inputs: rate is from 0.3 to 2; size is a whole number from 20 to 40.

    4 points. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError
