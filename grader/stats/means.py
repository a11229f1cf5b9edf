"""Tests of a mean, by betting on it. They hold at any sample size, and ask nothing else of the values' law.

Each multiplies, over independent rows, a factor that is never negative and whose mean is at most 1 under the null. By
Markov's inequality the log of the product is evidence in nats. Several stakes are tried, and share the level.
"""

import math

import numpy as np

from grader.stats.law import Floats

_STAKES = np.array([0.95, 0.45, 0.2, 0.08, 0.03])


def above_zero(scores: Floats, lowest: Floats | float) -> Floats:
    """For each stake and column, the log of the wealth from betting that the column's mean is above 0.

    No score may be below `lowest`, which is negative. The results of several batches of rows add up.
    """
    return np.array([np.log1p(stake * scores / -lowest).sum(axis=0) for stake in _STAKES])


def biased_upward(errors: Floats, allowed: Floats | float) -> Floats:
    """As `above_zero`, against unbounded errors having a mean of at most `allowed` and a mean square of at most 1.

    This is Catoni's bet: 1 + λe + (λe)²/2 is positive, and its mean is at most 1 + λ·allowed + λ²/2. One wild error
    moves it little.
    """
    tilted = (stake * errors for stake in _STAKES)
    wealth = np.array([np.log1p(x + x * x / 2).sum(axis=0) for x in tilted])
    stakes = _STAKES[:, None]
    return np.asarray(wealth - len(errors) * np.log1p(stakes * allowed + stakes**2 / 2))


def best_bet(log_wealth: Floats) -> tuple[float, int]:
    """The evidence in the best of all the bets, which share the level, and its column."""
    by_column = log_wealth.max(axis=0)
    return float(by_column.max()) - math.log(log_wealth.size), int(by_column.argmax())


def margin_of_mean(variances: Floats, count: int, alpha: float) -> Floats:
    """How far the true means of scores from −1 to 1 may be from a sample's, all at once, but for a chance of `alpha`.

    It is Maurer and Pontil's empirical Bernstein bound.
    """
    nats = math.log(4 * len(variances) / alpha)
    return np.asarray(np.sqrt(2 * variances * nats / (count - 1)) + 14 * nats / (3 * (count - 1)))
