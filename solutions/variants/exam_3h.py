import statistics

import numpy as np
from scipy import special, stats

from grader.authoring.variants import correct, mistake


def levels(means):
    return np.arange(1, len(means) + 1) / (len(means) + 1)


@mistake("plot_normal_qq", "The i-th Normal quantile belongs with the i-th smallest mean. Sort the means.")
def unsorted(means, ax):
    ax.plot(special.ndtri(levels(means)), means, ".")


@mistake("plot_normal_qq", "The Normal's quantiles go across, and the means go up.")
def swapped(means, ax):
    ax.plot(np.sort(means), special.ndtri(levels(means)), ".")


@mistake("plot_normal_qq", "The means are in place. Across go the standard Normal's quantiles at their levels.")
def against_levels(means, ax):
    ax.plot(levels(means), np.sort(means), ".")


@mistake("plot_normal_qq", "The Normal's quantiles are in place. Up go the means themselves, in their own units.")
def standardised(means, ax):
    ax.plot(special.ndtri(levels(means)), (np.sort(means) - means.mean()) / means.std(), ".")


@correct("plot_normal_qq")
def scipy_probplot(means, ax):
    stats.probplot(means, plot=ax)


@correct("plot_normal_qq")
def at_the_percentiles(means, ax):
    across = [statistics.NormalDist().inv_cdf(percent / 100) for percent in range(1, 100)]
    ax.scatter(across, np.percentile(means, range(1, 100)))
    ax.axline((0, means.mean()), slope=means.std())
