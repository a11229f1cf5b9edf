import numpy as np

from grader.authoring.api import Exercise, Item, inputs, matches, seeded


def counts(rng):
    k, colours = rng.integers(1, 9), rng.integers(2, 7)
    return rng.multinomial(rng.choice(np.arange(1, 51), k, replace=False), rng.dirichlet(np.ones(colours), k))


DRAWS = inputs(draws=seeded(counts)).pin(draws=np.array([[1, 0], [3, 7]])).pin(draws=np.array([[2, 0, 6]]))

EXERCISE = Exercise(
    points=10,
    items=[Item("mean_frequencies", points=10, checks=[matches(DRAWS)])],
    hints=[
        "There are two steps, and their order matters when the rows have different totals.",
        "draws.sum(axis=1, keepdims=True) is a column of row totals, ready to divide by.",
        "After dividing, take the mean down the columns, with axis=0.",
    ],
)
