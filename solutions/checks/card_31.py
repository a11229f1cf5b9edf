import numpy as np

from grader.authoring.api import Exercise, Item, choice, given, inputs, matches, seeded

from ._abc import CITY_BLOCK, EUCLIDEAN, FIRST, HALVES, LARGEST_GAP, SWITCHES, TOTAL, TWO_FLIPS, finite_model, pick


def any_pair(rng):
    z, y = rng.integers(10, size=(2, rng.integers(2, 13)))
    summary = pick(rng, TOTAL, SWITCHES, HALVES, given("median"))
    distance = pick(rng, EUCLIDEAN, LARGEST_GAP, given("city_block", weight=0.5))
    return {"z": z, "y": y, "summary": summary, "distance": distance}


PAIRS = (
    inputs(seeded(any_pair))
    .pin(z=np.array([1, 5]), y=np.array([4, 1]), summary=TOTAL, distance=CITY_BLOCK)
    .pin(z=np.array([1, 2, 6, 3]), y=np.array([4, 2, 0, 5]), summary=HALVES, distance=EUCLIDEAN)
)
MODELS = (
    inputs(seeded(lambda rng: finite_model(rng) | {"summary": pick(rng, TOTAL, SWITCHES, FIRST)}))
    .pin(**TWO_FLIPS, summary=FIRST)
    .pin(**TWO_FLIPS, summary=SWITCHES)
    .pin(**TWO_FLIPS | {"y": np.array([0, 1])}, summary=TOTAL)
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
    hints=[
        "Summarise each data set first, and only then measure a distance.",
        "If you are told only s(y), the data could have been any data set with that summary. What is the chance of "
        "that event under each θ?",
        "Add up the columns of `likelihood` whose data set has y's summary, multiply by the prior, and normalise.",
    ],
)
