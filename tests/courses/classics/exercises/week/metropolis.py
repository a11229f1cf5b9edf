"""A Metropolis chain.

The target is a law on the real line, which is known only through its log density, up to a constant.

10 points. To see how you are doing: bayeslings check metropolis
"""

import numpy as np


def metropolis(log_density, x0, step_sd, n_steps, rng):
    """Run random-walk Metropolis from x0, with Normal proposals whose standard deviation is `step_sd`.

    Return an array of the state after each of the `n_steps` steps; x0 itself is not in it. `log_density` takes one
    number, and gives -inf where the target has no mass. Here it is givens.log_gamma_shape, with a shape from 1 to 9,
    and x0 is above 0 and at most 30.

    >>> metropolis(partial(givens.log_gamma_shape, shape=3), 1.0, 2.0, 5, rng).shape
    (5,)

    Inputs: step_sd is from 0.3 to 6; n_steps is a whole number from 5 to 200.

    10 points. Over many calls, its results must vary as those of the method that is described do.
    Started at an exact draw from its target, every state that it returns must follow the target
    too. It must move in every coordinate, at least 20% as far as the plain method does. CPU time
    allowed: 1 s, plus at least 10 ms a call.
    """
    raise NotImplementedError
