import random
import statistics

import numpy as np

from grader.authoring.variants import correct, mistake


def replicates(y, statistic, size, rng, length=None):
    return [statistic(resample) for resample in y[rng.integers(len(y), size=(size, length or len(y)))]]


@mistake(
    "bootstrap_standard_error",
    "The SD is divided by √size. That is the Monte Carlo error of the replicates' mean, not the statistic's error.",
)
def over_root_size(y, statistic, size, rng):
    return np.std(replicates(y, statistic, size, rng), ddof=1) / np.sqrt(size)


@mistake(
    "bootstrap_standard_error", "The SD is divided by √n. The replicates' spread already reflects the sample size."
)
def over_root_n(y, statistic, size, rng):
    return np.std(replicates(y, statistic, size, rng), ddof=1) / np.sqrt(len(y))


@mistake("bootstrap_standard_error", "That is the replicates' variance. A standard error is on the scale of the data.")
def variance(y, statistic, size, rng):
    return np.var(replicates(y, statistic, size, rng), ddof=1)


@mistake("bootstrap_standard_error", "Without replacement, every resample is y in another order, and nothing varies.")
def without_replacement(y, statistic, size, rng):
    return np.std([statistic(resample) for resample in rng.permuted(np.tile(y, (size, 1)), axis=1)], ddof=1)


@mistake("bootstrap_standard_error", "It always bootstraps the mean. Use the `statistic` that is passed in.")
def always_the_mean(y, statistic, size, rng):
    return rng.choice(y, (size, len(y))).mean(axis=1).std(ddof=1)


@mistake("bootstrap_standard_error", "The first value is never drawn. Python's indices start at 0.")
def counts_from_one(y, statistic, size, rng):
    return np.std(replicates(y[1:], statistic, size, rng, len(y)), ddof=1)


@mistake("bootstrap_standard_error", None)
def formula_for_the_mean(y, statistic, size, rng):
    return np.std(y, ddof=1) / np.sqrt(len(y))


@mistake("bootstrap_standard_error", None)
def resamples_of_length_size(y, statistic, size, rng):
    return np.std(replicates(y, statistic, size, rng, size), ddof=1)


@mistake("bootstrap_standard_error", None, slow=True)
def ignores_size(y, statistic, size, rng):
    return np.std(replicates(y, statistic, 1000, rng), ddof=1)


@correct("bootstrap_standard_error")
def one_resample_at_a_time(y, statistic, size, rng):
    return np.std([statistic(rng.choice(y, len(y), replace=True)) for _ in range(size)])


@correct("bootstrap_standard_error")
def standard_library(y, statistic, size, rng):
    return statistics.stdev(statistic(random.choices(list(y), k=len(y))) for _ in range(size))
