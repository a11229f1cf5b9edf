"""The betting test holds its level for any law of bounded scores, finds a gap, and stops early on correct code."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from grader.stats.betting import MARGIN, too_high

LOWEST = np.array([-1.0])


def skewed(rng, mean=0.0):
    return lambda n: rng.exponential(1 + mean, (n, 1)) - 1


@settings(derandomize=True, deadline=None, max_examples=8, database=None)
@given(chance=st.floats(0.01, 0.99), gap=st.floats(0.02, 0.5))
def test_it_holds_its_level_at_the_edge_of_the_null(chance, gap):
    rng, runs, high = np.random.default_rng(1), 300, (1 + MARGIN * gap) / chance

    def two_values(n):
        return high * (rng.random((n, 1)) < chance) - 1

    count = sum(too_high(two_values, LOWEST, gap, 3000, alpha=0.2) is not None for _ in range(runs))
    assert stats.binomtest(count, runs, 0.1, alternative="greater").pvalue > 1e-4


def test_it_names_the_column_that_is_too_high():
    rng = np.random.default_rng(2)

    def rows(n):
        return np.hstack([skewed(rng)(n), skewed(rng, 0.15)(n), skewed(rng, -0.3)(n)])

    assert {too_high(rows, np.full(3, -1.0), 0.1, 50_000) for _ in range(200)} == {1}


def test_correct_scores_pass_on_a_small_part_of_the_budget():
    rng, counts = np.random.default_rng(3), []

    def counted(n):
        counts.append(n)
        return skewed(rng)(n)

    assert all(too_high(counted, LOWEST, 0.1, 50_000) is None for _ in range(200))
    assert sum(counts) / 200 < 2000


@pytest.mark.filterwarnings("ignore:invalid value")
def test_a_score_that_is_not_a_number_never_passes():
    assert too_high(lambda n: np.full((n, 1), np.nan), LOWEST, 0.1, 1000) == 0
