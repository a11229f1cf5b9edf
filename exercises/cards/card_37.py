"""Distance in variation.

Flashcard 37, the distance in the Wallenius example: bayeslings quiz --card 37

ABC must say how far simulated frequencies q are from observed ones p. Their distance in variation
is the largest difference between the totals that p and q give to one and the same set of colours.
It is 0 when they are equal, and 1 when they share no colour. A short formula gives it.

10 points. To see how you are doing: bayeslings check card_37
"""

import numpy as np


def variation_distance(p: np.ndarray, q: np.ndarray) -> float:
    """Return the distance in variation between p and q.

    Each holds the frequencies of the same colours.

    >>> variation_distance(np.array([0.5, 0.5, 0.0, 0.0]), np.array([0.25, 0.125, 0.375, 0.25]))
    0.625

    Inputs: p holds colours shares that sum to 1, any of which may be 0; q holds colours shares that
    sum to 1, any of which may be 0; colours is a whole number from 2 to 8.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
