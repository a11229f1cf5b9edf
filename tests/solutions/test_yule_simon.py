"""The references of cards 11 to 20 against scipy's Yule-Simon distribution."""

import runpy
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, special, stats

CARDS = Path(__file__).parents[2] / "solutions" / "cards"


@pytest.fixture(scope="module")
def cards():
    files = [runpy.run_path(str(CARDS / f"card_{number}.py")) for number in range(11, 21)]
    return SimpleNamespace(**{name: value for file in files for name, value in file.items()})


def assert_yule_simon(draws, rho):
    observed = np.bincount(np.minimum(draws, 8))[1:]
    chances = np.append(stats.yulesimon.pmf(np.arange(1, 8), rho), stats.yulesimon.sf(7, rho))
    assert stats.chisquare(observed, len(draws) * chances).pvalue > 1e-4


def test_pmf(cards):
    assert_allclose([cards.yule_simon_pmf(k, 2.0) for k in (1, 2, 3, 10)], [2 / 3, 1 / 6, 1 / 15, 1 / 330])
    for rho in (0.2, 1.0, 3.7, 10.0):
        ours = [cards.yule_simon_pmf(k, rho) for k in range(1, 101)]
        assert_allclose(ours, stats.yulesimon.pmf(np.arange(1, 101), rho), rtol=1e-10)


def test_plain_quadrature_is_well_within_tolerance_on_the_stated_range(cards):
    grid = list(product(range(1, 31), np.linspace(0.5, 5, 10), (0.5, 2, 5, 10, np.inf)))
    k, rho, upper = np.transpose(grid)
    exact = stats.yulesimon.pmf(k, rho) * special.betainc(k, rho + 1, -np.expm1(-upper))
    assert_allclose([cards.yule_simon_integral(*case) for case in grid], exact, rtol=1e-6, atol=2e-8)


@pytest.mark.parametrize(("k", "rho"), [(1, 0.5), (4, 2.5), (30, 1.0)])
def test_joint_and_conditionals_fit_together(cards, k, rho):
    marginal = stats.yulesimon.pmf(k, rho)
    assert_allclose(integrate.quad(lambda w: cards.yule_simon_joint(k, w, rho), 0, np.inf)[0], marginal, rtol=1e-6)
    for t in (0.05, 0.4, 0.9):
        w = cards.w_from_t(t)
        joint = cards.yule_simon_joint(k, w, rho)
        assert_allclose(cards.k_given_w_pmf(k, w) * stats.expon.pdf(w, scale=1 / rho), joint)
        assert_allclose(rho * cards.w_given_k_kernel(w, k, rho), joint)
        assert_allclose(cards.t_given_k_density(t, k, rho) * t * marginal, joint)


@pytest.mark.parametrize("rho", [1.0, 2.5])
def test_samplers_keep_scipys_law(cards, rho):
    rng = np.random.default_rng(20)
    starts = stats.yulesimon.rvs(rho, size=20_000, random_state=rng)
    assert_yule_simon(cards.sample_yule_simon(rho, len(starts), rng), rho)
    assert_yule_simon([cards.yule_simon_step(k, rho, rng) for k in starts], rho)
    by_cards = [cards.sample_k_given_w(cards.w_from_t(cards.sample_t_given_k(k, rho, rng)), rng) for k in starts]
    assert_yule_simon(by_cards, rho)
