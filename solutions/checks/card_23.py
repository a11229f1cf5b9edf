import numpy as np

from grader.authoring.api import Exercise, Item, choice, inputs, integers, matches, reals, vectors


def least_density(_residuals, sigma, scale):
    """Of a group. Where it is tiny, quad's default tolerance is too coarse."""
    b = np.linspace(-12, 12, 97)
    normal = np.exp(-(((_residuals[:, :, None] - b) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))
    return (normal.prod(axis=1) @ (2 / (np.pi * scale * (1 + (b / scale) ** 2) ** 2))).min() / 4


def residuals(groups, members, _centres, rng):
    return np.clip(_centres[:, None] + rng.uniform(0, 1.5) * rng.uniform(-1, 1, (groups, members)), -3, 3).round(2)


STUDIES = (
    inputs(
        groups=integers(1, 3),
        members=integers(1, 4),
        beta=reals(-2, 2),
        sigma=reals(0.6, 1.5),
        scale=reals(0.6, 2),
        x=lambda groups, members, rng: rng.uniform(-2, 2, (groups, members)).round(1),
        _centres=vectors(reals(-3, 3), "groups"),
        _residuals=residuals,
        y=lambda beta, x, _residuals: (beta * x + _residuals).round(9),
        _least=least_density,
    )
    .where(lambda _least: _least > 1e-5)
    .pin(y=np.array([[2.1, 1.0], [-1.5, 0.2]]), x=np.array([[1.0, -0.5], [0.0, 2.0]]), beta=0.8, sigma=0.6, scale=2.0)
    .pin(y=np.array([[3.0, 3.0, 2.0, 2.2]]), x=np.zeros((1, 4)), beta=0.0, sigma=1.3, scale=0.6)
    .take(32)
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
)
