"""A change of variable.

In data augmentation for the Yule-Simon(ρ) law, the density of W given K = k is

    f(w | k) ∝ exp(−(ρ + 1)w) (1 − exp(−w))^(k − 1),    for w > 0.

That is no standard law, but T = exp(−W) has one.

Flashcard 17 asks which: bayeslings quiz --card 17
"""

from scipy.special import beta


def t_given_k_density(t: float, k: int, rho: float) -> float:
    """Return the density of T at t, given K = k. It must integrate to 1 over t.

    >>> round(t_given_k_density(0.5, 3, 1.0), 4)
    1.5
    """
    return t**rho * (1 - t) ** (k - 1) / beta(rho + 1, k)
