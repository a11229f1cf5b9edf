"""Exercises that take functions: references against scipy, and inputs against what the stubs promise."""

import importlib
import runpy
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import integrate, special, stats

from grader.sandbox.values import Given

ROOT = Path(__file__).parents[2]
givens = SimpleNamespace(**runpy.run_path(ROOT / "exercises/givens.py"))


def reference(id, name):
    [path] = (ROOT / "solutions").glob(f"{'cards' if id.startswith('card') else 'exam'}/{id}.py")
    return runpy.run_path(path)[name]


@pytest.fixture
def checks(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return lambda name: importlib.import_module(f"solutions.checks.{name}")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def resolve(value):
    return partial(getattr(givens, value.name), **value.parameters) if isinstance(value, Given) else value


def cases_of(inputs):
    """Those of two keys, with their givens as functions."""
    cases = [case for seed in (1, 2) for case in inputs.generate(16, seed, resolve)]
    return [{name: resolve(value) for name, value in case.items()} for case in cases]


def test_a_flat_prior_on_a_grid_gives_the_beta_posterior():
    grid = np.linspace(0, 1, 41)
    found = reference("card_21", "posterior_on_grid")(grid, np.ones_like, givens.coin_likelihood, np.array([1, 0, 1]))
    expected = stats.beta.pdf(grid, 3, 2)
    np.testing.assert_allclose(found, expected / expected.sum(), atol=1e-14)


@pytest.mark.parametrize(("cdf", "law"), [(givens.logistic_cdf, stats.logistic), (givens.cauchy_cdf, stats.cauchy)])
def test_the_chance_of_a_near_match_shrinks_like_the_density(cdf, law):
    y = np.array([0.5, -2.0, 3.0])
    found = reference("card_29", "near_match_chance")(y, partial(cdf, centre=0.3, scale=2.0), 1e-4)
    assert found / 2e-4**3 == pytest.approx(law.pdf(y, 0.3, 2).prod(), rel=1e-7)


def test_the_bootstrap_standard_error_agrees_with_scipy(rng):
    y = np.array([3.0, 11, 19, 28, 42, 67, 115, 390])
    expected = stats.bootstrap([y], np.median, n_resamples=40_000, method="percentile", random_state=rng).standard_error
    found = reference("exam_1c", "bootstrap_standard_error")(y, givens.median, 40_000, rng)
    assert found == pytest.approx(expected, rel=0.06)


def test_the_simulated_posterior_mean_agrees_with_quadrature(rng):
    y = np.array([2, 4])

    def moment(power):
        return integrate.quad(lambda t: t**power * stats.lognorm.pdf(t, 1) * stats.poisson.pmf(y, t).prod(), 0, 40)[0]

    estimate = reference("exam_1d", "simulated_posterior_mean")
    found = estimate(y, givens.draw_lognormal, givens.poisson_likelihood, 50_000, rng)
    assert found == pytest.approx(moment(1) / moment(0), rel=0.01)


def test_abc_with_a_sufficient_summary_and_no_tolerance_is_the_conjugate_posterior(checks):
    prior, simulate = partial(givens.draw_beta, a=1.5, b=2.0), partial(givens.flip_coins, n=3, coins=2)
    law = checks("_abc").accepted_law(prior, simulate, lambda z: z.sum() == 5)
    np.testing.assert_allclose(law.cumulative[1:-1], stats.beta.cdf(law.cuts, 6.5, 3), atol=1e-12)


def test_the_slice_law_agrees_with_quadrature_on_a_falling_density(checks):
    """The slice at height u is [0, min(−log u, 2)]."""
    law = checks("card_10").slice_move(1.2, givens.decay, 0.0, 2.0)[0].law
    top = np.exp(-1.2)
    for cut, share in zip(law.cuts[::10], law.cumulative[1:-1:10], strict=True):
        kinks = [np.exp(-2), min(np.exp(-cut), top)]
        exact = integrate.quad(lambda u, cut=cut: min(cut / min(-np.log(u), 2), 1), 0, top, points=kinks)[0] / top
        assert share == pytest.approx(exact, abs=1e-4)


def test_graphs_are_as_the_stubs_promise(checks):
    for case in cases_of(checks("card_07").GRAPHS):
        heights = case["density"](np.linspace(case["low"], case["high"], 20_000))
        assert case["top"] / 10 <= heights.mean() <= heights.max() <= case["top"]
    for case in cases_of(checks("card_10").STARTS):
        assert -5 <= case["low"] < case["x"] < case["high"] <= 10
        assert (
            case["density"](np.linspace(case["low"], case["high"], 20_000)) > case["density"](case["x"])
        ).mean() >= 0.1


@pytest.mark.parametrize("id", ["card_28", "card_30", "card_32"])
def test_abc_accepts_as_often_as_the_stubs_promise(id, checks):
    abc, module = checks("_abc"), checks(id)
    for case in [*cases_of(module.PROBLEMS), *cases_of(module.RARE)]:
        summary, distance = case.get("summary", np.array), case.get("distance", givens.city_block)
        datasets, ways, hits, misses = abc.outcomes(case["simulate"])
        near = [distance(summary(z), summary(case["y"])) <= case.get("epsilon", 0) for z in datasets]
        a, b = (case["draw_prior"].keywords.get(name, 1) for name in "ab")
        chances = ways * special.beta(a + hits, b + misses) / special.beta(a, b)
        assert chances.sum() == pytest.approx(1)
        assert chances[near].sum() >= 1 / 50
        assert not all(near)


def test_every_numpy_quantile_is_an_acceptable_tolerance(checks, rng):
    methods = "inverted_cdf averaged_inverted_cdf closest_observation interpolated_inverted_cdf hazen weibull linear"
    methods += " median_unbiased normal_unbiased lower higher midpoint nearest"
    band = checks("card_35").any_convention
    for count in (20, 21, 50, 100, 120):
        distances = rng.random((count, 1))
        for share in np.arange(1, 51) / 100:
            low, high = band(np.zeros(1), distances, givens.total, givens.city_block, share)
            assert all(low <= np.quantile(distances, share, method=method) <= high for method in methods.split())


def test_the_metropolis_law_holds_where_a_flat_target_ends(checks, rng):
    x, scale, target = 0.563545, 5.0, partial(givens.flat_log_density, low=-6.0, high=3.05)
    proposals = rng.normal(x, scale, 500_000)
    states = np.where((proposals > -6.0) & (proposals < 3.05), proposals, x)
    assert all(view.test(view.of(states)).nats < 5 for view in checks("card_06").walk(x, target, scale))
