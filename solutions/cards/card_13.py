"""Yule-Simon's integral.

W is exponential with rate ρ. Given W = w, K is the number of independent trials up to and including
the first success, where the chance of success is such that K has mean eʷ. Then K is Yule-Simon(ρ),
and its PMF is an integral over w.

Flashcard 13 asks for that integral: bayeslings quiz --card 13
"""

import math

from scipy.integrate import quad


def yule_simon_integral(k: int, rho: float, upper: float) -> float:
    """Return P(K = k and W ≤ upper), by integrating over w from 0 to `upper`.

    By the largest `upper`, the result is as good as the PMF itself. scipy.integrate.quad is
    accurate enough.

    >>> round(yule_simon_integral(2, 2.0, 30.0), 4)
    0.1667
    """

    def integrand(w: float) -> float:
        chance = math.exp(-w)
        return chance * (1 - chance) ** (k - 1) * rho * math.exp(-rho * w)

    return quad(integrand, 0, upper)[0]
