import numpy as np

from grader.authoring.api import Exercise, Item, choice, either, given, inputs, integers, matches, reals

from ._abc import CITY_BLOCK, EUCLIDEAN, HALVES, LARGEST_GAP, TOTAL


def any_convention(y, simulations, summary, distance, share):
    """Every usual quantile lies between these order statistics, however share × count is rounded."""
    ordered = np.sort([distance(summary(z), summary(y)) for z in simulations])
    position = share * len(ordered)
    return ordered[max(int(position - 1e-9) - 1, 0)], ordered[int(position + 1e-9) + 1]


# The distances are 0, 1, …, 19, out of order.
SHUFFLED = np.column_stack([7 * np.arange(1, 21) % 20, np.full(20, 3.0)])


def pilot_run(count, n, rng):
    """At any scale, and sometimes in whole numbers, whose distances tie."""
    values = rng.normal(0, 2, (count, 1)) + rng.normal(size=(count, n))
    return either(values.round(2), values.round(), (values / 1000).round(6), (values * 100).round(1))


PILOTS = (
    inputs(
        n=integers(2, 6),
        count=integers(20, 120),
        simulations=pilot_run,
        y=lambda simulations, rng: rng.permuted(simulations, axis=0)[0],
        summary=either(given("average"), given("median"), HALVES),
        distance=either(given("city_block", weight=0.5), EUCLIDEAN, LARGEST_GAP),
        share=reals(0.01, 0.5),
    )
    .pin(y=np.array([4.0, -1.0]), simulations=SHUFFLED, summary=TOTAL, distance=CITY_BLOCK, share=0.33)
    .take(48)
)
CHOICES = choice(
    a="Proposals are independent, so there is no burn-in, and their number changes only the Monte Carlo error.",
    b="ABC rejection proposes independently from the prior. There is no chain to tune or burn in.",
    d="Proposals come straight from the prior, with no step size. Their number changes only the Monte Carlo error.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("tolerance_from_pilot", points=7, checks=[matches(PILOTS, between=any_convention)]),
        Item("what_shapes_abc", points=3, checks=[CHOICES]),
    ],
)
