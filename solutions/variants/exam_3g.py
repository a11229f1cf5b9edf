import math
import random
import statistics

import numpy as np
from scipy import special

from grader.authoring.variants import correct, mistake

SINGLE_POINT = (
    "An interval that is the single point ȳ holds ȳ. Compare with ≤, not <, and make sure that an SD of 0 gives no NaN."
)
REPLACEMENT = "Without replacement, every resample is y again in another order. Draw with replacement."


def misses_and_errors(y, size, rng, ddof=1):
    resamples = rng.choice(y, (size, len(y)))
    return np.abs(resamples.mean(axis=1) - np.mean(y)), resamples.std(axis=1, ddof=ddof) / math.sqrt(len(y))


def multiple(level):
    return special.ndtri((1 + level) / 2)


@mistake("bootstrap_means", REPLACEMENT)
def shuffled(y, size, rng):
    return rng.permuted(np.tile(y, (size, 1)), axis=1).mean(axis=1)


@mistake("bootstrap_means", "The first value is never drawn. Python's indices run from 0 to n − 1.")
def indices_from_one(y, size, rng):
    return y[rng.integers(1, len(y), (size, len(y)))].mean(axis=1)


@mistake("bootstrap_means", "The last value is never drawn. rng.integers leaves out its upper end.")
def last_left_out(y, size, rng):
    return y[rng.integers(0, len(y) - 1, (size, len(y)))].mean(axis=1)


@mistake("bootstrap_means", "Those are single resampled values. Each result is the mean of a resample of n.")
def single_values(y, size, rng):
    return rng.choice(y, size)


@mistake("bootstrap_means", "Those come from the CLT's Normal, which is what we mean to test. Resample y itself.")
def from_the_normal(y, size, rng):
    return rng.normal(y.mean(), y.std(ddof=1) / math.sqrt(len(y)), size)


@correct("bootstrap_means")
def in_plain_python(y, size, rng):
    values = list(y)
    return [statistics.fmean(random.choices(values, k=len(values))) for _ in range(size)]


@correct("bootstrap_means")
def by_counts(y, size, rng):
    return rng.multinomial(len(y), np.full(len(y), 1 / len(y)), size) @ y / len(y)


@mistake("clt_coverage", "The intervals are too narrow: np.std divides by n unless it is given ddof=1.")
def divisor_n(y, level, size, rng):
    misses, errors = misses_and_errors(y, size, rng, ddof=0)
    return np.mean(misses <= multiple(level) * errors)


@mistake("clt_coverage", "Every interval has been given the SD of y. Each must use its own resample's SD.")
def one_sd_for_all(y, level, size, rng):
    misses, _ = misses_and_errors(y, size, rng)
    return np.mean(misses <= multiple(level) * y.std(ddof=1) / math.sqrt(len(y)))


@mistake("clt_coverage", "1.96 serves only for 95%. Work the multiple out from `level`.")
def always_95(y, level, size, rng):
    misses, errors = misses_and_errors(y, size, rng)
    return np.mean(misses <= 1.96 * errors)


@mistake("clt_coverage", SINGLE_POINT)
def ends_left_out(y, level, size, rng):
    misses, errors = misses_and_errors(y, size, rng)
    return np.mean(misses < multiple(level) * errors)


@mistake("clt_coverage", "Every interval covers. Test for the mean of the original y, and resample with replacement.")
def own_mean(y, level, size, rng):
    _, errors = misses_and_errors(y, size, rng)
    return np.mean(multiple(level) * errors >= 0)


@correct("clt_coverage")
def one_at_a_time(y, level, size, rng):
    z, hits = statistics.NormalDist().inv_cdf(0.5 + level / 2), 0
    for _ in range(size):
        resample = random.choices(y.tolist(), k=len(y))
        mean = sum(resample) / len(y)
        error = math.sqrt(sum((value - mean) ** 2 for value in resample) / (len(y) - 1) / len(y))
        hits += mean - z * error <= y.mean() <= mean + z * error
    return hits / size


@correct("clt_coverage")
def in_columns(y, level, size, rng):
    resamples = y[np.random.randint(len(y), size=(len(y), size))]
    means, reach = resamples.mean(axis=0), multiple(level) * np.sqrt(resamples.var(axis=0) / (len(y) - 1))
    return 1 - np.mean((means + reach < y.mean()) | (means - reach > y.mean()))
