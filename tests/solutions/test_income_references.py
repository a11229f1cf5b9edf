"""Problem 3's maximum-likelihood and bootstrap references against R, and its checks against what they promise."""

import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from grader.authoring.definition import Definition, checks_module
from grader.course.course import Course
from grader.sandbox.values import unpack

ROOT = Path(__file__).parents[2]
ORACLE = json.loads((Path(__file__).parent / "oracle.json").read_text())
Y = np.loadtxt(ROOT / "exercises" / "data" / "income-2009-standin.txt")
RESAMPLES = 20_000
# Both runs are random. Each bound below is four standard errors of the difference between ours and R's.
ERRORS = 4 * np.sqrt(1 / RESAMPLES + 1 / ORACLE["bootstrap"]["resamples"])


@pytest.fixture(scope="module")
def exam():
    names = {}
    for part in "abdfgij":
        names |= runpy.run_path(str(ROOT / "solutions" / "exam" / f"exam_3{part}.py"))
    return SimpleNamespace(**names)


def test_summaries_mles_and_the_clt_interval_agree_with_r(exam):
    income = ORACLE["income"]
    assert exam.income_summary(Y) == pytest.approx((income["mean"], income["median"], income["sd"]), rel=1e-8)
    assert exam.lognormal_mle(Y) == pytest.approx(tuple(ORACLE["lognormal_mle"].values()), rel=1e-8)
    assert exam.gamma_mle(Y) == pytest.approx(tuple(ORACLE["gamma_mle"].values()), rel=1e-8)
    assert exam.clt_interval(Y, 0.95) == pytest.approx(ORACLE["clt_interval"], rel=1e-8)


def test_the_stand_in_has_the_numbers_that_the_exam_prints(exam):
    alpha, beta = exam.gamma_mle(Y)
    assert (len(Y), round(Y.mean(), 2), round(alpha, 3), round(beta, 5)) == (842, 82.88, 1.305, 0.01575)


def test_the_bootstrap_agrees_with_r_within_monte_carlo_error(exam):
    rng, known = np.random.default_rng(1), ORACLE["bootstrap"]
    sd, coverage = known["sd"], known["clt_coverage"]
    assert exam.bootstrap_means(Y, RESAMPLES, rng).std() == pytest.approx(sd, abs=ERRORS * sd / np.sqrt(2))
    spread = sd * np.sqrt(0.025 * 0.975) / stats.norm.pdf(1.96)
    assert exam.bootstrap_interval(Y, 0.95, RESAMPLES, rng) == pytest.approx(known["interval"], abs=ERRORS * spread)
    spread = np.sqrt(coverage * (1 - coverage))
    assert exam.clt_coverage(Y, 0.95, RESAMPLES, rng) == pytest.approx(coverage, abs=ERRORS * spread)


@pytest.mark.parametrize("shape", [0.05, 0.5, 3, 200])
def test_the_gamma_mle_agrees_with_scipy_at_any_shape(exam, shape):
    y = np.random.default_rng(2).gamma(shape, 7, 50)
    alpha, _, scale = stats.gamma.fit(y, floc=0)
    assert exam.gamma_mle(y) == pytest.approx((alpha, 1 / scale), rel=1e-8)


@pytest.fixture(scope="module")
def bootstrap():
    return checks_module(Course.open(ROOT), "_bootstrap")


def test_enumerated_coverage_agrees_with_an_independent_count(bootstrap):
    y = np.array([3.0, 11, 19, 28, 42, 67, 115, 390])
    resamples, chances = bootstrap.every_resample(y)
    assert chances @ bootstrap.covered(resamples, y, 0.95) == pytest.approx(0.6995410919, abs=1e-10)


def test_the_bounds_on_a_resampled_mean_enclose_its_exact_law(bootstrap):
    y = np.repeat([1.37, 9.02], [700, 142])  # the mean is then a scaled binomial
    (low_points, low_cdf), (high_points, high_cdf) = bootstrap.mean_bounds(y)

    def exact(points):
        return stats.binom.cdf(np.floor((points - 1.37) / (9.02 - 1.37) * 842), 842, 142 / 842)

    assert (exact(low_points) <= low_cdf + 1e-10).all() and (exact(high_points) >= high_cdf - 1e-10).all()
    assert np.abs(exact(low_points) - low_cdf).max() < 0.05


def test_the_region_that_gamma_mle_may_land_in_is_the_one_that_the_stub_states(exam):
    definition = Definition.load(Course.open(ROOT), "exam_3d")
    [item] = [item for item in definition.exercise.items if item.name == "gamma_mle"]
    [check] = definition.checks(item, 3)
    angles = np.linspace(-np.pi, np.pi, 331)
    for case, best, whitening, radii in zip(check.cases, check.best, check.whitening, check.radii, strict=True):
        [y] = unpack(case)
        radius = np.interp(angles, np.linspace(-np.pi, np.pi, len(radii), endpoint=False), radii, period=2 * np.pi)
        edge = best[:, None] + np.linalg.solve(whitening, radius * [np.cos(angles), np.sin(angles)])
        falls = exam.gamma_loglik(*best, y) - exam.gamma_loglik(*edge, y)
        assert falls.min() >= 0.01 and falls.max() < 0.0101
