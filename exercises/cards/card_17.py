"""A change of variable.

In data augmentation for the Yule-Simon(ρ) law, the density of W given K = k is

    f(w | k) ∝ exp(−(ρ + 1)w) (1 − exp(−w))^(k − 1),    for w > 0.

That is no standard law, but T = exp(−W) has one.

Flashcard 17 asks which: bayeslings quiz --card 17

10 points. To see how you are doing: bayeslings check card_17
"""

import numpy as np


def t_given_k_density(t: float, k: int, rho: float) -> float:
    """Return the density of T at t, given K = k. It must integrate to 1 over t.

    >>> round(t_given_k_density(0.5, 3, 1.0), 4)
    1.5

    Inputs: t is from 0.01 to 0.99; k is a whole number from 1 to 30; rho is from 0.5 to 6.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-14. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
