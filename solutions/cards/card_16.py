"""The law of W given K.

W is exponential with rate ρ. Given W = w, K is the number of independent trials up to and including
the first success, where the chance of success is such that K has mean eʷ. Data augmentation for
the Yule-Simon(ρ) law needs the reverse too: the law of W once K is known.

Flashcard 16 asks what its density is proportional to: bayeslings quiz --card 16
"""

import math


def w_given_k_kernel(w: float, k: int, rho: float) -> float:
    """Return something proportional to the density f(w | k), not its log.

    >>> round(w_given_k_kernel(np.log(4), 2, 1.0) / w_given_k_kernel(np.log(2), 2, 1.0), 4)
    0.375
    """
    return math.exp(-(rho + 1) * w) * (1 - math.exp(-w)) ** (k - 1)
