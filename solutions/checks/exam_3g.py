import numpy as np
from scipy.special import betaincinv

from grader.authoring.api import Exercise, Item, choice, draws_from, estimates, inputs, integers, laws, reals, view

from ._bootstrap import FEW_VALUES, RESAMPLES, covered, every_resample, income_bootstrap, mean_bounds, seconds_for
from ._income import INCOME

_, HITS = income_bootstrap()
INCOME_SIZE = 20


def exact_mean(y):
    resamples, chances = every_resample(y)
    return [view("a resample's mean", "x", laws.finite(resamples.mean(axis=1), chances))]


def exact_coverage(y, level, size):
    resamples, chances = every_resample(y)
    return [view("the coverage", "x", laws.share(min(chances @ covered(resamples, y, level), 1), size))]


def income_coverage(size):
    """The chance is known only from the exam's run: between Clopper and Pearson's limits at 10⁻¹³."""
    low = betaincinv(HITS, RESAMPLES - HITS + 1, 1e-13)
    high = 1 - betaincinv(RESAMPLES - HITS, HITS + 1, 1e-13)
    return [view("the coverage", "x", laws.share(low, size), upto=laws.share(high, size))]


def income_mean(y):
    """Each value was rounded down to a fine grid. Adding back what that took on average leaves no error to see."""
    (points, cdf), _ = mean_bounds(y)
    rounded_mean = np.diff(cdf) @ (points[1:] + points[:-1]) / 2 + cdf[0] * points[0]
    return laws.tabulated(points + y.mean() - rounded_mean, cdf, low=y.min(), high=y.max())


MEANS = [
    draws_from(
        exact_mean,
        inputs(y=FEW_VALUES).pin(y=np.array([40.0, 3.0, 11.0, 6.0, 1.0])).take(10),
        n=3000,
        largest_size=1000,
    ),
    draws_from(income_mean, inputs(y=INCOME), n=1500, seconds=seconds_for(1), largest_size=1000),
]
COVERAGES = [
    estimates(
        exact_coverage,
        inputs(y=FEW_VALUES, level=reals(0.5, 0.99), size=integers(50, 200))
        .pin(y=np.array([2.0, 13.0, 1.0]), level=0.7, size=200)  # a slightly wrong width moves whole resamples
        .pin(y=np.array([5.0, 2.0, 5.0, 5.0, 8.0]), level=0.6, size=400)  # 8% of the intervals are the point ȳ
        .take(12),
        n=40,
    ),
    estimates(exact_coverage, inputs(y=np.array([3.0, 11.0, 40.0, 8.0]), level=0.8, size=1000), n=12),
    estimates(income_coverage, inputs(y=INCOME, level=0.95, size=INCOME_SIZE), n=4, seconds=seconds_for(INCOME_SIZE)),
]
CALIBRATION = choice(
    inputs(coverage=HITS / RESAMPLES),
    a="Run clt_coverage on the incomes with 10,000 resamples, and compare the result with 0.93.",
    b="Run clt_coverage on the incomes with 10,000 resamples, and compare the result with 0.97.",
    c="Run clt_coverage on the incomes with 10,000 resamples: the result is not that near to 0.95.",
    d="Nothing forces that share to be 95%. Try clt_coverage on a small sample with one huge value.",
)

EXERCISE = Exercise(
    points=30,
    items=[
        Item("bootstrap_means", points=12, checks=MEANS),
        Item("clt_coverage", points=14, checks=COVERAGES),
        Item("clt_calibration", points=4, checks=[CALIBRATION]),
    ],
)
