"""Multinomial MLE."""

import numpy as np


def multinomial_mle(counts: np.ndarray) -> np.ndarray:
    """Return the maximum likelihood estimate of the probabilities."""
    return counts / counts.sum()
