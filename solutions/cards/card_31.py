"""Summary statistics.

Flashcard 31: bayeslings quiz --card 31

A large simulated data set is almost never close to y in every entry, so approximate Bayesian
computation (ABC) works with a summary s(·). Here is how, and what that can cost.
"""

from collections.abc import Callable

import numpy as np


def summary_distance(z: np.ndarray, y: np.ndarray, summary: Callable, distance: Callable) -> float:
    """Return the number that ABC with summaries compares with its tolerance ε.

    z is simulated and y observed; both hold n whole numbers. summary(data) gives a number or a
    short array, and distance(s, t) is symmetric.

    >>> summary_distance(np.array([1, 5]), np.array([4, 0]), givens.total, givens.city_block)
    2
    """
    return distance(summary(z), summary(y))


def posterior_given_summary(
    y: np.ndarray,
    prior: np.ndarray,
    datasets: np.ndarray,
    likelihood: np.ndarray,
    summary: Callable,
) -> np.ndarray:
    """Return π(θ | s(y)), the posterior of someone who is told only y's summary: shape (k,).

    θ has k values, with probabilities `prior`. The m rows of `datasets`, each of n numbers, are all
    the possible data sets, y among them. likelihood[i, j] is the probability of data set j under
    the i-th θ. Here summary(data) gives one whole number.

    Below are two flips of a coin whose chance is 0.2 or 0.7. The total is sufficient, and gives
    the true posterior; the first flip is not.

    >>> datasets = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    >>> likelihood = np.array([[0.64, 0.16, 0.16, 0.04], [0.09, 0.21, 0.21, 0.49]])
    >>> model = np.array([0.6, 0.4]), datasets, likelihood
    >>> posterior_given_summary(np.array([1, 1]), *model, givens.total).round(3)
    array([0.109, 0.891])
    >>> posterior_given_summary(np.array([1, 1]), *model, givens.first_value).round(3)
    array([0.3, 0.7])
    """
    alike = [summary(z) == summary(y) for z in datasets]
    weights = prior * likelihood[:, alike].sum(axis=1)
    return weights / weights.sum()


def what_a_summary_loses() -> str:
    """What does ABC lose by comparing an insufficient summary instead of the whole data?

    a) Accuracy, though a small enough tolerance wins it back.
    b) Speed, as a smaller share of the proposals is accepted.
    c) Independence, as the accepted values share a summary.
    d) Accuracy, and a tolerance of 0 does not win it back.
    """
    return "d"
