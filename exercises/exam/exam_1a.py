"""IID draws against MCMC.

True or false?

    Where there is a way to draw IID from a posterior, doing so will often give more Monte Carlo
    accuracy for each draw than running MCMC on that posterior.

Write the function first, and use it to test the statement.

10 points, and 5 of extra credit. To see how you are doing: bayeslings check exam_1a
"""

import numpy as np


def ar1_standard_error(sigma: float, rho: float, size: int) -> float:
    """Return the exact standard deviation of the mean of M = `size` successive draws.

    Every draw has standard deviation σ, and two draws h steps apart have correlation ρʰ, as in an
    AR(1) chain in equilibrium. IID sampling is the case ρ = 0. Make no approximation for large M.

    >>> round(ar1_standard_error(2.0, 0.5, 3), 4)
    1.5635

    Inputs: sigma is from 0.1 to 10; rho is from −0.9 to 0.99; size is a whole number from 1 to 300.

    4 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError


def verdict_1a() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def reason_1a() -> str:
    """Which is the best reason for your verdict?

    a) A chain's draws tend to stay biased in equilibrium, so their mean is off centre.
    b) A chain's draws tend to stay where the mass lies, so fewer of them are wasted.
    c) A chain's draws tend to resemble their neighbours, so each of them tells less that is new.
    d) A chain's draws follow the same law as IID ones, so their mean is about as accurate.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def implication_1a() -> str:
    """What follows for statistical inference in practice?

    a) Scale the posterior SD that you report by the efficiency of the sampler.
    b) Judge a run's Monte Carlo error by its effective sample size.
    c) Judge a run's Monte Carlo error by σ / √M, once it is in equilibrium.
    d) Thin a slowly mixing run, to make its mean more accurate.

    5 points of extra credit. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
# Write between the quotes. A person reads it. Markdown and $maths$ work.
WRITTEN_1A = r"""
"""
