import numpy as np

from grader.authoring.api import Exercise, Item, given, inputs, matches, seeded

from ._abc import pick


def any_problem(rng):
    n, points, shape = rng.integers(1, 13), rng.integers(2, 31), round(rng.uniform(0.4, 2), 1)
    likelihood, y, ends = pick(
        rng,
        (given("coin_likelihood"), rng.integers(2, size=n), (0.05, 0.95)),
        (given("poisson_likelihood"), rng.integers(7, size=n), (0.5, 6)),
        (given("cauchy_likelihood", scale=shape), rng.normal(1, 2, n).round(1), (-3, 4)),
    )
    prior = pick(rng, given("decay", rate=shape), given("waves", period=shape), given("two_bumps"))
    return {"grid": np.linspace(*ends, points).round(3), "prior": prior, "likelihood": likelihood, "y": y}


COIN = {"prior": given("decay", rate=2.0), "likelihood": given("coin_likelihood"), "y": np.array([1, 0, 1])}
PROBLEMS = (
    inputs(seeded(any_problem))
    .pin(grid=np.array([0.2, 0.5, 0.8]), **COIN)
    .pin(grid=np.linspace(0, 1, 101), **COIN)
    .take(12)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("posterior_on_grid", points=10, checks=[matches(PROBLEMS)])],
    hints=[
        "Bayes' theorem gives the posterior up to a constant. On a grid, the constant is a sum.",
        "Multiply prior(grid) by likelihood(grid, y), then divide by the sum of those products.",
    ],
)
