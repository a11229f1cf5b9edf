"""Yule-Simon draws.

Let W be exponential with rate ρ. Given W = w, let K be the number of independent trials up to and
including the first success, where the chance of success is such that K has mean eʷ. With W
forgotten, K follows the Yule-Simon(ρ) law on 1, 2, ….

Flashcard 12 asks for this mixture: bayeslings quiz --card 12

10 points. To see how you are doing: bayeslings check card_12
"""

import numpy as np
from numpy.random import Generator


def sample_yule_simon(rho: float, size: int, rng: Generator) -> np.ndarray:
    """Return `size` independent draws of K.

    >>> sample_yule_simon(2.0, 5, rng).shape
    (5,)

    Inputs: rho is from 1 to 6; size is a whole number from 1 to 2,000.

    10 points. Barred: a library's `yulesimon`. Draw through the mixture yourself. CPU time allowed:
    1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError
