"""The joint law of K, W.

W is exponential with rate ρ. Given W = w, K is the number of independent trials up to and including
the first success, where the chance of success is such that K has mean eʷ. Data augmentation
samples the pair (K, W), since K alone is then Yule-Simon(ρ).

Flashcard 14 asks for the pair's joint density: bayeslings quiz --card 14
"""

import math


def yule_simon_joint(k: int, w: float, rho: float) -> float:
    """Return f(k, w), which sums over k and integrates over w to 1.

    Return 0 where the pair (k, w) can't occur. w is never exactly 0.

    >>> round(yule_simon_joint(2, np.log(2), 3.0), 5)
    0.09375
    """
    if k < 1 or w < 0:
        return 0.0
    chance = math.exp(-w)
    return chance * (1 - chance) ** (k - 1) * rho * math.exp(-rho * w)
