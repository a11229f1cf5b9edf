"""Step 1: a draw of t.

Each step of data augmentation for the Yule-Simon(ρ) law starts from the current k, and draws the
auxiliary variable T = exp(−W) from its full conditional,

    f(t | k) ∝ t^ρ (1 − t)^(k − 1),    for 0 < t < 1.

Flashcard 18 asks for this step: bayeslings quiz --card 18

10 points. To see how you are doing: bayeslings check card_18
"""

import numpy as np
from numpy.random import Generator


def sample_t_given_k(k: int, rho: float, rng: Generator) -> float:
    """Return one draw of T given K = k.

    >>> 0 < sample_t_given_k(3, 2.0, rng) < 1
    True

    Inputs: k is a whole number from 1 to 50; rho is from 0.5 to 6.

    10 points. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError
