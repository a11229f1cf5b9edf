"""Problem 1(c): the bootstrap.

True or false?

    The bootstrap is a frequentist simulation method that gives approximate confidence intervals
    for summaries of a population whose distribution is unknown. For instance, knowing only that
    y₁, …, yₙ are IID from some law with finite mean μ and finite SD σ, you can still bootstrap an
    approximate interval for μ.

Write the function first, and use it to test the statement.

10 points, and 5 of extra credit. To see how you are doing: bayeslings check exam_1c
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def bootstrap_standard_error(
    y: np.ndarray,
    statistic: Callable[[np.ndarray], float],
    size: int,
    rng: Generator,
) -> float:
    """Return the bootstrap standard error of statistic(y), estimated from `size` resamples.

    statistic(data) takes one data set and gives one number. y holds 3 to 8 values from −20 to 20,
    and 10 ≤ size ≤ 100. Use exactly `size` resamples: how the estimate varies from call to call is
    checked too. An SD may divide by size or by size − 1.

    >>> bootstrap_standard_error(np.array([1.0, 4.0, 2.5, 9.0]), givens.median, 50, rng) > 0
    True

    4 points. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError


def verdict_1c() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def reason_1c() -> str:
    """Which is the best reason for your verdict?

    a) For large n the central limit theorem makes the population itself close to normal.
    b) The sample's distribution estimates the population's, so resampling mimics sampling.
    c) A resample only repeats observed values, so it can't show how a new sample would vary.
    d) A confidence level is a probability under the population, which must first be named.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


def implication_1c() -> str:
    """What follows for statistical inference in practice?

    a) Choose a parametric family for the data before you quote any interval.
    b) With enough resamples, an interval's coverage is exact at any sample size.
    c) Resampling needs a prior, so its intervals have no frequentist meaning.
    d) You can do without a model, but should distrust small, skewed samples.

    5 points of extra credit. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
# Write between the quotes. Reports show this text; no program marks it.
WRITTEN_1C = """
"""
