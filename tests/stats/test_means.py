"""Each bet on a mean holds its level, at the very edge of its null."""

import math

import numpy as np
import pytest

from grader.stats import means

RUNS, ROWS = 4000, 100


def holds(log_wealth):
    """Whether each stake reaches each level no more often than chance allows. A column is one run."""
    return all(((log_wealth > math.log(1 / level)).mean(axis=1) <= level).all() for level in (0.2, 0.05, 0.01))


@pytest.mark.parametrize("chance", [0.02, 0.5, 0.98])
def test_bounded_scores(chance):
    scores = (np.random.default_rng(0).random((ROWS, RUNS)) < chance) - chance
    assert holds(means.above_zero(scores, -chance))
    assert not holds(means.above_zero(scores + 0.3 * math.sqrt(chance * (1 - chance)), -chance))


@pytest.mark.parametrize("chance", [0.002, 0.5, 0.998])
def test_errors_with_heavy_tails(chance):
    noise = ((np.random.default_rng(0).random((ROWS, RUNS)) < chance) - chance) / math.sqrt(chance * (1 - chance))
    errors = 0.15 + math.sqrt(1 - 0.15**2) * noise
    assert holds(means.biased_upward(errors, 0.15))
    assert not holds(means.biased_upward(errors + 0.5, 0.15))


def test_the_margin_covers_the_true_means():
    samples = np.random.default_rng(0).choice([-1, 1], (RUNS, 500, 1), p=[0.9, 0.1])
    missed = [abs(one.mean() + 0.8) > means.margin_of_mean(one.var(axis=0, ddof=1), 500, 0.05)[0] for one in samples]
    assert np.mean(missed) <= 0.05
