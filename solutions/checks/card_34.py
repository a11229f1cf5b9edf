from grader.authoring.api import Exercise, Item, matches

from ._abc import FINITE_PROBLEMS

EXERCISE = Exercise(
    points=10,
    items=[Item("abc_joint", points=10, checks=[matches(FINITE_PROBLEMS)])],
    hints=[
        "First write the table of probabilities of a proposed pair (θ, z). Acceptance then conditions on an event.",
        "Whether a pair is accepted depends on z alone, so whole columns become 0. The rest keep their proportions.",
        "Multiply prior[:, None] * likelihood by a row of 1s and 0s for the data sets, and divide by the grand total.",
    ],
)
