"""A particle filter.

A hidden state begins as x[0], which is standard Normal. After that, x[t] is phi * x[t - 1] plus Normal noise with
standard deviation state_sd. Each observation y[t] is x[t] plus standard Normal noise.

10 points. To see how you are doing: bayeslings check particles
"""

import numpy as np


def particle_filter(y, phi, state_sd, n_particles, rng):
    """Run a bootstrap filter, and resample as you like. y holds 4 to 20 observations from the model.

    Return a tuple: an array with the estimate of E(x[t] | y[0], ..., y[t]) for each t, and the estimate of the log
    density of all of y. The plain method resamples multinomially at every step.

    >>> means, log_likelihood = particle_filter(np.array([0.2, -0.4, 1.0, 0.6]), 0.8, 1.0, 200, rng)
    >>> means.shape
    (4,)

    Inputs: phi is from −0.95 to 0.95; state_sd is from 0.3 to 2; n_particles is a whole number from
    200 to 500.

    10 points. Any method passes whose root mean squared error is at most 3 times that of the plain
    method, and whose bias is at most 15% of that. CPU time allowed: 1 s, plus at least 0.25 s a
    call.
    """
    raise NotImplementedError
