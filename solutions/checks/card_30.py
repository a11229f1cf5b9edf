import numpy as np

from grader.authoring.api import Exercise, Item, draws_from, given, inputs, seeded

from ._abc import CITY_BLOCK, EUCLIDEAN, LARGEST_GAP, UNIFORM, accepted_law, any_model, pick


def any_problem(rng):
    distance, epsilon = pick(
        rng, (CITY_BLOCK, 1.5), (EUCLIDEAN, 1.2), (EUCLIDEAN, 1.6), (given("city_block", weight=2), 2.7)
    )
    return any_model(rng, 3, 4) | {"distance": distance, "epsilon": epsilon}


def approximate_posterior(y, draw_prior, simulate, distance, epsilon):
    return accepted_law(draw_prior, simulate, lambda z: distance(z, y) <= epsilon)


# No distance equals ε, so that < and ≤ both pass.
PROBLEMS = (
    inputs(seeded(any_problem))
    .pin(
        y=np.array([3, 3, 3]),
        draw_prior=UNIFORM,
        simulate=given("flip_coins", n=3, coins=3),
        distance=LARGEST_GAP,
        epsilon=2.5,
    )
    .pin(
        y=np.array([1, 0, 1]),
        draw_prior=given("draw_beta", a=1.0, b=1.2),
        simulate=given("flip_sticky_coin", n=3),
        distance=given("city_block", weight=0.5),
        epsilon=0.7,
    )
    .take(1)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("abc_on_whole_data", points=10, checks=[draws_from(approximate_posterior, PROBLEMS, n=300)])],
    hints=[
        "Start from exact rejection, and change only the test that a simulated data set z must pass.",
        "Until you have `size` values: draw theta, simulate z, and keep theta if distance(z, y) <= epsilon.",
    ],
)
