"""Problem 2's references against values from mpmath and scipy, on the real poll."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

EXAM = Path(__file__).parents[2] / "solutions" / "exam"
POLL, DIFFUSE = np.array([727, 583, 137]), np.full(3, 0.01)

# θ₁, θ₂, θ₃ and γ
MLE = np.array([0.5024187975, 0.4029025570, 0.0946786455, 0.0995162405])
SE = np.array([0.0131440940, 0.0128940204, 0.0076964975, 0.0248758892])
MEAN = np.array([0.5024152920, 0.4029011147, 0.0946835933, 0.0995141773])
SD = np.array([0.0131394189, 0.0128894262, 0.0076939398, 0.0248669774])
BEHIND = 3.390607604e-5


@pytest.fixture(scope="module")
def exam():
    parts = [runpy.run_path(str(EXAM / f"exam_2{part}.py")) for part in "abcde"]
    return SimpleNamespace(**{name: value for part in parts for name, value in part.items()})


def test_probabilities_agree_with_scipy(exam):
    theta = np.array([0.5, 0.4, 0.1])
    assert_allclose(exam.multinomial_log_pmf(POLL, theta), stats.multinomial.logpmf(POLL, 1447, theta))
    counts, shares = exam.binomial_as_multinomial(3, 11, 0.4)
    assert_allclose(exam.multinomial_pmf(counts, 11, shares), stats.binom.pmf(3, 11, 0.4))


def test_every_route_reaches_the_mle(exam):
    assert_allclose(exam.multinomial_mle(POLL), MLE[:3], atol=1e-10, rtol=0)
    assert_allclose(exam.multinomial_score(MLE[:2], POLL), 0, atol=1e-5)
    assert_allclose(exam.lagrangian_gradient(MLE[:3], exam.lagrange_multiplier(POLL), POLL), 0, atol=1e-5)
    assert_allclose(np.linalg.solve(exam.score_equations_matrix(POLL), POLL[:2]), MLE[:2])
    assert_allclose(exam.ratios_to_last_share(POLL), MLE[:2] / MLE[2])


def test_derivatives_agree_with_differences(exam):
    def slopes(function, at):
        return [(function(at + step, POLL) - function(at - step, POLL)) / 2e-6 for step in 1e-6 * np.eye(2)]

    point = np.array([0.3, 0.45])
    assert_allclose(exam.multinomial_score(point, POLL), slopes(exam.multinomial_loglik, point), rtol=1e-6)
    assert_allclose(-exam.multinomial_information(POLL), slopes(exam.multinomial_score, MLE[:2]), rtol=1e-6)


def test_standard_errors_and_interval(exam):
    assert_allclose(exam.share_standard_errors(POLL), SE[:3], atol=1e-10, rtol=0)
    assert_allclose(exam.margin_estimate(POLL), [MLE[3], SE[3]], atol=1e-10, rtol=0)
    assert_allclose(exam.margin_interval(POLL, 0.95), [0.0507603936, 0.1482720874], atol=1e-10, rtol=0)
    inverted = exam.covariance_from_information(exam.multinomial_information(POLL))
    assert_allclose(inverted, exam.multinomial_covariance(POLL))


def test_exact_posterior(exam):
    posterior = stats.dirichlet(exam.dirichlet_update(DIFFUSE, POLL))
    assert_allclose([posterior.mean(), np.sqrt(posterior.var())], [MEAN[:3], SD[:3]], atol=1e-10, rtol=0)
    points = np.array([[0.5, 0.4, 0.1], [0.2, 0.3, 0.5]])
    ours = [exam.dirichlet_log_posterior(point, DIFFUSE, POLL) for point in points]
    assert_allclose(np.diff(ours), np.diff(posterior.logpdf(points.T)))
    _, weight = exam.dirichlet_prior_weight(DIFFUSE, POLL)
    assert_allclose(weight / 3 + (1 - weight) * MLE[:3], MEAN[:3], atol=2e-10, rtol=0)
    assert_allclose(exam.margin_moments(POLL, DIFFUSE), [MEAN[3], SD[3]], atol=1e-10, rtol=0)
    assert_allclose(1 - exam.prob_lead_exact(POLL, DIFFUSE), BEHIND, rtol=1e-8)


def test_simulated_posterior(exam):
    size, rng = exam.draws_for_three_figures(MEAN, SD), np.random.default_rng(2)
    assert size == pytest.approx(950_000, rel=1e-3)
    summary = exam.summarise_poll_draws(exam.poll_posterior_draws(POLL, DIFFUSE, size, rng))
    mcse = SD / np.sqrt(size)
    assert (np.abs(summary[:, :2].T - [MEAN, SD]) < 5 * mcse).all()
    assert_allclose(summary[:, 2], mcse, rtol=0.01)
    # A 2.5% quantile's error is about 2.7 times a mean's.
    assert_allclose(summary[3, 3:], [0.05065887, 0.14812273], atol=5 * 2.7 * mcse[3], rtol=0)
    estimate, _ = exam.prob_lead(POLL, DIFFUSE, size, rng)
    assert abs(1 - estimate - BEHIND) < 5 * np.sqrt(BEHIND / size)
