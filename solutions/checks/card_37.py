import numpy as np

from grader.authoring.api import Exercise, Item, inputs, matches, seeded


def pair(rng):
    p, q = rng.multinomial(100, rng.dirichlet(np.ones(rng.integers(2, 9)), 2)) / 100
    return {"p": p, "q": q}


PAIRS = (
    inputs(seeded(pair))
    .pin(p=np.array([0.3, 0.7]), q=np.array([0.3, 0.7]))
    .pin(p=np.array([1.0, 0.0, 0.0]), q=np.array([0.0, 0.4, 0.6]))
    .pin(p=np.array([0.4, 0.3, 0.2, 0.1]), q=np.array([0.1, 0.15, 0.4, 0.35]))
)

EXERCISE = Exercise(
    points=10,
    items=[Item("variation_distance", points=10, checks=[matches(PAIRS)])],
    hints=[
        "Which colours would you put in the set, to make p's total exceed q's by as much as possible?",
        "Both sum to 1, so p's excess on some colours exactly equals its shortfall on the others.",
        "Σ |pⱼ − qⱼ| counts the excess and the shortfall. You want just one of them.",
    ],
)
