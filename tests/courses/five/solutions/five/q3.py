"""Gamma MLE."""

import numpy as np
from scipy import optimize, special


def gamma_mle(y: np.ndarray) -> tuple[float, float]:
    """Return the maximum likelihood estimates of the shape and the rate."""
    gap = np.log(y.mean()) - np.log(y).mean()
    alpha = optimize.brentq(lambda a: np.log(a) - special.digamma(a) - gap, 1e-3, 1e4)
    return alpha, alpha / y.mean()
