"""Rejection sampling.

A wind's direction, in radians from -pi to pi, has a density in proportion to exp(kappa * cos(angle - centre)).
"""

import numpy as np


def sample_directions(centre, kappa, n, rng):
    """Return an array of `n` independent directions, by rejection from uniform proposals.

    >>> sample_directions(0.5, 2.0, 4, rng).shape
    (4,)
    """
    kept = []
    while len(kept) < n:
        angle = rng.uniform(-np.pi, np.pi)
        if np.log(rng.random()) < kappa * (np.cos(angle - centre) - 1):
            kept.append(angle)
    return np.array(kept)
