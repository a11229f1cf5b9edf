"""ABC's accepted pairs.

Flashcard 34: bayeslings quiz --card 34

ABC rejection draws θ from the prior and z from f(z | θ), and accepts the pair if z lies in the set
A = {z : d(s(z), s(y)) ≤ ε}. When both have finitely many values, its output is a table. You have:

    y                   the observed data set, one of the rows of `datasets`
    prior               shape (k,): the probability of each value of θ
    datasets            shape (m, n): every possible data set z, a row each
    likelihood          shape (k, m): entry [i, j] is f(data set j | the i-th θ)
    summary(data)       s(data): a number or a short array
    distance(s, t)      a symmetric d(s, t) between two summaries
    epsilon             ε, from 0 to 4
"""

from collections.abc import Callable

import numpy as np


def abc_joint(
    y: np.ndarray,
    prior: np.ndarray,
    datasets: np.ndarray,
    likelihood: np.ndarray,
    summary: Callable,
    distance: Callable,
    epsilon: float,
) -> np.ndarray:
    """Return π_ε(θ, z | y), the exact probability of each pair among the accepted: shape (k, m).

    >>> datasets = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    >>> likelihood = np.array([[0.64, 0.16, 0.16, 0.04], [0.09, 0.21, 0.21, 0.49]])
    >>> model = np.array([0.6, 0.4]), datasets, likelihood
    >>> abc_joint(np.array([1, 1]), *model, givens.total, givens.city_block, 1).round(3)
    array([[0.   , 0.166, 0.166, 0.041],
           [0.   , 0.145, 0.145, 0.338]])
    """
    in_a = [distance(summary(z), summary(y)) <= epsilon for z in datasets]
    weights = prior[:, None] * likelihood * in_a
    return weights / weights.sum()
