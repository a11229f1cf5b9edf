import numpy as np

from grader.authoring.api import Exercise, Item, either, inputs, integers, matches, reals, vectors

from ._wallenius import one_draw, some_of


def pinned(cases, *urns):
    for x, m, omega in urns:
        cases = cases.pin(x=np.array(x), m=np.array(m), omega=np.array(omega, dtype=float))
    return cases


def drawn(m, omega, rng):
    return either(some_of(m, rng), one_draw(rng.integers(min(m.sum(), 60) + 1), m, omega, rng))


SMALL = pinned(
    inputs(
        colours=integers(2, 4), m=vectors(integers(1, 5), "colours"), omega=vectors(reals(0.5, 3), "colours"), x=drawn
    ).where(lambda x, m: x.sum() < m.sum()),
    ([2, 1], [3, 4], [3, 0.5]),
    ([0, 0], [2, 5], [0.5, 2]),
    ([5, 1, 2], [5, 2, 2], [3, 0.5, 1.2]),
)
LARGE = pinned(
    inputs(
        colours=integers(2, 4),
        m=lambda colours: vectors(integers(1, 400 // colours), colours),
        omega=vectors(reals(0.1, 10), "colours"),
        x=drawn,
    )
    .where(
        lambda x, m, omega: m.sum() <= 250 and np.prod(x + 1) <= 20_000 and x @ np.log(omega @ m / omega) < 600
    )  # or P(x) underflows
    .take(24),
    ([3, 2], [3, 2], [2, 0.7]),
    ([0, 0], [30, 9], [0.1, 4]),
    ([17, 7], [20, 20], [5, 1]),
    ([2, 30], [40, 50], [3, 0.8]),
    ([90, 59], [90, 60], [10, 0.1]),
    ([0, 90], [100, 100], [10, 0.1]),
    ([40, 25, 10], [60, 80, 100], [6, 2, 1]),
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("wallenius_pmf", points=7, checks=[matches(SMALL.take(80), rtol=0, atol=2e-4)]),
        Item("wallenius_pmf_large", points=3, checks=[matches(LARGE, atol=0, seconds=2)]),
    ],
)
