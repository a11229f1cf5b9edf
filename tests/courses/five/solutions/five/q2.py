"""Dirichlet sampler."""

import numpy as np


def sample_dirichlet(alpha: np.ndarray, size: int, rng: np.random.Generator) -> np.ndarray:
    """Return `size` Dirichlet draws, as rows."""
    gammas = rng.gamma(alpha, size=(size, len(alpha)))
    return gammas / gammas.sum(axis=1, keepdims=True)
