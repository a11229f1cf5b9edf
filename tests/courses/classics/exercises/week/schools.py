"""Eight schools, by Gibbs sampling.

School j has the true effect theta[j], and reports y[j], which is Normal about it with standard deviation sigma[j].
The effects are Normal with mean mu and standard deviation tau. The prior of mu is Normal with mean 0 and standard
deviation 10. That of tau squared is inverse Gamma with shape 3 and scale 50: 50 over a Gamma(3) draw of rate 1.

10 points. To see how you are doing: bayeslings check schools
"""

import numpy as np


def schools_sweep(state, y, sigma, rng):
    """Update all ten parameters once, in any order, and return the new state.

    A state is a dict: "theta" is an array of eight effects, and "mu" and "tau" are numbers.

    >>> start = {"theta": np.zeros(8), "mu": 0.0, "tau": 5.0}
    >>> schools_sweep(start, np.arange(8.0), np.full(8, 10.0), rng)["theta"].shape
    (8,)

    Inputs: sigma holds 8 numbers from 2 to 18.

    10 points. Started at an exact draw from its target, every state that it returns must follow the
    target too. It must move in every coordinate, at least 20% as far as the plain method does. CPU
    time allowed: 1 s, plus at least 10 ms a call.
    """
    raise NotImplementedError
