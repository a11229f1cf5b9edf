import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, matches, seeded


def study(rng):
    groups, members = rng.integers(1, 4), rng.integers(1, 5)
    beta, sigma, scale = rng.uniform([-2, 0.6, 0.6], [2, 1.5, 2]).round(1).tolist()
    x = rng.uniform(-2, 2, (groups, members)).round(1)
    residuals = rng.uniform(-1.4, 1.4, (groups, 1)) + sigma * rng.uniform(-1, 1, x.shape)
    return {"y": (beta * x + residuals).round(1), "x": x, "beta": beta, "sigma": sigma, "scale": scale}


STUDIES = inputs(seeded(study)).take(10)
STUDIES = STUDIES.pin(
    y=np.array([[2.1, 1.0], [-1.5, 0.2]]), x=np.array([[1.0, -0.5], [0.0, 2.0]]), beta=0.8, sigma=0.6, scale=2.0
)
WHY = choice(
    a="Independent groups give 5,000 integrals of one dimension each, so the cost grows only in proportion.",
    b="Fixed slopes are arguments of the likelihood. They are not integrated over.",
    d="The integrand changes, but each group still needs just one integral over its one intercept.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("random_intercept_loglik", points=7, checks=[matches(STUDIES, rtol=0, atol=1e-3, seconds=2)]),
        Item("why_mixed_models_are_hard", points=3, checks=[WHY]),
    ],
    hints=[
        "If you knew a group's b, what would the density of its observations be? You don't, so average over b.",
        "There is one integral for each group, and the product over its members goes inside that integral.",
        "For row k, integrate g(b) · Πⱼ Normal(y[k, j] − β x[k, j] − b; 0, σ) with scipy.integrate.quad. Add the logs.",
    ],
)
