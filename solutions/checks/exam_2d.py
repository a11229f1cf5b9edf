import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, matches, proportional, rows, shares

from ._poll import ANY_COUNTS, DIFFUSE, POLL, PRIORS, TYPES

THETAS = [np.array([0.5, 0.4, 0.1]), np.array([0.2, 0.3, 0.5]), np.array([0.45, 0.35, 0.2])]
ANY_POLL = {**TYPES, "alpha": PRIORS, "counts": ANY_COUNTS}
UPDATES = (
    inputs(**ANY_POLL)
    .where(lambda counts: counts.any())
    .pin(alpha=DIFFUSE, counts=POLL)
    .pin(alpha=np.array([0.5, 4.0, 2.0]), counts=np.array([5, 0, 1]))
    .take(60)
)
KERNELS = (
    inputs(**ANY_POLL, theta=rows(shares("p", least=0.01), 3))
    .where(lambda counts: counts.any())
    .pin(theta=THETAS, alpha=DIFFUSE, counts=POLL)
    .pin(theta=THETAS, alpha=np.array([0.5, 4.0, 2.0]), counts=np.array([5, 0, 1]))
)
WHY_CONJUGATE = choice(
    a="Bayes' theorem does not average the two. A weighted sum of two Dirichlet densities is a mixture.",
    b="The update is exact even for a sample of one person, and another form of prior would spoil it at any size.",
    c="Most priors on the shares give a posterior outside their family. Ask what is special about this one's form.",
)
WHY_SMALL = choice(
    a="That is the prior with every αⱼ = 1. Near 0 the density piles up at the edges.",
    c="The prior means are αⱼ / Σ α, and they sum to 1 however small the αⱼ are.",
    d="The prior variance grows as the αⱼ shrink. A small variance would mean much information.",
)

EXERCISE = Exercise(
    points=20,
    items=[
        Item("dirichlet_log_posterior", points=4, checks=[proportional(KERNELS, over="theta", log=True)]),
        Item("dirichlet_update", points=4, checks=[matches(UPDATES)]),
        Item("why_dirichlet_is_conjugate", points=4, checks=[WHY_CONJUGATE]),
        Item("dirichlet_prior_weight", points=4, checks=[matches(UPDATES)]),
        Item("why_small_alpha", points=4, checks=[WHY_SMALL]),
    ],
)
