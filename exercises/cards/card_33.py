"""What ABC samples from.

Flashcard 33: bayeslings quiz --card 33

ABC rejection draws θ from the prior and z from f(z | θ), and accepts if d(s(z), s(y)) ≤ ε. When
both θ and z have finitely many values, the law of an accepted θ needs no simulation. You have:

    y                   the observed data set, one of the rows of `datasets`
    prior               shape (k,): the probability of each value of θ
    datasets            shape (m, n): every possible data set z, a row each
    likelihood          shape (k, m): entry [i, j] is f(data set j | the i-th θ)
    summary(data)       s(data): a number or a short array
    distance(s, t)      a symmetric d(s, t) between two summaries
    epsilon             ε, from 0 to 4

10 points. To see how you are doing: bayeslings check card_33
"""

from collections.abc import Callable

import numpy as np


def abc_posterior(
    y: np.ndarray,
    prior: np.ndarray,
    datasets: np.ndarray,
    likelihood: np.ndarray,
    summary: Callable,
    distance: Callable,
    epsilon: float,
) -> np.ndarray:
    """Return π_ε(θ | y), the exact probability of each θ among the accepted: shape (k,).

    >>> datasets = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    >>> likelihood = np.array([[0.64, 0.16, 0.16, 0.04], [0.09, 0.21, 0.21, 0.49]])
    >>> model = np.array([0.6, 0.4]), datasets, likelihood
    >>> abc_posterior(np.array([1, 1]), *model, givens.total, givens.city_block, 1).round(4)
    array([0.3724, 0.6276])

    Inputs: prior holds k shares that sum to 1, each at least 1e-05; likelihood has k rows, and each
    holds m shares that sum to 1, each at least 1e-05; k is a whole number from 2 to 5; m is a whole
    number from 3 to 12; n is a whole number from 2 to 4.

    7 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def abc_limit() -> str:
    """As ε → 0, what does π_ε(θ | y) tend to in general?

    a) The posterior given the data, π(θ | y).
    b) The posterior given s, π(θ | s(y)).
    c) The prior that θ is drawn from, π(θ).
    d) A point mass at the likeliest θ.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
