from grader.authoring.api import Exercise, Item, choice, matches

from ._abc import FINITE_PROBLEMS

LIMIT = choice(
    a="Only if the summary is sufficient. Try your function at ε = 0 with givens.first_value and with givens.total.",
    c="That is the other end: when ε is so large that everything is accepted, the data play no part.",
    d="A small ε pins down the simulated summary, not θ. Many values of θ can still produce that summary.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("abc_posterior", points=7, checks=[matches(FINITE_PROBLEMS)]),
        Item("abc_limit", points=3, checks=[LIMIT]),
    ],
)
