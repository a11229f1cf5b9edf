"""A posterior on a grid.

Flashcard 21: bayeslings quiz --card 21

Let θ take only the values on a finite grid. Then the posterior π(θ | y) is a list of probabilities,
and needs no calculus. You are passed two functions, in which θ may be a float or an array:

    prior(theta)            the prior, up to a constant factor
    likelihood(theta, y)    L(θ; y) for the whole data set, up to a constant factor; not its log
"""

from collections.abc import Callable

import numpy as np


def posterior_on_grid(
    grid: np.ndarray,
    prior: Callable,
    likelihood: Callable,
    y: np.ndarray,
) -> np.ndarray:
    """Return the posterior probability of each point of `grid`, in order. They sum to 1.

    The grid has `points` points, which need not be even or in order, and y has n values.

    >>> grid, y = np.array([0.2, 0.5, 0.8]), np.array([1, 0, 1])
    >>> posterior_on_grid(grid, givens.decay, givens.coin_likelihood, y).round(4)
    array([0.1642, 0.4752, 0.3605])
    """
    weights = prior(grid) * likelihood(grid, y)
    return weights / weights.sum()
