"""Tuning ABC.

Flashcard 35: bayeslings quiz --card 35

A distance has no natural scale, so a good tolerance ε is hard to guess. In practice you make a
pilot run: simulate many data sets, each with its own θ from the prior, and take the ε that would
accept a small share of them. ABC accepts z if d(s(z), s(y)) ≤ ε.
"""

from collections.abc import Callable

import numpy as np


def tolerance_from_pilot(
    y: np.ndarray,
    simulations: np.ndarray,
    summary: Callable,
    distance: Callable,
    share: float,
) -> float:
    """Return the ε that accepts this share of the pilot run, as a quantile of any usual kind.

    y holds n numbers, and each of the `count` rows of `simulations` is a data set like it.
    summary(data) takes one data set, and distance(s, t) is symmetric.

    >>> simulations = np.arange(42.0).reshape(21, 2)
    >>> tolerance_from_pilot(np.zeros(2), simulations, givens.total, givens.city_block, 0.25)
    21.0
    """
    observed = summary(y)
    return float(np.quantile([distance(summary(z), observed) for z in simulations], share))


def what_shapes_abc() -> str:
    """For a given model and data, which three choices all shape the law that ABC rejection samples?

    a) The summary, the burn-in and the number of proposals.
    b) The step size, the burn-in and the tolerance.
    c) The summary, the distance and the tolerance.
    d) The distance, the step size and the number of proposals.
    """
    return "c"
