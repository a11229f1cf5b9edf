"""Why Bayes simulates.

True or false?

    Bayesian inference needs simulation methods, because there is not always a conjugate prior,
    and because distributions in many dimensions are hard to summarise by algebra.

Write the function first, and use it to test the statement.

10 points, and 5 of extra credit. To see how you are doing: bayeslings check exam_1d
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

    Inputs: size is a whole number from 10 to 60; n is a whole number from 1 to 5.

    4 points. Over many calls, its results must vary as those of the method that is described do.
    CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError


def verdict_1d() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def reason_1d() -> str:
    """Which is the best reason for your verdict?

    a) A likelihood can usually be given a conjugate prior by a change of parameters.
    b) Without a conjugate prior, the posterior density is unknown even up to a constant.
    c) A posterior's means and marginals are integrals, which seldom have a closed form.
    d) A marginal posterior is prior × likelihood with the other parameters fixed at their MLEs.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def implication_1d() -> str:
    """What follows for statistical inference in practice?

    a) The error of a mean of M IID draws falls like 1/√M, in ten dimensions as in one.
    b) A conjugate prior is the safer choice, since it has less pull on the posterior.
    c) A posterior's SD falls like 1/√M in the number of draws, as it does with more data.
    d) The cost of a grid grows roughly in proportion to the number of parameters.

    5 points of extra credit. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_1D = r"""
"""
