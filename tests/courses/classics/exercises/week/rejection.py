"""Rejection sampling.

A wind's direction, in radians from -pi to pi, has a density in proportion to exp(kappa * cos(angle - centre)).

10 points. To see how you are doing: bayeslings check rejection
"""

import numpy as np


def sample_directions(centre, kappa, n, rng):
    """Return an array of `n` independent directions, by rejection from uniform proposals.

    >>> sample_directions(0.5, 2.0, 4, rng).shape
    (4,)

    Inputs: centre is from −3 to 3; kappa is from 0 to 20.

    10 points. Its draws must be independent, and follow the law that is described. Any exact method
    passes. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError
