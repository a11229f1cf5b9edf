"""Problem 3's two MCMC fits against JAGS, on the synthetic stand-in for the incomes."""

import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from grader.authoring.definition import checks_module
from grader.authoring.variants import variants_of
from grader.course.course import Course

ROOT = Path(__file__).parents[2]
ORACLE = json.loads((Path(__file__).parent / "oracle.json").read_text())
Y = np.loadtxt(ROOT / "exercises" / "data" / "income-2009-standin.txt")
ANSWERS = {
    name: value
    for id in ("exam_3c", "exam_3e")
    for name, value in runpy.run_path(ROOT / "solutions" / "exam" / f"{id}.py").items()
}
MODELS = {
    "lognormal": ("exam_3c", ("mu", "sigma2"), (0, 1e6, 0.001, 0.001), [[3.0, 0.5], [5.0, 2.0]]),
    "gamma": ("exam_3e", ("alpha", "beta"), (0.001,) * 4, [[0.8, 0.01], [2.0, 0.03]]),
}
SIZE = 25_000
EFFECTIVE = 8000  # of the 2 × SIZE draws; the least is α's, at about 11,000
SIGMAS = 4


@pytest.fixture(scope="module", params=MODELS)
def fit(request):
    model, rng = request.param, np.random.default_rng(3)
    id, names, prior, starts = MODELS[model]
    chains = ANSWERS["run_two_chains"](ANSWERS[f"{model}_step"], np.array(starts), Y, prior, 1000, SIZE, rng)
    return SimpleNamespace(
        model=model, id=id, names=names, prior=prior, draws=chains.reshape(-1, 2), jags=ORACLE[f"{model}_jags"]
    )


def summary(values):
    return values.mean(), values.std(), *np.quantile(values, [0.025, 0.975])


def assert_agrees(ours, jags):
    """Within SIGMAS Monte Carlo standard errors of the two runs together, by the formulas for a normal law."""
    of_mean = jags["sd"] * (1 / jags["ess"] + 1 / EFFECTIVE) ** 0.5
    of_quantile = (0.025 * 0.975) ** 0.5 / stats.norm.pdf(1.96)
    errors = of_mean * np.array([1, 0.5**0.5, of_quantile, of_quantile])
    theirs = [jags[name] for name in ("mean", "sd", "q025", "q975")]
    assert np.abs((np.array(ours) - theirs) / errors).max() < SIGMAS


def test_the_parameters_agree_with_jags(fit):
    for name, values in zip(fit.names, fit.draws.T, strict=True):
        assert_agrees(summary(values), fit.jags[name])


def test_the_exact_draws_that_start_the_checks_agree_with_jags(fit):
    draws = checks_module(Course.open(ROOT), fit.id).posterior(Y, fit.prior, 50_000, np.random.default_rng(4))
    for name, values in zip(fit.names, draws.T, strict=True):
        assert_agrees(summary(values), fit.jags[name])


def test_theta_agrees_with_jags(fit):
    assert_agrees(ANSWERS[f"{fit.model}_theta_summary"](fit.draws), fit.jags["theta"])


def test_predictions_agree_with_jags(fit):
    y_new, jags = ANSWERS[f"{fit.model}_predictive"](fit.draws, np.random.default_rng(5)), fit.jags["y_new"]
    error = (1 / jags["ess"] + 1 / len(y_new)) ** 0.5  # a prediction's own noise swamps the chain's dependence
    assert y_new.mean() == pytest.approx(jags["mean"], abs=SIGMAS * error * jags["sd"])
    for name, level in {"q025": 0.025, "q50": 0.5, "q975": 0.975}.items():
        assert (y_new <= jags[name]).mean() == pytest.approx(level, abs=SIGMAS * error * (level * (1 - level)) ** 0.5)


def test_dic_agrees_with_jags(fit):
    dic, p_d = ANSWERS[f"{fit.model}_dic"](fit.draws, Y)
    assert dic == pytest.approx(fit.jags["dic"], abs=0.5)
    assert p_d == pytest.approx(fit.jags["pd"], abs=0.25)


@pytest.mark.parametrize(
    ("y", "letters"),
    [
        (Y, "bda"),
        (stats.lognorm(0.6, scale=60).ppf(np.linspace(0.001, 0.999, 800)), "adb"),
        (stats.pareto(2, scale=20).ppf(np.linspace(0.001, 0.999, 800)), "ccb"),
        (stats.norm(80, 2).ppf(np.linspace(0.001, 0.999, 800)), "adc"),
    ],
)
def test_conclusions_follow_the_data(y, letters):
    questions = ("how_lognormal_predicts", "how_gamma_predicts", "which_model_dic_prefers")
    assert "".join(ANSWERS[name](y) for name in questions) == letters


@pytest.mark.parametrize(
    ("id", "name"),
    [
        ("exam_3c", "stale_density_small_steps"),
        ("exam_3c", "redraws_until_positive"),
        ("exam_3e", "stale_density"),
    ],
)
def test_a_faint_mistake_in_a_kernel_fails_with_evidence(check, id, name):
    [variant] = [one for one in variants_of(Course.open(), id) if one.name == name]
    item = check({f"{id}.py": variant.source}, id)[variant.item]
    assert (item["status"], item["diagnosis"]) == ("failed", variant.diagnosis)
    assert "All of their states should follow the target" in item["message"]
    assert "it should be in" in item["message"]
