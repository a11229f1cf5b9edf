"""Yule-Simon's integral.

W is exponential with rate ρ. Given W = w, K is the number of independent trials up to and including
the first success, where the chance of success is such that K has mean eʷ. Then K is Yule-Simon(ρ),
and its PMF is an integral over w.

Flashcard 13 asks for that integral: bayeslings quiz --card 13

10 points. To see how you are doing: bayeslings check card_13
"""

import numpy as np


def yule_simon_integral(k: int, rho: float, upper: float) -> float:
    """Return P(K = k and W ≤ upper), by integrating over w from 0 to `upper`.

    By the largest `upper`, the result is as good as the PMF itself. scipy.integrate.quad is
    accurate enough.

    >>> round(yule_simon_integral(2, 2.0, 30.0), 4)
    0.1667

    Inputs: k is a whole number from 1 to 30; rho is from 0.5 to 5; upper is from 0.5 to 30.

    10 points. Tolerance: a relative 1e-05 plus an absolute 1e-07. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
