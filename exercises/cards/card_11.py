"""The Yule-Simon law.

This law on k = 1, 2, … has a shape ρ > 0 and a tail that falls like a power of k. It is fixed by

    f(1; ρ) = ρ / (ρ + 1)    and    f(k + 1; ρ) / f(k; ρ) = k / (k + ρ + 1).

Flashcard 11 asks for its probability mass function: bayeslings quiz --card 11

10 points. To see how you are doing: bayeslings check card_11
"""

import numpy as np


def yule_simon_pmf(k: int, rho: float) -> float:
    """Return f(k; ρ).

    Look for its closed form, which uses the Beta function.

    >>> round(yule_simon_pmf(2, 2.0), 4)
    0.1667

    Inputs: k is a whole number from 1 to 100; rho is from 0.2 to 10.

    10 points. Barred: a library's `yulesimon`. Write the formula yourself. Tolerance: a relative
    1e-06 plus an absolute 1e-14. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError
