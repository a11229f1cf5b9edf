import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, matches, seeded

from ._wallenius import one_draw


def problem(rng):
    m, points = rng.integers(1, 6, 2), rng.integers(2, 9)
    grid = np.sort(rng.choice(np.arange(5, 31), points, replace=False)) / 10
    x = one_draw(rng.integers(1, m.sum()), m, np.array([rng.choice(grid), 1]), rng)
    return {"x": x, "m": m, "grid": grid, "prior": (rng.multinomial(20 - points, np.ones(points) / points) + 1) / 20}


PROBLEMS = inputs(seeded(problem)).take(12)
PROBLEMS = PROBLEMS.pin(
    x=np.array([4, 2]), m=np.array([4, 5]), grid=np.array([0.5, 1.2, 3.0]), prior=np.array([0.6, 0.3, 0.1])
)
WHY = choice(
    a="The urn is easy to simulate, one ball at a time. And MCMC evaluates the likelihood: it simulates no data.",
    b="That constant cancels in the acceptance ratio. Look for something that changes with the weights.",
    c="Fixing one weight at 1 settles the scale, as it did here, and a proper prior gives a proper posterior.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("wallenius_weight_posterior", points=7, checks=[matches(PROBLEMS, rtol=0, atol=1e-3, seconds=1)]),
        Item("why_wallenius_is_hard", points=3, checks=[WHY]),
    ],
    hints=[
        "The posterior is in proportion to the prior times the likelihood, point by point.",
        "d depends on w, so work it out again at each grid point, before that point's integral.",
        "Loop over the grid with scipy.integrate.quad, multiply by `prior`, and divide by the total.",
    ],
)
