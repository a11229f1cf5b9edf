"""A Metropolis chain.

The target is a law on the real line, which is known only through its log density, up to a constant.
"""

import numpy as np


def metropolis(log_density, x0, step_sd, n_steps, rng):
    """Run random-walk Metropolis from x0, with Normal proposals whose standard deviation is `step_sd`.

    Return an array of the state after each of the `n_steps` steps; x0 itself is not in it. `log_density` takes one
    number, and gives -inf where the target has no mass. Here it is givens.log_gamma_shape, with a shape from 1 to 9,
    and x0 is above 0 and at most 30.

    >>> metropolis(partial(givens.log_gamma_shape, shape=3), 1.0, 2.0, 5, rng).shape
    (5,)
    """
    chain, x, current = np.empty(n_steps), x0, log_density(x0)
    for step in range(n_steps):
        proposal = x + step_sd * rng.standard_normal()
        proposed = log_density(proposal)
        if np.log(rng.random()) < proposed - current:
            x, current = proposal, proposed
        chain[step] = x
    return chain
