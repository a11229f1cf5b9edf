"""Evidence is valid under the null, the search holds its level, and each kind of departure is found."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from grader.authoring import laws
from grader.checks.parts.view import View
from grader.stats.dependence import dependence
from grader.stats.evidence import Evidence
from grader.stats.sequential import Search

PROOF = -math.log(1e-9)
NULLS = {
    "normal": (laws.of(stats.norm()), lambda rng, n: rng.normal(size=n)),
    "beta that rounds to 1": (laws.of(stats.beta(0.1, 0.1)), lambda rng, n: rng.beta(0.1, 0.1, n)),
    "rare event": (laws.finite([0, 1], [0.98, 0.02]), lambda rng, n: 1.0 * (rng.random(n) < 0.02)),
    "geometric": (laws.of(stats.geom(0.3)), lambda rng, n: 1.0 * rng.geometric(0.3, n)),
    "heavy tail": (laws.on_integers(lambda k: k / (k + 1), 1), lambda rng, n: np.floor(1 / rng.random(n))),
}


def assert_valid(found):
    """Evidence of t nats must come in at most exp(−t) of the runs."""
    nats = np.array([evidence.nats for evidence in found])
    for level in (0.002, 0.01, 0.05, 0.2):
        count = int((nats >= -math.log(level)).sum())
        assert stats.binomtest(count, len(nats), level, alternative="greater").pvalue > 1e-4, (level, count)


@pytest.mark.parametrize("name", NULLS)
def test_evidence_is_valid(name):
    law, draw = NULLS[name]
    rng, view = np.random.default_rng(1), View("x", "x", law)
    assert_valid([view.test(draw(rng, n)) for n in (5, 40, 1000) for _ in range(500)])
    assert_valid([dependence(draw(rng, 200).reshape(calls, -1), rng) for calls in (2, 20, 200) for _ in range(400)])


@pytest.mark.parametrize("name", NULLS)
@pytest.mark.parametrize(("sample", "n"), [(40, 400), (400, 40)])
def test_a_sampled_law_is_valid_however_small_its_sample(name, sample, n):
    rng, draw = np.random.default_rng(2), NULLS[name][1]
    assert_valid([View("x", "x", laws.sampled(draw(rng, sample))).test(draw(rng, n)) for _ in range(500)])


@pytest.mark.parametrize(
    ("law", "near_it", "draw"),
    [
        (stats.gamma(0.01), stats.gamma(0.011), lambda rng, n: rng.gamma(0.01, size=n)),  # draws underflow to 0
        (stats.beta(0.05, 0.05), stats.beta(0.05, 0.06), lambda rng, n: rng.beta(0.05, 0.05, n)),  # or round to 1
        (stats.poisson(1e7), stats.poisson(1e7 + 300), lambda rng, n: rng.poisson(1e7, n)),
        (stats.zipf(1.5), stats.zipf(1.55), lambda rng, n: rng.zipf(1.5, n)),
        (stats.skellam(900, 3), stats.skellam(903, 3), lambda rng, n: rng.poisson(900, n) - rng.poisson(3, n)),
    ],
)
def test_an_awkward_law_is_told_from_its_neighbour(law, near_it, draw):
    values = draw(np.random.default_rng(9), 200_000).astype(float)
    assert View("x", "x", laws.of(law)).test(values).nats < 5
    assert View("x", "x", laws.of(near_it)).test(values).nats > PROOF


@pytest.mark.parametrize("shift", [0, 0.2, 0.4])
def test_anything_within_a_band_is_valid(shift):
    rng, view = np.random.default_rng(2), View("x", "x", laws.of(stats.norm()), laws.of(stats.norm(0.4)))
    assert_valid([view.test(rng.normal(shift, size=100)) for _ in range(600)])
    assert view.test(rng.normal(1, size=400)).nats > PROOF
    assert view.test(rng.normal(-0.6, size=400)).nats > PROOF


def test_either_of_two_laws_passes_and_nothing_between():
    rng, view = np.random.default_rng(3), View("x", "x", laws.of(stats.norm()), also=[laws.of(stats.norm(0.4))])
    assert [view.test(rng.normal(shift, size=4000)).nats > PROOF for shift in (0, 0.2, 0.4)] == [False, True, False]


@pytest.mark.parametrize("sampled", [False, True])
@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (lambda x: x + 0.1, "centre"),
        (lambda x: x * 1.08, "spread"),
        (lambda x: x[x < 2.5], "range"),
        (lambda x: x[np.abs(x - 1) > 0.06], "range"),
        (lambda x: np.where(np.arange(len(x)) % 60, x, 0.03), "atom"),
    ],
)
def test_each_departure_is_found_and_named(spoil, kind, sampled):
    rng = np.random.default_rng(4)
    law = laws.sampled(rng.normal(size=300_000)) if sampled else laws.of(stats.norm())
    evidence = View("x", "x", law).test(spoil(rng.normal(size=15_000)))
    assert evidence.nats > PROOF and evidence.kind == kind


def test_a_grain_lets_a_fine_grid_pass_and_not_a_coarse_one():
    rng, x = np.random.default_rng(5), np.linspace(0, 1, 10_001)
    view = View("x", "x", laws.tabulated(x, x, grain=1 / 999))
    assert view.test(rng.choice(np.linspace(0, 1, 1000), 200_000)).nats < 5
    assert view.test(rng.choice(np.linspace(0, 1, 100), 5000)).nats > PROOF


def search(rng, shifts, alpha):
    view, samples = View("x", "x", NULLS["normal"][0]), [np.empty(0) for _ in shifts]

    def look_at(index):
        def look(count):
            samples[index] = np.append(samples[index], rng.normal(shifts[index], size=count - len(samples[index])))
            return view.test(samples[index])

        return look

    found = Search([look_at(index) for index in range(len(shifts))], [100] * len(shifts), alpha).run(float)
    return found and found[0], sum(map(len, samples))


def test_the_search_holds_its_level_and_spends_little_on_a_right_answer():
    rng = np.random.default_rng(6)
    runs = [search(rng, [0] * 4, 0.5) for _ in range(1000)]
    assert 0 < sum(found is not None for found, _ in runs) < 0.5 * len(runs)
    assert np.mean([draws for _, draws in runs]) < 2 * 400


def test_the_search_finds_the_one_input_that_is_wrong():
    rng = np.random.default_rng(7)
    assert [search(rng, [0] * 11 + [0.45] + [0] * 8, 1e-9)[0] for _ in range(20)] == [11] * 20


def test_evidence_that_is_not_a_number_never_passes():
    assert Search([lambda _: Evidence(math.nan)], [1], 1e-9).run(float)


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
    rng = np.random.default_rng(5)
    assert dependence(spoil(rng.normal(size=400)).reshape(2, -1), rng).nats > PROOF


def test_fixed_counts_show_in_the_totals_of_calls():
    rng = np.random.default_rng(8)
    evidence = dependence(rng.permuted(np.tile(np.arange(10.0), (80, 1)), axis=1), rng)
    assert evidence.nats > PROOF and evidence.kind == "totals"


@pytest.mark.parametrize("values", [30, 300, 3000])
def test_a_resampled_pool_is_told_from_a_grid(values):
    rng = np.random.default_rng(6)
    assert_valid([dependence(1.0 * rng.integers(values, size=(2, 200)), rng) for _ in range(600)])
    assert dependence(np.stack([rng.choice(rng.random(200), 400) for _ in range(2)]), rng).nats > PROOF


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.dictionaries(st.integers(-50, 50), st.floats(0.01, 1), min_size=1, max_size=8))
def test_a_finite_law_gives_each_value_a_bin_of_its_own(weights):
    law, values = laws.finite(list(weights), list(weights.values())), np.array(list(weights), float)
    chances = np.diff(law.cumulative)[law.cuts.searchsorted(values)]
    assert chances == pytest.approx(np.array(list(weights.values())) / sum(weights.values()))
    assert not law.impossible(values).any()
    assert law.impossible(values + 0.5).all()
