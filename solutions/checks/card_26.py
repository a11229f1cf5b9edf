import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, reals, shares, vectors

from ._wallenius import some_of

PROBLEMS = (
    inputs(
        m=vectors(integers(1, 5), 2),
        x=some_of,
        k=integers(2, 8),
        grid=vectors(reals(0.5, 3), "k", unique=True),
        prior=shares("k", least=0.001),
    )
    .where(lambda x, m: 0 < x.sum() < m.sum())
    .pin(x=np.array([4, 2]), m=np.array([4, 5]), grid=np.array([0.5, 1.2, 3.0]), prior=np.array([0.6, 0.3, 0.1]))
    .take(48)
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
)
