"""Problem 1(a): IID sampling against MCMC.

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
    σ is from 0.1 to 10, ρ from −0.9 to 0.99 and M from 1 to 300.

    >>> round(ar1_standard_error(2.0, 0.5, 3), 4)
    1.5635

    4 points. Tolerance: a relative 1e-06. CPU time allowed: 1 s, plus at least 0.25 s a call.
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

    a) MCMC draws stay biased however long the chain runs, and IID draws have no bias.
    b) A chain learns from its last draw where the mass lies, so it needs fewer draws.
    c) A chain's draws tend to be positively correlated, so each tells less that is new.
    d) Both kinds of draw follow the same posterior, so their means are equally accurate.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def implication_1a() -> str:
    """What follows for statistical inference in practice?

    a) The choice of sampler changes the posterior standard deviation that you should report.
    b) Set the number of draws by the effective sample size, which allows for correlation.
    c) Report σ / √M as the Monte Carlo standard error, whichever sampler made the draws.
    d) Keep only every tenth draw of a chain, to make its mean more accurate.

    5 points of extra credit. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
# Write between the quotes. Reports show this text; no program marks it.
WRITTEN_1A = """
"""
