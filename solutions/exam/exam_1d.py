"""Why Bayes simulates.

True or false?

    Bayesian inference needs simulation methods, because there is not always a conjugate prior,
    and because distributions in many dimensions are hard to summarise by algebra.

Write the function first, and use it to test the statement.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def simulated_posterior_mean(
    y: np.ndarray,
    draw_prior: Callable,
    likelihood: Callable,
    size: int,
    rng: Generator,
) -> float:
    """Return a Monte Carlo estimate of E(θ | y) = ∫ θ L(θ; y) π(θ) dθ / ∫ L(θ; y) π(θ) dθ.

    Make exactly `size` draws from the prior π, and estimate each integral by an average over those
    same draws. How the estimate varies from call to call is checked too.

    draw_prior(rng) gives one scalar θ. likelihood(theta, y) gives L, not its log, up to a constant
    factor, for a float or an array θ. y holds n values.

    >>> model = givens.draw_lognormal, givens.poisson_likelihood
    >>> simulated_posterior_mean(np.array([2, 4]), *model, 50, rng) > 0
    True
    """
    thetas = np.array([draw_prior(rng) for _ in range(size)])
    weights = likelihood(thetas, y)
    return float(thetas @ weights / weights.sum())


def verdict_1d() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.
    """
    return "a"


def reason_1d() -> str:
    """Which is the best reason for your verdict?

    a) A likelihood can usually be given a conjugate prior by a change of parameters.
    b) Without a conjugate prior, the posterior density is unknown even up to a constant.
    c) A posterior's means and marginals are integrals, which seldom have a closed form.
    d) A marginal posterior is prior × likelihood with the other parameters fixed at their MLEs.
    """
    return "c"


def implication_1d() -> str:
    """What follows for statistical inference in practice?

    a) The error of a mean of M IID draws falls like 1/√M, in ten dimensions as in one.
    b) A conjugate prior is the safer choice, since it has less pull on the posterior.
    c) A posterior's SD falls like 1/√M in the number of draws, as it does with more data.
    d) The cost of a grid grows roughly in proportion to the number of parameters.
    """
    return "a"


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
WRITTEN_1D = """
True. Prior × likelihood is easy to write down, but its normalising constant, its marginals, its
means and its predictions are all integrals. A conjugate prior gives them in closed form, yet such
priors exist mainly for exponential families, and even there may not say what we believe. With
many parameters, algebra fails and the cost of a grid grows exponentially. An average of IID draws
has an error that falls as 1 / √M in any dimension, and a marginal is just one column of the draws.

So we are free to choose the prior and the likelihood that suit the problem. The price is a Monte
Carlo error, which we must measure, report and make small by taking enough draws.
"""
