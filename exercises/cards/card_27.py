"""Simulate the urn.

Flashcard 27, what ABC requires of a model: bayeslings quiz --card 27

An urn holds mⱼ balls of colour j, each of weight ωⱼ. Balls are drawn one at a time and not put
back; at each draw, a ball's chance is its share of the weight still in the urn. The probability of
a given result is an awkward integral. See how much of it you need in order to produce a result.

10 points. To see how you are doing: bayeslings check card_27
"""

import numpy as np
from numpy.random import Generator


def sample_wallenius(n: int, m: np.ndarray, omega: np.ndarray, rng: Generator) -> np.ndarray:
    """Draw n balls, and return how many of each colour came out: one count for each entry of m.

    n is from 1 to the number of balls in the urn.

    >>> x = sample_wallenius(4, np.array([3, 5, 2]), np.array([2.0, 1.0, 0.5]), rng)
    >>> len(x), int(sum(x))
    (3, 4)

    Inputs: m holds colours whole numbers from 1 to 20; omega holds colours numbers from 0.1 to 10;
    colours is a whole number from 2 to 4.

    7 points. CPU time allowed: 1 s, plus at least 20 ms a draw.
    """
    raise NotImplementedError


def what_abc_needs() -> str:
    """In which case can you run ABC rejection, with nothing more to go on?

    a) You can draw from the prior and simulate at any θ, but know no sufficient summary.
    b) You can simulate at any θ and know a sufficient summary, but the prior is improper.
    c) You can draw from the prior and know a sufficient summary, but can't simulate.
    d) You can draw from the prior and simulate at the MLE, but not at other values of θ.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
