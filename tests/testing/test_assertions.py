"""grader.testing, as someone outside a course uses it. It also measures the levels of the checks behind it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from grader.testing import assert_chain_keeps, assert_draws_from, assert_kernel_keeps, assert_unbiased


def metropolis(start, rng, rows=200, keep_rejected=True, scale=3.0):
    chain, x = [], start
    while len(chain) < rows:
        for step, u in zip(rng.normal(0, scale, rows).tolist(), rng.exponential(size=rows).tolist(), strict=True):
            accepted = (x + step) ** 2 / 2 - x**2 / 2 < u
            x += step * accepted
            if accepted or keep_rejected:
                chain.append(x)
    return np.array(chain[:rows])


def prior(rng):
    return rng.normal()


def simulate(state, rng):
    return rng.normal(state, 1, 3)


def test_right_samplers_pass():
    assert_draws_from(lambda size, rng: rng.exponential(size=(size, 2)).sum(axis=1), stats.gamma(2))
    assert_draws_from(lambda size, rng: [rng.poisson(3) for _ in range(size)], stats.poisson(3), effort=0.1)
    assert_draws_from(lambda n, g: g.standard_normal(n), lambda n, g: -g.normal(size=n), effort=0.1)
    assert_draws_from(lambda size, rng: rng.dirichlet([1, 2, 3], size), stats.dirichlet([1, 2, 3]), effort=0.1)


def test_a_wrong_law_fails_with_the_evidence_in_words():
    with pytest.raises(AssertionError, match=r"averages 0\.1.*this law's mean is about"):
        assert_draws_from(lambda size, rng: rng.normal(0.15, 1, size), stats.norm())
    with pytest.raises(AssertionError, match="not independent"):
        assert_draws_from(lambda size, rng: np.sort(rng.normal(size=size)), stats.norm())


def test_right_margins_do_not_hide_wrong_dependence():
    law = stats.multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]])
    with pytest.raises(AssertionError, match=r"draw\[0\].*draw\[1\]"):
        assert_draws_from(lambda size, rng: rng.normal(size=(size, 2)), law, effort=0.1)


def test_a_value_below_a_samples_least_is_seen():
    with pytest.raises(AssertionError):
        assert_draws_from(lambda n, rng: 2.0 * rng.integers(2, size=n) - 1, lambda n, rng: rng.integers(2, size=n))


def test_labelled_draws_are_compared_by_label():
    def law(size, rng):
        return {"side": rng.choice(["heads", "tails"], size, p=[0.7, 0.3]), "wait": rng.exponential(size=size)}

    def reordered(size, rng, chance=0.7):
        return {"wait": rng.gamma(1, size=size), "side": np.where(rng.random(size) < chance, "heads", "tails")}

    assert_draws_from(reordered, law, effort=0.02)
    with pytest.raises(AssertionError, match=r"draw\['side'\] that is '(heads|tails)'"):
        assert_draws_from(lambda size, rng: reordered(size, rng, 0.3), law, effort=0.02)


def test_the_samplers_own_error_is_raised_as_it_is():
    with pytest.raises(ZeroDivisionError):
        assert_draws_from(lambda size, rng: 1 / 0, stats.norm())
    with pytest.raises(TypeError, match="is no law"):
        assert_draws_from(lambda size, rng: rng.random(size), "uniform")


@pytest.mark.parametrize("scale", [0.05, 3.0, 40.0])
def test_a_valid_chain_passes_however_it_is_tuned(scale):
    assert_chain_keeps(lambda start, rng: metropolis(start, rng, scale=scale), stats.norm(), effort=0.1)


def test_a_chain_that_drops_rejected_states_fails():
    with pytest.raises(AssertionError, match="The spread of state is too wide"):
        assert_chain_keeps(lambda start, rng: metropolis(start, rng, 50, keep_rejected=False), stats.norm(), effort=0.3)


def test_zeros_and_one_good_draw_fail():
    with pytest.raises(AssertionError, match="does not keep the target"):
        assert_chain_keeps(lambda start, rng: np.append(np.zeros(199), rng.normal()), stats.norm(), effort=0.1)


def test_one_bad_row_fails():
    def unfilled(start, rng):
        return np.where(np.arange(200) == 117, 0, rng.normal(size=200))

    with pytest.raises(AssertionError, match="In row 117, state is too narrowly spread"):
        assert_chain_keeps(unfilled, stats.norm(), effort=0.1)


def test_langevin_steps_with_no_correction_fail():
    with pytest.raises(AssertionError, match="state is too wide"):
        assert_kernel_keeps(lambda x, rng: 0.85 * x + 0.3**0.5 * rng.normal(), stats.norm())


def test_a_kernel_must_move_unless_it_is_excused():
    with pytest.raises(AssertionError, match="does not move"):
        assert_kernel_keeps(lambda state, rng: state, stats.norm(), effort=0.1)
    assert_kernel_keeps(lambda state, rng: state, stats.norm(), must_move=False, effort=0.1)


def test_a_kernel_is_checked_from_a_prior_and_a_simulator():
    assert_kernel_keeps(lambda _, y, rng: rng.normal(y.sum() / 4, 0.5), prior=prior, simulate=simulate, effort=0.1)
    with pytest.raises(AssertionError, match="does not keep the target"):
        assert_kernel_keeps(lambda _, y, rng: rng.normal(), prior=prior, simulate=simulate, effort=0.1)


def test_an_estimator_is_checked_for_bias_and_for_error():
    assert_unbiased(lambda rng: rng.normal(size=10).var(ddof=1), 1, error=0.5)
    with pytest.raises(AssertionError, match="biased"):
        assert_unbiased(lambda rng: rng.normal(size=10).var(), 1, error=0.5)
    with pytest.raises(AssertionError, match="too far from the truth"):
        assert_unbiased(lambda rng: rng.normal(1, 0.7), 1, error=0.5)


def test_the_manuals_examples_pass():
    manual = (Path(__file__).parents[2] / "docs" / "testing-samplers.md").read_text("utf-8")
    exec(manual.partition("```python\n")[2].partition("```")[0], names := {})
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == 4
    for test in tests:
        test()


@pytest.mark.parametrize(
    "arranged",
    [
        lambda a, b: ({"b": b, "a": a}, 0.5),
        lambda a, b: pd.DataFrame({"b": b, "a": a}),
        lambda a, b: np.column_stack([a, b]),
    ],
)
def test_a_chain_may_be_labelled_or_come_with_other_results(arranged):
    def target(size, rng):
        return {"a": rng.normal(size=size), "b": rng.exponential(size=size)}

    assert_chain_keeps(lambda _, rng: arranged(rng.normal(size=20), rng.gamma(1, size=20)), target, effort=0.02)
    with pytest.raises(AssertionError, match=r"state\['[ab]'\]"):
        assert_chain_keeps(lambda _, rng: arranged(rng.gamma(1, size=20), rng.normal(size=20)), target, effort=0.02)
