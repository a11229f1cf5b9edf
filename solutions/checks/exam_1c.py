from itertools import combinations_with_replacement

import numpy as np
from hypothesis import strategies as st
from scipy import special

from grader.authoring.api import Exercise, Item, choice, estimates, given, inputs, integers, laws, reals, vectors, view

CALLS = 40


def spread_of_resamples(y, statistic, size, rng):
    """The statistic's bootstrap law is exact, from every resample up to order. That of its SD is then simulated."""
    picks = np.array(list(combinations_with_replacement(range(len(y)), len(y))))
    counts = (picks[:, :, None] == np.arange(len(y))).sum(axis=1)
    chances = 1 / special.factorial(counts).prod(axis=1)
    values = [statistic(resample) for resample in y[picks]]
    spreads = rng.choice(values, (400 * CALLS, size), p=chances / chances.sum()).std(axis=1)
    larger = spreads * np.sqrt(size / (size - 1))
    return [view("the estimate", "x", laws.sampled(spreads, low=0), upto=laws.sampled(larger, low=0))]


STATISTICS = st.sampled_from([given(name) for name in ("average", "median", "mean_deviation")])
SAMPLES = (
    inputs(y=vectors(reals(-20, 20), 3, 8, unique=True), statistic=STATISTICS, size=integers(20, 80))
    .pin(y=np.array([19.0, 1.5, -2.0]), statistic=given("average"), size=100)
    .pin(y=np.array([0.4, 1.1, -18.0, 0.9, 1.6, 0.1, 1.3, 0.7]), statistic=given("mean_deviation"), size=10)
    .pin(y=np.array([2.0, 3.1, 2.4, 20.0, 1.2, 2.9, 1.7]), statistic=given("median"), size=25)
    .take(1)
)

VERDICT = choice(b="Look at what your function was passed. Did it ever need to know the population's distribution?")
REASON = choice(
    a="The central limit theorem is about the mean. A large sample from a skewed population is skewed too.",
    c="The values repeat, but in varying proportions, much as they would in new samples. Your function measures that.",
    d="A confidence level can hold approximately over a whole class of populations, with none of them named.",
)
IMPLICATION = choice(
    a="Drawing with replacement already makes them differ. Smaller ones would overstate the standard error.",
    b="More resamples measure that spread more precisely. Its size is set by the sample, and by n.",
    c="Drawing values independently destroys the data's correlation, so it imitates the wrong kind of sampling.",
)

EXERCISE = Exercise(
    points=10,
    extra=5,
    items=[
        Item("bootstrap_standard_error", points=4, checks=[estimates(spread_of_resamples, SAMPLES, n=CALLS)]),
        Item("verdict_1c", points=3, checks=[VERDICT]),
        Item("reason_1c", points=3, checks=[REASON]),
        Item("implication_1c", points=5, extra=True, checks=[IMPLICATION]),
    ],
    hints=[
        "Let the sample stand in for the population: a resample is n draws from y, with replacement.",
        "A standard error is the SD of a statistic over repeated samples. Nothing needs dividing afterwards.",
        "Collect statistic(rng.choice(y, len(y))) `size` times, and return the SD of those values.",
    ],
)
