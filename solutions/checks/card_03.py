import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, rows, shares

CASES = inputs(m=integers(1, 6), n=integers(1, 6), target=shares("m"), y_given_x=rows(shares("n"), "m")).pin(
    target=np.array([0.2, 0.8]), y_given_x=np.array([[0.1, 0.9], [0.6, 0.4]])
)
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
)
