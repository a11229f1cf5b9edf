import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, matches, seeded


def ingredients(rng):
    rows, cols = rng.integers(1, 7, 2)
    target = (rng.multinomial(20 - rows, rng.dirichlet(np.ones(rows))) + 1) / 20
    return {"target": target, "y_given_x": rng.multinomial(10, rng.dirichlet(np.ones(cols), rows)) / 10}


CASES = inputs(seeded(ingredients)).pin(target=np.array([0.2, 0.8]), y_given_x=np.array([[0.1, 0.9], [0.6, 0.4]]))
WHICH = choice(
    a="Independence is allowed, but then y is of no help. Your tables had dependent x and y, and the right target.",
    b="It is x whose draws are kept. The law of y may be anything.",
    c="If x followed π at every y, the two would be independent. Only the average over y must be π.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("augmented_table", points=7, checks=[matches(CASES)]),
        Item("what_augmenting_needs", points=3, checks=[WHICH]),
    ],
    hints=[
        "A joint probability is a marginal one times a conditional one.",
        "Row i of the result is row i of y_given_x, scaled by one number.",
        "target[:, None] is a column, so it multiplies a table row by row.",
    ],
)
