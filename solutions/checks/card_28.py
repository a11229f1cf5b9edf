import numpy as np

from grader.authoring.api import Exercise, Item, draws_from, given, inputs, integers

from ._abc import RAREST, UNIFORM, accepted, accepted_law, any_model


def posterior(y, draw_prior, simulate):
    return accepted_law(draw_prior, simulate, lambda z: np.array_equal(z, y))


def chance(y, draw_prior, simulate):
    return accepted(draw_prior, simulate, lambda z: z.tolist() == y.tolist())[0].sum()


PROBLEMS = (
    inputs(**any_model(integers(1, 3), 4), _chance=chance)
    .where(lambda _chance: _chance > RAREST)
    # The order matters to a sticky coin: (0, 1) has one switch, and (1, 0) has two.
    .pin(y=np.array([1, 0]), draw_prior=UNIFORM, simulate=given("flip_sticky_coin", n=2))
    .pin(y=np.array([2, 2]), draw_prior=given("draw_beta", a=1.3, b=1.0), simulate=given("flip_coins", n=2, coins=2))
    .take(6)
)
# A loop that gives up shows where matches are rare, and the posterior is far from the prior.
RARE = inputs(
    y=np.array([4, 4, 4]), draw_prior=given("draw_beta", a=0.5, b=1.22), simulate=given("flip_coins", n=3, coins=4)
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item(
            "exact_rejection_sample",
            points=10,
            checks=[
                draws_from(posterior, PROBLEMS, n=400, largest_size=2000),
                draws_from(posterior, RARE, n=200, largest_size=2000),
            ],
        )
    ],
)
