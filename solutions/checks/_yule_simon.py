"""Laws that the Yule-Simon cards share."""

import numpy as np
from scipy.special import betaln

from grader.authoring.api import laws


def geometric_mixture(a, b):
    """A geometric count whose chance of success is Beta(a, b): P(K > j) = B(a, b + j) / B(a, b)."""
    return laws.on_integers(lambda j: -np.expm1(betaln(a, b + j) - betaln(a, b)), 1)
