"""A range is a contract: every case keeps to the stub's sentence, and the shared cases cover all of it."""

import itertools

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.authoring.api import inputs, integers, reals, shares, vectors
from grader.errors import UserError

# Private cases come from Hypothesis too, which is why these tests nest.
quick = settings(
    derandomize=True, deadline=None, max_examples=15, database=None, suppress_health_check=[HealthCheck.nested_given]
)


def cases(ranges, count=120, seed=1):
    return ranges.generate(count, seed, lambda value: value)


@quick
@given(st.integers(-1000, 1000), st.integers(1, 1000), st.sampled_from([1e-3, 1.0, 37.0]), st.integers(0, 99))
def test_numbers_stay_in_their_range_and_reach_both_ends(start, width, unit, seed):
    low, high = start * unit, (start + width) * unit
    found = cases(inputs(x=reals(low, high), k=integers(start, start + width)), 40, seed)
    for name, ends in ("x", (low, high)), ("k", (start, start + width)):
        assert (min(case[name] for case in found), max(case[name] for case in found)) == ends


def test_a_few_cases_hold_every_corner():
    found = {(case["a"], case["b"]) for case in cases(inputs(a=reals(0.1, 50), b=integers(1, 900)), 16)}
    assert set(itertools.product((0.1, 50), (1, 900))) <= found


def test_a_value_check_meets_zero_small_whole_numbers_and_ties():
    found = cases(inputs(x=reals(-40, 40), y=vectors(reals(0, 9), 1, 12)))
    assert {0, 1, 2} <= {case["x"] for case in found}
    assert {1, 12} <= {len(case["y"]) for case in found}
    assert any(len(case["y"]) > 3 and np.ptp(case["y"]) == 0 for case in found)


@quick
@given(st.integers(2, 9), st.sampled_from([0, 0.001, 0.05]), st.integers(0, 99))
def test_shares_sum_to_one_and_named_lengths_agree(longest, least, seed):
    ranges = inputs(_p=integers(2, longest), weights=shares("_p", least=least), means=vectors(reals(-1, 1), "_p"))
    for case in cases(ranges, 16, seed):
        assert case["weights"].sum() == pytest.approx(1) and case["weights"].min() >= least - 1e-12
        assert len(case["weights"]) == len(case["means"]) <= longest


def test_two_keys_share_most_cases_but_not_all():
    first, second = ({case["x"] for case in cases(inputs(x=reals(0, 1)), seed=seed)} for seed in (1, 2))
    assert len(first & second) >= 112 and first != second


def test_the_stub_says_only_what_is_true_of_every_case():
    ranges = inputs(rate=reals(0.5, 1500), y=vectors(integers(-3, 9), 2, 5))
    assert ranges.sentences() == {"rate": "rate is from 0.5 to 1,500", "y": "y holds 2 to 5 whole numbers from −3 to 9"}
    assert ranges.pin(rate=0.0, y=np.array([1, 2])).sentences()["rate"] is None


def test_a_condition_holds_of_every_case_or_says_that_it_cannot():
    pairs = inputs(a=reals(0, 1), b=reals(0, 1))
    assert all(case["a"] < case["b"] for case in cases(pairs.where(lambda a, b: a < b)))
    with pytest.raises(UserError, match="allowed none"):
        cases(pairs.where(lambda a: a > 1), 8)
