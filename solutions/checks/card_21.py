import numpy as np

from grader.authoring.api import Exercise, Item, either, given, inputs, integers, matches, reals, vectors

from ._slices import HEIGHTS

COIN = {"prior": given("decay", rate=2.0), "likelihood": given("coin_likelihood"), "y": np.array([1, 0, 1])}


def model(likelihood, values, low, high):
    def grid(points, rng):
        even = np.linspace(low, high, points)
        return either(even.round(4), np.sort(rng.uniform(low, high, points)).round(5), rng.permutation(even).round(4))

    return {"likelihood": likelihood, "y": vectors(values, "n"), "grid": grid}


MODELS = either(
    model(given("coin_likelihood"), integers(0, 1), 0, 1),
    model(given("coin_likelihood"), integers(0, 1), 0.001, 0.1),
    model(given("poisson_likelihood"), integers(0, 12), 0.1, 8),
    model(given("cauchy_likelihood", scale=reals(0.05, 2)), reals(-4, 4), -3, 4),
)
PRIORS = either(
    given("decay", rate=reals(0, 3), height=HEIGHTS), given("waves", period=reals(0.4, 2)), given("two_bumps")
)
PROBLEMS = (
    inputs(points=integers(2, 101), n=integers(1, 12), _=MODELS, prior=PRIORS)
    .where(lambda grid, likelihood, y: likelihood(grid, y).any())
    .pin(grid=np.array([0.2, 0.5, 0.8]), **COIN)
    .take(80)
)

EXERCISE = Exercise(points=10, items=[Item("posterior_on_grid", points=10, checks=[matches(PROBLEMS)])])
