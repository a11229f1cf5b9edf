"""The Yule-Simon law.

This law on k = 1, 2, … has a shape ρ > 0 and a tail that falls like a power of k. It is fixed by

    f(1; ρ) = ρ / (ρ + 1)    and    f(k + 1; ρ) / f(k; ρ) = k / (k + ρ + 1).

Flashcard 11 asks for its probability mass function: bayeslings quiz --card 11
"""

from scipy.special import beta


def yule_simon_pmf(k: int, rho: float) -> float:
    """Return f(k; ρ).

    Look for its closed form, which uses the Beta function.

    >>> round(yule_simon_pmf(2, 2.0), 4)
    0.1667
    """
    return rho * beta(k, rho + 1)
