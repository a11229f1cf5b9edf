"""A particle filter.

A hidden state begins as x[0], which is standard Normal. After that, x[t] is phi * x[t - 1] plus Normal noise with
standard deviation state_sd. Each observation y[t] is x[t] plus standard Normal noise.
"""

import numpy as np


def particle_filter(y, phi, state_sd, n_particles, rng):
    """Run a bootstrap filter, and resample as you like. y holds 4 to 20 observations from the model.

    Return a tuple: an array with the estimate of E(x[t] | y[0], ..., y[t]) for each t, and the estimate of the log
    density of all of y. The plain method resamples multinomially at every step.

    >>> means, log_likelihood = particle_filter(np.array([0.2, -0.4, 1.0, 0.6]), 0.8, 1.0, 200, rng)
    >>> means.shape
    (4,)
    """
    x, means, log_likelihood = rng.standard_normal(n_particles), np.empty(len(y)), 0.0
    for t, observed in enumerate(y):
        weights = np.exp(-((observed - x) ** 2) / 2) / np.sqrt(2 * np.pi)
        log_likelihood += np.log(weights.mean())
        weights /= weights.sum()
        means[t] = weights @ x
        x = phi * np.repeat(x, rng.multinomial(n_particles, weights)) + state_sd * rng.standard_normal(n_particles)
    return means, log_likelihood
