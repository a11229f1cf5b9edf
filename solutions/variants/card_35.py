import math

import numpy as np

from grader.authoring.variants import correct, mistake


def gaps(y, simulations, summary, distance):
    return [distance(summary(y), summary(z)) for z in simulations]


@mistake(
    "tolerance_from_pilot", "That ε rejects `share` of the run and accepts the rest. Small distances are accepted."
)
def upper_tail(y, simulations, summary, distance, share):
    return np.quantile(gaps(y, simulations, summary, distance), 1 - share)


@mistake("tolerance_from_pilot", "np.percentile takes a percentage from 0 to 100. `share` is a fraction.")
def share_as_percent(y, simulations, summary, distance, share):
    return np.percentile(gaps(y, simulations, summary, distance), share)


@mistake("tolerance_from_pilot", "It compares the data sets themselves. Pass each through `summary` first.")
def skips_the_summary(y, simulations, summary, distance, share):
    return np.quantile([distance(z, y) for z in simulations], share)


@mistake("tolerance_from_pilot", "It picks a distance by its position without sorting them first.")
def not_sorted(y, simulations, summary, distance, share):
    return gaps(y, simulations, summary, distance)[int(share * len(simulations))]


@mistake("tolerance_from_pilot", "That is a share of the largest distance, not one that this share of them lie below.")
def share_of_the_largest(y, simulations, summary, distance, share):
    return share * max(gaps(y, simulations, summary, distance))


@correct("tolerance_from_pilot")
def smallest_that_suffices(y, simulations, summary, distance, share):
    return sorted(gaps(y, simulations, summary, distance))[math.ceil(share * len(simulations)) - 1]


@correct("tolerance_from_pilot")
def by_position(y, simulations, summary, distance, share):
    return sorted(gaps(y, simulations, summary, distance))[int(share * len(simulations))]


@correct("tolerance_from_pilot")
def weibull_positions(y, simulations, summary, distance, share):
    return np.percentile(gaps(y, simulations, summary, distance), 100 * share, method="weibull")
