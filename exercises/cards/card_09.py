"""The slice's height.

Flashcard 9: bayeslings quiz --card 09

The slice sampler adds a height u to the state x, and is a Gibbs sampler for the pair, which is
uniform on the region between the x axis and the graph of an unnormalised `density`.

10 points. To see how you are doing: bayeslings check card_09
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def draw_slice_height(x: float, density: Callable[[float], float], rng: Generator) -> float:
    """Return one draw of u given x: the first half of a slice step.

    `density` is the density itself, not its log. density(x) > 0.

    >>> draw_slice_height(0.5, givens.two_bumps, rng) >= 0
    True

    Inputs: x is from −5 to 10.

    10 points. CPU time allowed: 1 s, plus at least 5 ms a call.
    """
    raise NotImplementedError
