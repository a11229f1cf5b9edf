"""The checks that are built from a reference hold their level, measured where it is high enough to measure."""

import numpy as np
import pytest
from scipy import stats

from grader.authoring.api import inputs, like_reference, stationary, unbiased
from grader.authoring.builder import CheckBuilder
from grader.authoring.specs import stationary as recipe
from grader.checks.failure import AnswerFailure
from grader.sandbox.processes.inprocess import InProcess
from grader.sandbox.wire import Setup

RUNS, LEVEL = 30, 0.3


def pair(rng):
    count = rng.poisson(2)
    return {"count": count, "total": rng.gamma(count + 1)}


def sticky_chain(start, rng):
    """It keeps a standard normal, and each row says almost all that the chain does."""
    return np.where(np.arange(5) < rng.integers(6), start, rng.normal())


def posterior_step(state, y, rng):
    return state if rng.random() < 0.5 else rng.normal(y / 2, 0.5**0.5)


def noisy(rng):
    """Its bias and its error are the most that pass."""
    return 0.15 + (1 - 0.15**2) ** 0.5 * (rng.exponential() - 1)


SIMULATED = stationary(prior=lambda rng: rng.normal(), simulate=lambda state, rng: rng.normal(state), steps=2)


@pytest.mark.parametrize(
    ("function", "spec", "effort"),
    [
        (pair, like_reference(), 0.01),
        (sticky_chain, stationary(target=lambda: stats.norm()), 0.05),
        (posterior_step, SIMULATED, 0.05),
        (noisy, unbiased(inputs(), truth=lambda: 0, error=1), 0.05),
    ],
)
def test_a_right_function_seldom_fails(function, spec, effort, monkeypatch):
    """Each run has a new sample in its key too, as the level is over both."""
    monkeypatch.setattr(recipe, "PRIOR_DRAWS", 300)
    runner, failed = InProcess(Setup("", [], 0)), 0
    for run in range(RUNS):
        builder = CheckBuilder(function, runner, 0, effort, stream=run)
        [check] = spec.build(builder)
        tested = builder.function("verdict")
        tested.alpha = LEVEL
        try:
            check.judge(tested)
        except AnswerFailure:
            failed += 1
    assert failed <= LEVEL * RUNS
