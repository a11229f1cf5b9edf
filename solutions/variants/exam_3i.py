import random
import statistics

import numpy as np

from grader.authoring.variants import correct, mistake


def resampled_means(y, size, rng):
    return rng.choice(y, (size, len(y))).mean(axis=1)


def tails(level):
    return [(1 - level) / 2, (1 + level) / 2]


@mistake("bootstrap_interval", "Those are quantiles of single incomes. The interval needs those of resamples' means.")
def of_the_incomes(y, level, size, rng):
    return np.quantile(y, tails(level))


@mistake("bootstrap_interval", "That leaves 1 − level in each tail. The two tails must share it.")
def whole_tails(y, level, size, rng):
    return np.quantile(resampled_means(y, size, rng), [1 - level, level])


@mistake("bootstrap_interval", "np.percentile takes levels from 0 to 100. For levels from 0 to 1, use np.quantile.")
def as_percents(y, level, size, rng):
    return np.percentile(resampled_means(y, size, rng), tails(level))


@mistake("bootstrap_interval", "2.5% and 97.5% serve only for 95%. Work the two levels out from `level`.")
def always_95(y, level, size, rng):
    return np.quantile(resampled_means(y, size, rng), [0.025, 0.975])


@mistake("bootstrap_interval", "That is the basic interval, reflected about ȳ. Return the quantiles as they are.")
def reflected(y, level, size, rng):
    return 2 * y.mean() - np.quantile(resampled_means(y, size, rng), tails(level))[::-1]


@mistake("bootstrap_interval", "That is symmetric, from the means' SD. The percentile interval takes their quantiles.")
def from_the_sd(y, level, size, rng):
    law = statistics.NormalDist(y.mean(), resampled_means(y, size, rng).std())
    return [law.inv_cdf(chance) for chance in tails(level)]


@mistake("bootstrap_interval", "Without replacement, every resample is y in another order. Draw with replacement.")
def no_replacement(y, level, size, rng):
    return np.quantile(rng.permuted(np.tile(y, (size, 1)), axis=1).mean(axis=1), tails(level))


@mistake("bootstrap_interval", None, slow=True)
def size_ignored(y, level, size, rng):
    return np.quantile(resampled_means(y, 10_000, rng), tails(level))


@mistake("bootstrap_interval", None)
def seeds_itself(y, level, size, rng):
    return np.quantile(resampled_means(y, size, np.random.default_rng(1)), tails(level))


@correct("bootstrap_interval")
def by_rank(y, level, size, rng):
    values = y.tolist()
    means = sorted(sum(random.choices(values, k=len(y))) / len(y) for _ in range(size))
    outside = int(size * (1 - level) / 2)
    return means[outside], means[-1 - outside]


@correct("bootstrap_interval")
def weibull_positions(y, level, size, rng):
    means = rng.multinomial(len(y), np.full(len(y), 1 / len(y)), size) @ y / len(y)
    return np.quantile(means, tails(level), method="weibull")
