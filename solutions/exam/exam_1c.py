"""The bootstrap.

True or false?

    The bootstrap is a frequentist simulation method that gives approximate confidence intervals
    for summaries of a population whose distribution is unknown. For instance, it gives one for the
    mean μ of IID values y₁, …, yₙ when nothing is known of their law except that μ and the SD σ
    are finite.

Write the function first, and use it to test the statement.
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

    statistic(data) takes one data set and gives one number. Use exactly `size` resamples: how the
    estimate varies from call to call is checked too. An SD may divide by size or by size − 1.

    >>> bootstrap_standard_error(np.array([1.0, 4.0, 2.5, 9.0]), givens.median, 50, rng) > 0
    True
    """
    resamples = y[rng.integers(len(y), size=(size, len(y)))]
    return float(np.std([statistic(resample) for resample in resamples], ddof=1))


def verdict_1c() -> str:
    """Is the statement at the top of this file true or false?

    a) True.
    b) False.
    """
    return "a"


def reason_1c() -> str:
    """Which is the best reason for your verdict?

    a) For large n the sample's values are near to normal, so the population's shape is immaterial.
    b) For large n the sample's distribution is near to the population's, so it can stand in for it.
    c) A resample reuses the observed values, so its spread says little about a new sample's.
    d) A confidence level is a probability under the population, so its family has to be known.
    """
    return "b"


def implication_1c() -> str:
    """What follows for resampling in practice?

    a) Resamples should be smaller than the sample, so that they differ from each other.
    b) The spread of the resampled means shrinks as more resamples are taken.
    c) Resampling single values copes with correlated data, as its own draws are independent.
    d) Resampling a small sample from a skewed population tends to understate the tail.
    """
    return "d"


# Give your verdict. If it is true, say why; if not, mend it or give a counterexample. What does
# your answer imply for inference?
WRITTEN_1C = """
True. An interval for μ needs the law of the sample mean's error under repeated sampling from the
population. The population is unknown, but the empirical distribution of IID data approaches it as
n grows. So drawing n values from the sample, with replacement, imitates drawing a new sample, and
with a finite σ the spread of the resampled means approaches that of the real one. No prior and no
parametric family is used.

So we can attach a standard error or an interval to a mean, a median or most other summaries with
no model and no algebra. It is only approximate: a small sample from a skewed population tends to
miss the tail, and the interval then covers too seldom, however many resamples we take.
"""
