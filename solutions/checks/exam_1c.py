from itertools import product

import numpy as np

from grader.authoring.api import (
    Exercise,
    Item,
    choice,
    either,
    estimates,
    given,
    inputs,
    integers,
    laws,
    reals,
    vectors,
    view,
)

from ._bootstrap import every_resample


def in_every_order(y):
    """For a statistic that may depend on the order of the values."""
    return np.array(list(product(y, repeat=len(y)))), np.full(len(y) ** len(y), 1 / len(y) ** len(y))


def spread_of_resamples(y, statistic, size, rng):
    """The statistic's bootstrap law is exact, from every resample. That of its SD is then simulated."""
    resamples, chances = every_resample(y) if len(y) > 4 else in_every_order(y)
    values, count = [statistic(resample) for resample in resamples], 400_000 // size
    spreads = (
        rng.permutation(np.repeat(values, rng.multinomial(count * size, chances))).reshape(count, size).std(axis=1)
    )
    larger = spreads * np.sqrt(size / (size - 1))
    return [view("the estimate", "x", laws.sampled(spreads, low=0), also=[laws.sampled(larger, low=0)])]


STATISTICS = either(*map(given, ("average", "median", "mean_deviation")))
SAMPLES = (
    inputs(y=vectors(reals(-20, 20), 3, 8), statistic=STATISTICS, size=integers(10, 100))
    .where(lambda y: np.ptp(y) > 0.5)
    .pin(y=np.array([19.0, 1.5, -2.0]), statistic=given("average"), size=100)
    .pin(y=np.array([0.4, 1.1, -18.0, 0.9, 1.6, 0.1, 1.3, 0.7]), statistic=given("mean_deviation"), size=10)
    .pin(y=np.array([2.0, 3.1, 2.4, 20.0, 1.2, 2.9, 1.7]), statistic=given("median"), size=25)
    .pin(y=np.array([0.0, 20.0, 1.0, 5.0]), statistic=given("first_value"), size=20)
    .take(12)
)
# One resample more or less shows only where there are few.
FEW = inputs(y=np.array([0.03, -0.02, 0.01, -0.04]), statistic=given("average"), size=10)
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
        Item(
            "bootstrap_standard_error",
            points=4,
            checks=[estimates(spread_of_resamples, SAMPLES, n=100), estimates(spread_of_resamples, FEW, n=1000)],
        ),
        Item("verdict_1c", points=3, checks=[VERDICT]),
        Item("reason_1c", points=3, checks=[REASON]),
        Item("implication_1c", points=5, extra=True, checks=[IMPLICATION]),
    ],
)
