import numpy as np

from grader.authoring.api import Exercise, Item, draws_from, given, inputs, integers

from ._abc import CITY_BLOCK, EUCLIDEAN, LARGEST_GAP, RAREST, UNIFORM, accepted, accepted_law, any_model, any_rule


def approximate_posterior(y, draw_prior, simulate, distance, epsilon):
    return accepted_law(draw_prior, simulate, lambda z: distance(z, y) <= epsilon)


def chance(y, draw_prior, simulate, distance, epsilon):
    """Of accepting a proposal; or 0 if a distance could tie with ε."""
    tied = epsilon * 4 % 1 == 0 and accepted(draw_prior, simulate, lambda z: distance(z, y) == epsilon)[0].any()
    return 0 if tied else accepted(draw_prior, simulate, lambda z: distance(z, y) <= epsilon)[0].sum()


PROBLEMS = (
    inputs(any_rule(3), **any_model(integers(3, 4), 2), _chance=chance)
    .where(lambda _chance: RAREST < _chance < 0.7)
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
    .pin(
        y=np.array([1, 1, 1]), draw_prior=UNIFORM, simulate=given("flip_coins", n=3), distance=EUCLIDEAN, epsilon=1.414
    )
    .take(6)
)
# A loop that gives up, or grows less strict, shows where matches are rare.
RARE = inputs(
    y=np.array([3, 3, 3]),
    draw_prior=given("draw_beta", a=0.7, b=2.2),
    simulate=given("flip_coins", n=3, coins=3),
    distance=CITY_BLOCK,
    epsilon=1.9,
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item(
            "abc_on_whole_data",
            points=10,
            checks=[
                draws_from(approximate_posterior, PROBLEMS, n=400, largest_size=2000),
                draws_from(approximate_posterior, RARE, n=200, largest_size=2000),
            ],
        )
    ],
)
