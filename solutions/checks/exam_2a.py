import numpy as np

from grader.authoring.api import Exercise, Item, choice, either, inputs, integers, matches, reals, shares

from ._poll import ANY_COUNTS, POLL, THETAS, TYPES

THETA = np.array([0.5, 0.4, 0.1])
SMALL = (
    inputs(
        **TYPES,
        theta=THETAS,
        n=integers(1, 20),
        _total=lambda n: either(n, n, n, integers(0, 20)),
        _shares=lambda theta: either(theta, shares("p")),
        counts=lambda _total, _shares, rng: rng.multinomial(_total, _shares),
    )
    .pin(counts=np.array([3, 2, 0]), n=5, theta=THETA)
    .pin(counts=np.array([3, 2, 1]), n=5, theta=THETA)
    .pin(counts=np.array([3, 2, 1]), n=7, theta=THETA)
    .pin(counts=np.array([10, 8, 2]), n=20, theta=THETA)
)
LARGE = (
    inputs(**TYPES, counts=ANY_COUNTS, theta=THETAS)
    .where(lambda counts: counts.any())
    .pin(counts=POLL, theta=THETA)
    .pin(counts=np.array([0, 4, 2]), theta=THETA)
)
BINOMIALS = (
    inputs(n=integers(0, 1500), x=lambda n: integers(0, n), theta=reals(0.01, 0.99))
    .pin(x=727, n=1447, theta=0.52)
    .take(60)
)
WHY = choice(
    a="The counts are as dependent as can be: given n, either one fixes the other.",
    b="No limit is involved. Write out both formulas for n = 2 and compare them.",
    d="The factorials do not cancel when p = 2. Work out n! / (n₁! n₂!) for n = 4 and n₁ = 2.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("multinomial_pmf", points=3, checks=[matches(SMALL, atol=1e-14)]),
        Item("multinomial_log_pmf", points=2, checks=[matches(LARGE)]),
        Item("binomial_as_multinomial", points=3, checks=[matches(BINOMIALS)]),
        Item("why_binomial_is_multinomial", points=2, checks=[WHY]),
    ],
)
