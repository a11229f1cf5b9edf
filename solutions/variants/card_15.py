import math

from scipy import stats

from grader.authoring.variants import correct, mistake


@mistake("k_given_w_pmf", "That law starts at k = 0, as R's dgeom does. K starts at 1.")
def from_zero(k, w):
    return math.exp(-w) * (1 - math.exp(-w)) ** k


@mistake("k_given_w_pmf", "exp(−w) and 1 − exp(−w) have changed places. See which of them f raises to k − 1.")
def chances_swapped(k, w):
    return (1 - math.exp(-w)) * math.exp(-w) ** (k - 1)


@mistake("k_given_w_pmf", "That is only proportional to the PMF. Divide by its sum over k.")
def unnormalised(k, w):
    return (1 - math.exp(-w)) ** (k - 1)


@mistake("k_given_w_pmf", None)
def caret_for_power(k, w):
    return math.exp(-w) * (1 - math.exp(-w)) ^ (k - 1)


@correct("k_given_w_pmf")
def library_pmf(k, w):
    return stats.geom(math.exp(-w)).pmf(k)


@correct("k_given_w_pmf")
def difference_of_tails(k, w):
    failure = -math.expm1(-w)
    return failure ** (k - 1) - failure**k
