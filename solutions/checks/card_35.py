import numpy as np

from grader.authoring.api import Exercise, Item, choice, given, inputs, matches, seeded

from ._abc import CITY_BLOCK, EUCLIDEAN, HALVES, LARGEST_GAP, TOTAL, pick


def any_pilot(rng):
    n, count = rng.integers(2, 7), rng.integers(20, 121)
    return {
        "y": rng.normal(1, 1, n).round(2),
        "simulations": (rng.normal(0, 2, (count, 1)) + rng.normal(size=(count, n))).round(2),
        "summary": pick(rng, given("average"), given("median"), HALVES),
        "distance": pick(rng, given("city_block", weight=0.5), EUCLIDEAN, LARGEST_GAP),
        "share": round(rng.uniform(0.01, 0.5), 2),
    }


def any_convention(y, simulations, summary, distance, share):
    """Every usual quantile lies between these order statistics, however share × count is rounded."""
    ordered = np.sort([distance(summary(z), summary(y)) for z in simulations])
    position = share * len(ordered)
    return ordered[max(int(position - 1e-9) - 1, 0)], ordered[int(position + 1e-9) + 1]


# The distances are 0, 1, …, 19, out of order.
SHUFFLED = np.column_stack([7 * np.arange(1, 21) % 20, np.full(20, 3.0)])
PILOTS = (
    inputs(seeded(any_pilot))
    .pin(y=np.array([4.0, -1.0]), simulations=SHUFFLED, summary=TOTAL, distance=CITY_BLOCK, share=0.33)
    .pin(**any_pilot(np.random.default_rng(1)) | {"share": 0.01})
    .pin(**any_pilot(np.random.default_rng(2)) | {"share": 0.5})
    .take(8)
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
    hints=[
        "Work out, for every simulated data set, the number that ABC would compare with ε.",
        "You want the value that `share` of those numbers lie below. np.quantile takes a share, np.percentile a "
        "percentage.",
    ],
)
