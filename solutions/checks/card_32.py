import numpy as np

from grader.authoring.api import Exercise, Item, draws_from, either, given, inputs, integers

from ._abc import EUCLIDEAN, HALVES, RAREST, SWITCHES, TOTAL, UNIFORM, accepted, accepted_law, any_model, any_rule


def approximate_posterior(y, draw_prior, simulate, summary, distance, epsilon):
    return accepted_law(draw_prior, simulate, lambda z: distance(summary(z), summary(y)) <= epsilon)


def chance(y, draw_prior, simulate, summary, distance, epsilon):
    return accepted(draw_prior, simulate, lambda z: distance(summary(z), summary(y)) <= epsilon)[0].sum()


PROBLEMS = (
    inputs(any_rule(3), **any_model(integers(4, 6), 1), summary=either(TOTAL, SWITCHES, HALVES), _chance=chance)
    .where(lambda _chance: RAREST < _chance < 0.7)
    # A sufficient summary, and distances that tie with ε.
    .pin(
        y=np.array([1, 1, 1, 1]),
        draw_prior=given("draw_beta", a=1.0, b=1.2),
        simulate=given("flip_coins", n=4),
        summary=TOTAL,
        distance=given("city_block", weight=3),
        epsilon=3,
    )
    # An insufficient one, which can't tell all heads from all tails.
    .pin(
        y=np.array([0, 0, 0, 0, 0]),
        draw_prior=given("draw_beta", a=1.2, b=1.0),
        simulate=given("flip_coins", n=5),
        summary=SWITCHES,
        distance=given("city_block", weight=0.25),
        epsilon=0.125,
    )
    .pin(
        y=np.array([1, 1, 0, 0]),
        draw_prior=UNIFORM,
        simulate=given("flip_sticky_coin", n=4),
        summary=HALVES,
        distance=EUCLIDEAN,
        epsilon=1.2,
    )
    # Only an exact match will do, however small the other distances are.
    .pin(
        y=np.ones(4, int),
        draw_prior=UNIFORM,
        simulate=given("flip_coins", n=4),
        summary=TOTAL,
        distance=given("city_block", weight=1e-4),
        epsilon=0,
    )
    .take(6)
)
# A loop that gives up, or grows less strict, shows where matches are rare.
RARE = inputs(
    y=np.array([1, 1, 0, 1, 1, 1]),
    draw_prior=given("draw_beta", a=0.7, b=2.8),
    simulate=given("flip_coins", n=6),
    summary=given("average"),
    distance=given("city_block", weight=0.001),
    epsilon=0.0001,
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item(
            "abc_sample",
            points=10,
            checks=[
                draws_from(approximate_posterior, PROBLEMS, n=400, largest_size=2000),
                draws_from(approximate_posterior, RARE, n=200, largest_size=2000),
            ],
        )
    ],
)
