"""A mixture of two Normals.

Each observation comes from component k with probability weights[k], and is then Normal with mean means[k] and standard
deviation 1. The means have independent Normal priors, with mean 0 and standard deviation 2. The weights have a
Dirichlet(2, 2) prior.
"""

import numpy as np


def mixture_sweep(state, y, rng):
    """Draw each observation's component, then the weights and the means, and return the new state.

    A state is a tuple of two arrays, (means, weights). You may sort the components by their means, or leave them as
    they come. y holds 3 to 30 observations.

    >>> means, weights = mixture_sweep((np.array([-1.0, 1.0]), np.array([0.5, 0.5])), np.array([-2.0, 0.3, 1.5]), rng)
    >>> means.shape, round(weights.sum(), 6)
    ((2,), 1.0)
    """
    means, weights = state
    density = weights * np.exp(-((y[:, None] - means) ** 2) / 2)
    labels = (rng.random(len(y)) * density.sum(axis=1) > density[:, 0]).astype(int)
    counts, sums = np.bincount(labels, minlength=2), np.bincount(labels, y, minlength=2)
    weights, precision = rng.dirichlet(2 + counts), counts + 1 / 4
    means = sums / precision + rng.standard_normal(2) / np.sqrt(precision)
    order = means.argsort()
    return means[order], weights[order]
