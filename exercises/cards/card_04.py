"""One augmentation step.

Flashcard 4: bayeslings quiz --card 04

Data augmentation (DA) samples a target π(x) by way of a joint density f(x, y) whose marginal is π.
You are passed a sampler for each of f's conditionals. Each makes one draw:

    draw_y(x, rng)    from f(y | x)
    draw_x(y, rng)    from f(x | y)

10 points. To see how you are doing: bayeslings check card_04
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def da_step(x: float, draw_y: Callable, draw_x: Callable, rng: Generator) -> float:
    """Return the chain's next state, one number, after one DA iteration from x, −5 ≤ x ≤ 5.

    >>> 0 < da_step(0.3, givens.heads_draw_y, givens.heads_draw_x, rng) < 1
    True

    10 points. CPU time allowed: 1 s, plus at least 5 ms a call.
    """
    raise NotImplementedError
