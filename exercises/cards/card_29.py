"""The chance of a match.

Flashcard 29: bayeslings quiz --card 29

Fix θ, and simulate z₁, …, zₙ independently from a continuous law. How often does z come within ε
of the observed y? Write the function, then watch it as ε shrinks and as n grows.

10 points. To see how you are doing: bayeslings check card_29
"""

from collections.abc import Callable

import numpy as np


def near_match_chance(y: np.ndarray, cdf: Callable, epsilon: float) -> float:
    """Return the exact probability that |zᵢ − yᵢ| ≤ ε for every i.

    cdf(t) is P(zᵢ ≤ t), for a float or an array t. ε = epsilon is 0 or from 0.0001 to 3.

    >>> round(near_match_chance(np.array([0.5, -1.0]), givens.logistic_cdf, 1.0), 4)
    0.1676

    Inputs: y holds 1 to 6 numbers from −4 to 4.

    7 points. Tolerance: a relative 1e-05 plus an absolute 1e-15. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def why_exact_rejection_fails() -> str:
    """Exact rejection keeps θ only if z = y. Why is that useless for continuous data?

    a) A match has probability 0 under each θ, so the wait has no end.
    b) A match is lost to rounding, so a z that truly equals y is rejected.
    c) A match needs the true θ, which the prior proposes with probability 0.
    d) A match is as likely under one θ as another, so what is kept follows the prior.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
