"""Exact rejection.

Flashcard 28: bayeslings quiz --card 28

For discrete data you can sample a posterior exactly, and never evaluate the likelihood. You have:

    draw_prior(rng)         one scalar θ from the prior
    simulate(theta, rng)    one data set, an array shaped like y, for one θ

10 points. To see how you are doing: bayeslings check card_28
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def exact_rejection_sample(
    y: np.ndarray,
    draw_prior: Callable,
    simulate: Callable,
    size: int,
    rng: Generator,
) -> np.ndarray:
    """Return `size` independent draws from the posterior π(θ | y), by rejection.

    y holds n whole numbers, whose order may matter to the model. Averaged over the prior, y has
    probability at least 1/50.

    >>> flip_three = partial(givens.flip_coins, n=3)
    >>> exact_rejection_sample(np.array([1, 0, 1]), givens.draw_beta, flip_three, 4, rng).shape
    (4,)

    Inputs: size is a whole number from 1 to 2,000.

    10 points. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError
