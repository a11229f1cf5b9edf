"""Importance sampling.

Each observation in y is Cauchy, with location theta and scale 1. The prior of theta is Normal, with mean 0 and
standard deviation prior_sd.

10 points. To see how you are doing: bayeslings check importance
"""

import numpy as np


def importance_estimate(y, prior_sd, n_draws, rng):
    """Draw `n_draws` independent values of theta from the prior, and weight each by its likelihood.

    Return a dict. "mean" is the self-normalised estimate of theta's posterior mean. "ess" is the effective sample
    size: 1 over the sum of the squares of the weights, once those sum to 1.

    >>> sorted(importance_estimate(np.array([0.5, 1.5]), 2.0, 100, rng))
    ['ess', 'mean']

    Inputs: y holds 1 to 12 numbers from −5 to 5; prior_sd is from 0.5 to 5; n_draws is a whole
    number from 20 to 400.

    10 points. Over many calls, its results must vary as those of the method that is described do.
    CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError
