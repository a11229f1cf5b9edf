"""A sequential test of bounded scores whose means are zero under the null, and of whose laws nothing else is known.

Betting on a score is then a fair game, so by Ville's inequality wealth grows 1/α-fold with probability at most α.
That holds whenever we stop, so the rule for passing is free to be Wald's, which is quick but only approximate.
"""

import math
from collections.abc import Callable

import numpy as np

from grader.stats.law import Floats
from grader.stats.sequential import ALPHA

FIRST_BATCH = 64
MARGIN = 0.25  # of the gap: how far from zero a null mean may be, as scores are centred by a finite sample
MOST_AT_STAKE = 0.9  # of wealth, on one row
PASSING_ODDS = 5  # the log of those against a mean of `gap`; one of 1.5 gaps then passes once in e¹⁰ runs


def sample_to_centre(gap: float) -> int:
    """By Bernstein's inequality, so many draws put a score of SD 1 off by MARGIN with probability below ALPHA/100."""
    return math.ceil(60 / (MARGIN * gap) ** 2)


def too_high(
    sample: Callable[[int], Floats], lowest: Floats, gap: float, most: int, alpha: float = ALPHA
) -> int | None:
    """The column whose mean is proved positive at level `alpha`, if any is.

    `sample(n)` gives n more independent rows of scores, each at least its column's `lowest`; `most` rows at most.
    """
    margin, goal = MARGIN * gap, math.log(2 * len(lowest) / alpha)  # the other half of α is for the centring
    rows, log_wealth = np.empty((0, len(lowest))), np.zeros(len(lowest))
    mean, variance = np.zeros(len(lowest)), np.ones(len(lowest))
    while len(rows) < most:
        stakes = (np.maximum(mean, gap) - margin) / (variance + mean**2)
        batch = sample(min(max(FIRST_BATCH, len(rows) // 4), most - len(rows)))
        log_wealth += np.log1p(np.minimum(stakes, MOST_AT_STAKE / (margin - lowest)) * (batch - margin)).sum(axis=0)
        if not log_wealth.max() < goal:  # a NaN must never pass
            return int(log_wealth.argmax())
        rows = np.concatenate([rows, batch])
        mean, variance = rows.mean(axis=0), rows.var(axis=0) + 1e-12
        log_odds = len(rows) * gap * (mean - gap / 2) / variance
        # The bar rises as rows run out, so that noisy scores with no trend need not use them all.
        if log_odds.max() < (PASSING_ODDS + goal) * (len(rows) / most) ** 2 - PASSING_ODDS:
            break
    return None
