"""The law of W given K.

W is exponential with rate ρ. Given W = w, K is the number of independent trials up to and including
the first success, where the chance of success is such that K has mean eʷ. Data augmentation for
the Yule-Simon(ρ) law needs the reverse too: the law of W once K is known.

Flashcard 16 asks what its density is proportional to: bayeslings quiz --card 16

10 points. To see how you are doing: bayeslings check card_16
"""

import numpy as np


def w_given_k_kernel(w: float, k: int, rho: float) -> float:
    """Return something proportional to the density f(w | k), not its log.

    >>> round(w_given_k_kernel(np.log(4), 2, 1.0) / w_given_k_kernel(np.log(2), 2, 1.0), 4)
    0.375

    Inputs: w is from 0.05 to 6; k is a whole number from 1 to 30; rho is from 0.5 to 6.

    10 points. Any positive factor that is free of `w` passes. CPU time allowed: 1 s, plus at least
    0.25 s a call.
    """
    raise NotImplementedError
