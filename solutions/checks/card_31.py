import numpy as np

from grader.authoring.api import Exercise, Item, choice, either, given, inputs, integers, matches, vectors

from ._abc import CITY_BLOCK, EUCLIDEAN, FINITE_MODEL, FIRST, HALVES, LARGEST_GAP, SWITCHES, TOTAL, TWO_FLIPS

DATA = vectors(either(integers(0, 9), integers(-50, 50)), "n")
PAIRS = (
    inputs(
        n=integers(2, 12),
        z=DATA,
        y=lambda z, rng: either(DATA, DATA, DATA, rng.permutation(z), z),
        summary=either(TOTAL, SWITCHES, HALVES, given("median"), given("average")),
        distance=either(EUCLIDEAN, LARGEST_GAP, given("city_block", weight=0.5)),
    )
    .pin(z=np.array([1, 5]), y=np.array([4, 1]), summary=TOTAL, distance=CITY_BLOCK)
    .pin(z=np.array([1, 2, 6, 3]), y=np.array([4, 2, 0, 5]), summary=HALVES, distance=EUCLIDEAN)
    .take(80)
)
MODELS = (
    inputs(**FINITE_MODEL, summary=either(TOTAL, SWITCHES, FIRST))
    .pin(**TWO_FLIPS, summary=FIRST)
    .pin(**TWO_FLIPS, summary=SWITCHES)
    .pin(**TWO_FLIPS | {"y": np.array([0, 1])}, summary=TOTAL)
    .take(80)
)
LOSS = choice(
    a="Your second function has no tolerance at all. Compare its results for the total and for the first flip.",
    b="Fewer numbers are easier to match, so more is accepted. That is why summaries are used; the price is another.",
    c="Every proposal is drawn afresh, so accepted values are independent whatever the summary.",
)

EXERCISE = Exercise(
    points=10,
    items=[
        Item("summary_distance", points=3, checks=[matches(PAIRS)]),
        Item("posterior_given_summary", points=5, checks=[matches(MODELS)]),
        Item("what_a_summary_loses", points=2, checks=[LOSS]),
    ],
)
