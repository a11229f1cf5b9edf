"""The Yule-Simon chain.

W is exponential with rate ρ. Given W = w, K is the number of independent trials up to and including
the first success, where the chance of success is such that K has mean eʷ. Data augmentation moves
between the two, and the values of K make a Markov chain that keeps the Yule-Simon(ρ) law.

Flashcard 20 asks for the last step: bayeslings quiz --card 20
"""

import math

from numpy.random import Generator


def sample_k_given_w(w: float, rng: Generator) -> int:
    """Return one draw of K given W = w.

    >>> sample_k_given_w(0.7, rng) >= 1
    True
    """
    return rng.geometric(math.exp(-w))


def yule_simon_step(k: int, rho: float, rng: Generator) -> int:
    """Return the state that follows k in the chain.

    1. Draw t from the law of T = exp(−W) given K = k, as in card 18.
    2. Turn t into w, as in card 19.
    3. Draw the next k from the law of K given W = w.

    Make exactly one such step. Another chain with the same target does not pass.

    >>> yule_simon_step(3, 2.0, rng) >= 1
    True
    """
    t = rng.beta(rho + 1, k)
    w = -math.log(t)
    return sample_k_given_w(w, rng)
