import numpy as np
from scipy.special import ndtr

from grader.authoring.api import Exercise, Item, choice, draws_from, inputs, laws, seeded


def mixture(rng):
    k = rng.integers(1, 6)
    weights = (rng.multinomial(20 - k, rng.dirichlet(np.ones(k))) + 1) / 20
    return {"weights": weights, "means": rng.uniform(-10, 10, k).round(1), "sds": rng.uniform(0.2, 5, k).round(1)}


def law(weights, means, sds):
    x = np.unique(means + sds * np.linspace(-7, 7, 2001)[:, None])
    return laws.tabulated(x, ndtr((x[:, None] - means) / sds) @ weights)


MIXTURES = inputs(seeded(mixture)).pin(
    weights=np.array([0.55, 0.1, 0.35]), means=np.array([-6.0, 1.0, 8.0]), sds=np.array([0.2, 1.5, 4.0])
)
WHY = choice(
    a="Nothing is approximated: drop the labels, and the draws follow π exactly.",
    c="The label is only a device. It is dropped, and π is the same with or without it.",
    d="An independent y would leave x given y as hard to draw as π. The label helps because x depends on it.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("sample_normal_mixture", points=7, checks=[draws_from(law, MIXTURES, n=1200)]),
        Item("why_augment", points=3, checks=[WHY]),
    ],
    hints=[
        "Which extra variable, if you knew it, would leave you with one ordinary normal to draw from?",
        "Each draw needs a label of its own: rng.choice(len(weights), size, p=weights) makes them all.",
        "means[labels] and sds[labels] have one entry for each draw, and rng.normal takes arrays.",
    ],
)
