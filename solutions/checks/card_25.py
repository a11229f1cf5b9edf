import numpy as np

from grader.authoring.api import Exercise, Item, inputs, matches, seeded

from ._wallenius import one_draw


def small(rng):
    colours = rng.integers(2, 5)
    m, omega = rng.integers(1, 6, colours), rng.uniform(0.5, 3, colours).round(1)
    return {"x": one_draw(rng.integers(m.sum()), m, omega, rng), "m": m, "omega": omega}


def large(rng):
    colours = rng.integers(2, 5)
    m, omega = rng.integers(1, 250 // colours + 1, colours), np.exp(rng.uniform(-2.3, 2.3, colours)).round(2)
    most = {2: 250, 3: 75, 4: 40}[colours]  # so that a recursion has at most 20,000 states
    return {"x": one_draw(rng.integers(min(m.sum(), most) + 1), m, omega, rng), "m": m, "omega": omega}


def pinned(cases, *urns):
    for x, m, omega in urns:
        cases = cases.pin(x=np.array(x), m=np.array(m), omega=np.array(omega, dtype=float))
    return cases


SMALL = pinned(
    inputs(seeded(small)),
    ([2, 1], [3, 4], [3, 0.5]),
    ([0, 0], [2, 5], [0.5, 2]),
    ([5, 1, 2], [5, 2, 2], [3, 0.5, 1.2]),
)
LARGE = pinned(
    inputs(seeded(large)).take(8),
    ([3, 2], [3, 2], [2, 0.7]),
    ([0, 0], [30, 9], [0.1, 4]),
    ([17, 7], [20, 20], [5, 1]),
    ([2, 30], [40, 50], [3, 0.8]),
    ([90, 59], [90, 60], [10, 0.1]),
    ([40, 25, 10], [60, 80, 100], [6, 2, 1]),
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("wallenius_pmf", points=7, checks=[matches(SMALL, rtol=0, atol=2e-4)]),
        Item("wallenius_pmf_large", points=3, checks=[matches(LARGE, atol=0, seconds=2)]),
    ],
    hints=[
        "For small urns, type the formula in: math.comb, and scipy.integrate.quad, whose first result is the value.",
        "In a large urn the integrand's mass hides extremely close to t = 0, where quad never looks.",
        "Avoid the integral: P(x) = Σⱼ P(x less one ball of colour j) × the chance that the next ball has colour j. "
        "Cache that recursion with functools.cache, on tuples.",
    ],
)
