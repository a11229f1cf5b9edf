"""p-values are valid under the null, and the sequential rule holds its level, discrete laws included."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from grader.authoring import laws
from grader.checks.parts.view import View
from grader.stats import exact
from grader.stats.sequential import rejects

NULLS = {
    "normal": (laws.of(stats.norm()), lambda rng, n: rng.normal(size=n)),
    "beta that rounds to 1": (laws.of(stats.beta(0.1, 0.1)), lambda rng, n: rng.beta(0.1, 0.1, n)),
    "rare event": (laws.finite([0, 1], [0.98, 0.02]), lambda rng, n: 1.0 * (rng.random(n) < 0.02)),
    "geometric": (laws.of(stats.geom(0.3)), lambda rng, n: 1.0 * rng.geometric(0.3, n)),
    "heavy tail": (laws.on_integers(lambda k: k / (k + 1), 1), lambda rng, n: np.floor(1 / rng.random(n))),
}


def assert_valid(p_values):
    for level in (0.002, 0.01, 0.05, 0.2):
        count = int((np.array(p_values) <= level).sum())
        assert stats.binomtest(count, len(p_values), level, alternative="greater").pvalue > 1e-4, (level, count)


@pytest.mark.parametrize("name", NULLS)
def test_p_values_are_valid(name):
    law, draw = NULLS[name]
    rng, view = np.random.default_rng(1), View("x", "x", law)
    tested = [view.test(draw(rng, 40), rng) for _ in range(3000)]
    assert_valid([p for p, _ in tested])
    assert_valid([exact.independence(z) for _, z in tested])


@pytest.mark.parametrize("shift", [0, 0.2, 0.4])
def test_anything_within_a_band_is_valid(shift):
    rng, view = np.random.default_rng(2), View("x", "x", laws.of(stats.norm()), laws.of(stats.norm(0.4)))
    assert_valid([view.test(rng.normal(shift, size=100), rng)[0] for _ in range(1500)])
    assert view.test(rng.normal(1, size=400), rng)[0] < 1e-9
    assert view.test(rng.normal(-0.6, size=400), rng)[0] < 1e-9


def test_the_rule_spends_its_level_and_no_more():
    rng, runs, alpha = np.random.default_rng(3), 200_000, 0.01
    uniforms = iter(rng.random(7 * runs).tolist())
    count = sum(rejects(lambda _: next(uniforms), alpha) for _ in range(runs))
    assert stats.binomtest(count, runs, alpha).pvalue > 1e-4


@pytest.mark.parametrize("name", ["normal", "rare event", "geometric"])
def test_the_rule_holds_its_level_on_real_tests(name):
    law, draw = NULLS[name]
    rng, view, runs = np.random.default_rng(4), View("x", "x", law), 3000
    count = sum(rejects(lambda multiple: view.test(draw(rng, 30 * multiple), rng)[0], 0.05) for _ in range(runs))
    assert 0 < count <= 0.05 * runs


def test_a_p_value_that_is_not_a_number_never_passes():
    assert rejects(lambda _: float("nan"))


@pytest.mark.parametrize(
    "spoil",
    [
        np.sort,
        lambda z: np.repeat(z[:200], 2),
        lambda z: np.tile(z[:200], 2),
        lambda z: np.concatenate([z[:100], -z[:100], z[100:200], -z[100:200]]),
        lambda z: np.column_stack([z[:200], -z[:200]]).ravel(),
    ],
)
def test_dependence_is_found(spoil):
    assert exact.independence(spoil(np.random.default_rng(5).normal(size=400))) < 1e-12


@pytest.mark.parametrize("values", [30, 300, 3000])
def test_a_resampled_pool_is_told_from_a_grid(values):
    rng = np.random.default_rng(6)
    assert_valid([exact.no_shared_pool(1.0 * rng.integers(values, size=400)) for _ in range(2000)])
    pooled = np.concatenate([rng.choice(rng.random(100), 200) for _ in range(2)])
    assert exact.no_shared_pool(pooled) < 1e-9


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.dictionaries(st.integers(-50, 50), st.floats(0.01, 1), min_size=1, max_size=8))
def test_a_finite_law_gives_each_value_its_own_stretch_of_the_unit_interval(weights):
    law, values = laws.finite(list(weights), list(weights.values())), np.array(list(weights), float)
    widths = law.uniforms(values, np.ones(len(values))) - law.uniforms(values, np.zeros(len(values)))
    assert widths == pytest.approx(np.array(list(weights.values())) / sum(weights.values()))
    assert not law.impossible(values).any()
    assert law.impossible(values + 0.5).all()
