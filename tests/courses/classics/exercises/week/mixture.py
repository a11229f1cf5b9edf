"""A mixture of two Normals.

Each observation comes from component k with probability weights[k], and is then Normal with mean means[k] and standard
deviation 1. The means have independent Normal priors, with mean 0 and standard deviation 2. The weights have a
Dirichlet(2, 2) prior.

10 points. To see how you are doing: bayeslings check mixture
"""

import numpy as np


def mixture_sweep(state, y, rng):
    """Draw each observation's component, then the weights and the means, and return the new state.

    A state is a tuple of two arrays, (means, weights). You may sort the components by their means, or leave them as
    they come. y holds 3 to 30 observations.

    >>> means, weights = mixture_sweep((np.array([-1.0, 1.0]), np.array([0.5, 0.5])), np.array([-2.0, 0.3, 1.5]), rng)
    >>> means.shape, round(weights.sum(), 6)
    ((2,), 1.0)

    10 points. Started at an exact draw from its target, every state that it returns must follow the
    target too. It must move in every coordinate, at least 20% as far as the plain method does. CPU
    time allowed: 1 s, plus at least 10 ms a call.
    """
    raise NotImplementedError
