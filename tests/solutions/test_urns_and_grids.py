"""The Wallenius and Potts references against values from programs that share no code with them."""

import itertools
import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

HERE = Path(__file__).parent
BIASED_URN = json.loads((HERE / "oracle.json").read_text())["wallenius"]


def reference(card, name):
    return runpy.run_path(str(HERE.parents[1] / "solutions" / "cards" / f"card_{card}.py"))[name]


pmf = reference(25, "wallenius_pmf_large")


@pytest.mark.parametrize("urn", BIASED_URN, ids=lambda urn: f"{sum(urn['m'])} balls")
def test_pmf_agrees_with_biased_urn(urn):
    assert pmf(*(np.array(urn[name]) for name in ("x", "m", "omega"))) == pytest.approx(urn["pmf"], rel=1e-8)


@pytest.mark.parametrize(
    ("x", "m", "omega", "exact"), [((1, 1), (2, 2), (2, 1), 3 / 5), ((17, 7), (20, 20), (5, 1), 0.277366887932)]
)
def test_pmf_agrees_with_exact_enumeration(x, m, omega, exact):
    assert pmf(np.array(x), np.array(m), np.array(omega)) == pytest.approx(exact, rel=1e-10)


@pytest.mark.parametrize(("m", "n", "odds"), [((5, 3), 4, 0.5), ((20, 20), 24, 5), ((60, 90), 40, 2.5), ((4, 2), 6, 3)])
def test_pmf_agrees_with_scipy(m, n, odds):
    firsts = np.arange(max(0, n - m[1]), min(n, m[0]) + 1)
    ours = [pmf(np.array([x, n - x]), np.array(m), np.array([odds, 1])) for x in firsts]
    assert ours == pytest.approx(stats.nchypergeom_wallenius.pmf(firsts, sum(m), m[0], n, odds), rel=1e-8, abs=1e-12)


def test_grid_posterior_agrees_with_scipy_on_every_small_urn():
    posterior = reference(26, "wallenius_weight_posterior")
    grid, prior = np.array([0.5, 1.3, 3]), np.array([0.2, 0.5, 0.3])
    for m in itertools.product(range(1, 6), repeat=2):
        for x in list(itertools.product(range(m[0] + 1), range(m[1] + 1)))[1:-1]:
            expected = prior * stats.nchypergeom_wallenius.pmf(x[0], sum(m), m[0], sum(x), grid)
            assert posterior(np.array(x), np.array(m), grid, prior) == pytest.approx(
                expected / expected.sum(), abs=1e-5
            )


def test_sampler_agrees_with_scipy():
    sample, rng = reference(27, "sample_wallenius"), np.random.default_rng(0)
    firsts = np.array([sample(24, np.array([20, 20]), np.array([5.0, 1.0]), rng)[0] for _ in range(10_000)])
    values = np.arange(21)
    gap = (firsts[:, None] <= values).mean(axis=0) - stats.nchypergeom_wallenius.cdf(values, 40, 20, 24, 5)
    assert np.abs(gap).max() < 0.02  # exceeded with probability under 0.001, by the DKW inequality


def test_abc_with_exact_matches_gives_the_posterior_of_scipys_likelihood():
    abc = reference(38, "wallenius_abc")
    first = abc(np.array([[7, 3]]), np.array([8, 9]), 2.0, 0.01, 5000, np.random.default_rng(0))[:, 0]
    edges = np.linspace(0, 1, 401)
    w = (edges[1:] + edges[:-1]) / 2
    cumulative = np.cumsum(w * (1 - w) * stats.nchypergeom_wallenius.pmf(7, 17, 8, 10, w / (1 - w)))
    assert stats.kstest(first, lambda x: np.interp(x, edges[1:], cumulative / cumulative[-1])).pvalue > 0.001


@pytest.mark.parametrize(("image", "log_z"), [((2, 2, 2, 0.5), 3.89989969698), ((3, 3, 3, 1.0), 15.4822342020)])
def test_potts_agrees_with_exact_enumeration(image, log_z):
    assert reference(24, "potts_log_normalizer")(*image) == pytest.approx(log_z, rel=1e-10)
