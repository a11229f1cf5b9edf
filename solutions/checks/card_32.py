import numpy as np

from grader.authoring.api import Exercise, Item, draws_from, given, inputs, seeded

from ._abc import CITY_BLOCK, EUCLIDEAN, HALVES, LARGEST_GAP, SWITCHES, TOTAL, accepted_law, any_model, pick


def any_problem(rng):
    summary, distance = pick(rng, TOTAL, SWITCHES, HALVES), pick(rng, CITY_BLOCK, LARGEST_GAP, EUCLIDEAN)
    epsilon = pick(rng, 1.5, 1.9) if distance is EUCLIDEAN else pick(rng, 1, 1.5)  # roots are rounded: no ties
    return any_model(rng, 5, 6) | {"summary": summary, "distance": distance, "epsilon": epsilon}


def approximate_posterior(y, draw_prior, simulate, summary, distance, epsilon):
    return accepted_law(draw_prior, simulate, lambda z: distance(summary(z), summary(y)) <= epsilon)


PROBLEMS = (
    inputs(seeded(any_problem))
    .pin(  # a sufficient summary, and distances that tie with ε
        y=np.array([1, 1, 1, 1]),
        draw_prior=given("draw_beta", a=1.0, b=1.2),
        simulate=given("flip_coins", n=4),
        summary=TOTAL,
        distance=given("city_block", weight=3),
        epsilon=3,
    )
    .pin(  # an insufficient one, which can't tell all heads from all tails
        y=np.array([0, 0, 0, 0, 0]),
        draw_prior=given("draw_beta", a=1.2, b=1.0),
        simulate=given("flip_coins", n=5),
        summary=SWITCHES,
        distance=given("city_block", weight=0.25),
        epsilon=0.125,
    )
    .take(1)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("abc_sample", points=10, checks=[draws_from(approximate_posterior, PROBLEMS, n=400)])],
    hints=[
        "Each proposal is a fresh θ from the prior and a fresh data set simulated with that θ.",
        "Compare the summary of the simulated data with the summary of y. Count acceptances, not proposals.",
        "While you have fewer than `size`: draw theta, simulate z, and keep theta if "
        "distance(summary(z), summary(y)) <= epsilon.",
    ],
)
