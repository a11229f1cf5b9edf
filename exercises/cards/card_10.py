"""A whole slice step.

Flashcard 10: bayeslings quiz --card 10

The target is π(x) ∝ density(x) on [low, high], and 0 elsewhere. Call `slice_step` again and again,
each time from its last result, and you have a slice sampler.

10 points. To see how you are doing: bayeslings check card_10
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def slice_step(x: float, density: Callable, low: float, high: float, rng: Generator) -> float:
    """Return the next state: draw a height at x, then a point uniform on that height's whole slice.

    `density` takes a float or an array. It is not normalised, is not cut off at low and high, and
    may have several modes, so a slice may come in several pieces. low < x < high ≤ 10, and every
    slice from x fills at least a tenth of [low, high].

    An exact draw passes, and so does one from an even grid of 1,000 points or more. Stepping out
    and shrinkage keep π too, but are other kernels, and fail here.

    >>> -3 <= slice_step(0.5, givens.two_bumps, -3.0, 4.0, rng) <= 4
    True

    Inputs: low is from −5 to 9.9.

    10 points. CPU time allowed: 1 s, plus at least 20 ms a call.
    """
    raise NotImplementedError
