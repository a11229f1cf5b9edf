"""ABC on the whole data.

Flashcard 30: bayeslings quiz --card 30

Exact rejection waits for a simulated data set that equals y, and may wait for ever. Approximate
Bayesian computation (ABC) settles for less, by way of a distance and a tolerance ε. You have:

    draw_prior(rng)         one scalar θ from the prior
    simulate(theta, rng)    one data set, an array shaped like y, for one θ
    distance(z, y)          a symmetric distance between two whole data sets

10 points. To see how you are doing: bayeslings check card_30
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def abc_on_whole_data(
    y: np.ndarray,
    draw_prior: Callable,
    simulate: Callable,
    distance: Callable,
    epsilon: float,
    size: int,
    rng: Generator,
) -> np.ndarray:
    """Return the first `size` values of θ that ABC accepts, with tolerance ε = epsilon.

    y holds n whole numbers, and 0 < ε ≤ 3. No distance is exactly ε. On average, at least one
    proposal in 50 is accepted.

    >>> model = givens.draw_beta, partial(givens.flip_coins, n=4)
    >>> abc_on_whole_data(np.array([1, 0, 1, 1]), *model, givens.city_block, 1.5, 6, rng).shape
    (6,)

    Inputs: size is a whole number from 1 to 2,000.

    10 points. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError
