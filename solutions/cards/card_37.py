"""Distance in variation.

Flashcard 37, the distance in the Wallenius example: bayeslings quiz --card 37

ABC must say how far simulated frequencies q are from observed ones p. Their distance in variation
is the largest difference between the totals that p and q give to one and the same set of colours.
It is 0 when they are equal, and 1 when they share no colour. A short formula gives it.
"""

import numpy as np


def variation_distance(p: np.ndarray, q: np.ndarray) -> float:
    """Return the distance in variation between p and q.

    Each holds the frequencies of the same colours.

    >>> variation_distance(np.array([0.5, 0.5, 0.0, 0.0]), np.array([0.25, 0.125, 0.375, 0.25]))
    0.625
    """
    return float(np.abs(p - q).sum() / 2)
