import numpy as np

from grader.authoring.api import Exercise, Item, draws_from, given, inputs, seeded

from ._abc import UNIFORM, accepted_law, any_model


def posterior(y, draw_prior, simulate):
    return accepted_law(draw_prior, simulate, lambda z: np.array_equal(z, y))


PROBLEMS = (
    inputs(seeded(lambda rng: any_model(rng, 1, 3)))
    # The order matters to a sticky coin: (0, 1) has one switch, and (1, 0) has two.
    .pin(y=np.array([1, 0]), draw_prior=UNIFORM, simulate=given("flip_sticky_coin", n=2))
    .pin(y=np.array([2, 2]), draw_prior=given("draw_beta", a=1.3, b=1.0), simulate=given("flip_coins", n=2, coins=2))
    .take(1)
)

EXERCISE = Exercise(
    points=10,
    items=[Item("exact_rejection_sample", points=10, checks=[draws_from(posterior, PROBLEMS, n=400)])],
    hints=[
        "Draw θ from the prior and a data set z from θ. Among such pairs, which have θ distributed as π(θ | y)?",
        "Those whose z is y. `z == y` compares entry by entry, so you need all of its entries to be true.",
        "Until you have `size` values: draw theta, and keep it if np.array_equal(simulate(theta, rng), y).",
    ],
)
