"""The joint law of K, W.

W is exponential with rate ρ. Given W = w, K is the number of independent trials up to and including
the first success, where the chance of success is such that K has mean eʷ. Data augmentation
samples the pair (K, W), since K alone is then Yule-Simon(ρ).

Flashcard 14 asks for the pair's joint density: bayeslings quiz --card 14

10 points. To see how you are doing: bayeslings check card_14
"""

import numpy as np


def yule_simon_joint(k: int, w: float, rho: float) -> float:
    """Return f(k, w), which sums over k and integrates over w to 1.

    Return 0 where the pair (k, w) can't occur. w is never exactly 0.

    >>> round(yule_simon_joint(2, np.log(2), 3.0), 5)
    0.09375

    Inputs: k is a whole number from 0 to 30; w is from −2 to 6; rho is from 0.5 to 6.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-14. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
