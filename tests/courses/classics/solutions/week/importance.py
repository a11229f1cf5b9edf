"""Importance sampling.

Each observation in y is Cauchy, with location theta and scale 1. The prior of theta is Normal, with mean 0 and
standard deviation prior_sd.
"""

import numpy as np


def importance_estimate(y, prior_sd, n_draws, rng):
    """Draw `n_draws` independent values of theta from the prior, and weight each by its likelihood.

    Return a dict. "mean" is the self-normalised estimate of theta's posterior mean. "ess" is the effective sample
    size: 1 over the sum of the squares of the weights, once those sum to 1.

    >>> sorted(importance_estimate(np.array([0.5, 1.5]), 2.0, 100, rng))
    ['ess', 'mean']
    """
    theta = rng.normal(0, prior_sd, n_draws)
    log_weights = -np.log1p((y - theta[:, None]) ** 2).sum(axis=1)
    weights = np.exp(log_weights - log_weights.max())
    weights /= weights.sum()
    return {"mean": weights @ theta, "ess": 1 / (weights @ weights)}
