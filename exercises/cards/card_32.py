"""ABC rejection.

Flashcard 32: bayeslings quiz --card 32

Approximate Bayesian computation (ABC) infers a scalar θ from data y with no likelihood, only these:

    draw_prior(rng)         one θ from the prior
    simulate(theta, rng)    one data set, an array shaped like y, for one θ
    summary(data)           s(data): a number or a short array
    distance(s, t)          d(s, t) between two summaries; it is symmetric

10 points. To see how you are doing: bayeslings check card_32
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def abc_sample(
    y: np.ndarray,
    draw_prior: Callable,
    simulate: Callable,
    summary: Callable,
    distance: Callable,
    epsilon: float,
    size: int,
    rng: Generator,
) -> np.ndarray:
    """Return the first `size` values of θ that ABC rejection accepts, with tolerance ε = epsilon.

    A distance of exactly ε is accepted. y holds n whole numbers, and 0 ≤ ε ≤ 3. On average, at
    least one proposal in 50 is accepted.

    >>> y = np.array([1, 0, 1, 1, 1])
    >>> model = givens.draw_beta, givens.flip_coins
    >>> abc_sample(y, *model, givens.total, givens.city_block, 1, 4, rng).shape
    (4,)

    Inputs: size is a whole number from 1 to 2,000.

    10 points. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError
