"""IID draws against MCMC.

True or false?

    Where there is a way to draw IID from a posterior, doing so will often give more Monte Carlo
    accuracy for each draw than running MCMC on that posterior.

Write the function first, and use it to test the statement.
"""

import numpy as np


def ar1_standard_error(sigma: float, rho: float, size: int) -> float:
    """Return the exact standard deviation of the mean of M = `size` successive draws.

    Every draw has standard deviation σ, and two draws h steps apart have correlation ρʰ, as in an
    AR(1) chain in equilibrium. IID sampling is the case ρ = 0. Make no approximation for large M.

    >>> round(ar1_standard_error(2.0, 0.5, 3), 4)
    1.5635
    """
    h = np.arange(1, size)
    return float(sigma * np.sqrt(size + 2 * (size - h) @ rho**h) / size)


def verdict_1a() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.
    """
    return "a"


def reason_1a() -> str:
    """Which is the best reason for your verdict?

    a) A chain's draws tend to stay biased in equilibrium, so their mean is off centre.
    b) A chain's draws tend to stay where the mass lies, so fewer of them are wasted.
    c) A chain's draws tend to resemble their neighbours, so each of them tells less that is new.
    d) A chain's draws follow the same law as IID ones, so their mean is about as accurate.
    """
    return "c"


def implication_1a() -> str:
    """What follows for statistical inference in practice?

    a) Scale the posterior SD that you report by the efficiency of the sampler.
    b) Judge a run's Monte Carlo error by its effective sample size.
    c) Judge a run's Monte Carlo error by σ / √M, once it is in equilibrium.
    d) Thin a slowly mixing run, to make its mean more accurate.
    """
    return "b"


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
WRITTEN_1A = """
True. The mean of M IID draws has standard error σ / √M. A Markov chain usually moves in small
steps, so its draws are positively correlated and partly repeat each other. For an AR(1) chain the
variance of the mean grows by a factor of about (1 + ρ) / (1 − ρ), which is 19 at ρ = 0.9. It is
"often" and not "always": negative correlation would help, and an IID draw may cost more time.

So draw IID when you can, as with a conjugate posterior. With MCMC, work out Monte Carlo errors
from the effective sample size, and run the chain for longer to reach the same accuracy.
"""
