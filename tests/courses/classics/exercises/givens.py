"""Functions that the checks pass to yours. There are no answers here."""

import math


def log_gamma_shape(x, shape):
    """The log density of a Gamma law with rate 1, up to a constant."""
    return (shape - 1) * math.log(x) - x if x > 0 else -math.inf
