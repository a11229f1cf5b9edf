import numpy as np
from scipy.special import ndtr

from grader.authoring.api import Exercise, Item, choice, draws_from, inputs, integers, laws, reals, shares, vectors


def law(weights, means, sds):
    x = np.unique(means + sds * np.linspace(-7, 7, 2001)[:, None])
    return laws.tabulated(x, ndtr((x[:, None] - means) / sds) @ weights)


MIXTURES = inputs(
    k=integers(1, 5),
    weights=shares("k", least=0.001),
    means=vectors(reals(-10, 10), "k"),
    sds=vectors(reals(0.2, 5), "k"),
)
MIXTURES = MIXTURES.pin(
    weights=np.array([0.55, 0.1, 0.35]), means=np.array([-6.0, 1.0, 8.0]), sds=np.array([0.2, 1.5, 4.0])
).take(24)
MIXTURES = MIXTURES.pin(
    weights=np.array([0.009, 0.964, 0.009, 0.009, 0.009]), means=np.array([-10.0, 0, 5, 9, 10]), sds=np.full(5, 0.2)
)
WHY = choice(
    a="Nothing is approximated: drop the labels, and the draws follow π exactly.",
    c="The label is only a device. It is dropped, and π is the same with or without it.",
    d="An independent y would leave x given y as hard to draw as π. The label helps because x depends on it.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("sample_normal_mixture", points=7, checks=[draws_from(law, MIXTURES, n=6000, largest_size=2000)]),
        Item("why_augment", points=3, checks=[WHY]),
    ],
)
