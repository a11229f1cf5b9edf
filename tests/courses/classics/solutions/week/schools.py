"""Eight schools, by Gibbs sampling.

School j has the true effect theta[j], and reports y[j], which is Normal about it with standard deviation sigma[j].
The effects are Normal with mean mu and standard deviation tau. The prior of mu is Normal with mean 0 and standard
deviation 10. That of tau squared is inverse Gamma with shape 3 and scale 50: 50 over a Gamma(3) draw of rate 1.
"""

import numpy as np


def schools_sweep(state, y, sigma, rng):
    """Update all ten parameters once, in any order, and return the new state.

    A state is a dict: "theta" is an array of eight effects, and "mu" and "tau" are numbers.

    >>> start = {"theta": np.zeros(8), "mu": 0.0, "tau": 5.0}
    >>> schools_sweep(start, np.arange(8.0), np.full(8, 10.0), rng)["theta"].shape
    (8,)
    """
    mu, tau = state["mu"], state["tau"]
    precision = 1 / sigma**2 + 1 / tau**2
    theta = (y / sigma**2 + mu / tau**2) / precision + rng.standard_normal(8) / np.sqrt(precision)
    precision = 8 / tau**2 + 1 / 100
    mu = rng.normal(theta.sum() / tau**2 / precision, precision**-0.5)
    tau = np.sqrt((50 + ((theta - mu) ** 2).sum() / 2) / rng.gamma(3 + 4))
    return {"theta": theta, "mu": mu, "tau": tau}
