import math
import statistics

import numpy as np
from scipy import special, stats

from grader.authoring.variants import correct, mistake

INDEPENDENT = "The SE treats θ̂₁ and θ̂₂ as independent. The variance of their difference has a covariance term."
COVARIANCE_SIGN = "The covariance term has the wrong sign. A negative covariance makes a difference vary more."


@mistake("multinomial_covariance", "That is the covariance for a sample of one. Every entry is divided by n.")
def for_one_person(counts):
    theta = counts / counts.sum()
    return np.diag(theta) - np.outer(theta, theta)


@mistake("multinomial_covariance", "`theta * theta.T` works entry by entry on a 1-D array. Use np.outer.")
def no_outer_product(counts):
    theta = counts / counts.sum()
    return (np.diag(theta) - theta * theta.T) / counts.sum()


@mistake("multinomial_covariance", "The entries off the diagonal have lost their minus sign.")
def positive_covariances(counts):
    theta = counts / counts.sum()
    return abs(np.diag(theta) - np.outer(theta, theta)) / counts.sum()


@correct("multinomial_covariance")
def entry_by_entry(counts):
    n = sum(counts)
    return [[a / n * ((i == j) - b / n) / n for j, b in enumerate(counts)] for i, a in enumerate(counts)]


@correct("multinomial_covariance")
def from_indicators(counts):
    return np.cov(np.eye(len(counts)), fweights=counts, ddof=0) / counts.sum()


@mistake("share_standard_errors", "Those are the variances. Take their square roots.")
def variances(counts):
    theta = counts / counts.sum()
    return theta * (1 - theta) / counts.sum()


@mistake("share_standard_errors", "The divisor is n, not the n − 1 of a sample variance.")
def divisor_of_var(counts):
    theta = counts / counts.sum()
    return np.sqrt(theta * (1 - theta) / (counts.sum() - 1))


@mistake("share_standard_errors", "Each share rests on the whole sample. Divide by n, not by its own count.")
def own_count(counts):
    theta = counts / counts.sum()
    return np.sqrt(theta * (1 - theta) / counts)


@correct("share_standard_errors")
def from_counts(counts):
    n = sum(counts)
    return [math.sqrt(count * (n - count) / n**3) for count in counts]


@correct("share_standard_errors")
def binomial_sds(counts):
    return stats.binom.std(counts.sum(), counts / counts.sum()) / counts.sum()


def margin(counts, cross=2):
    """γ̂ and its SE. The right weight for θ̂₁θ̂₂ in the variance is 2."""
    n = sum(counts)
    a, b = counts[0] / n, counts[1] / n
    return a - b, math.sqrt(abs(a * (1 - a) + b * (1 - b) + cross * a * b) / n)


@mistake("margin_estimate", INDEPENDENT)
def as_independent(counts):
    return margin(counts, cross=0)


@mistake("margin_estimate", COVARIANCE_SIGN)
def variance_of_sum(counts):
    return margin(counts, cross=-2)


@mistake("margin_estimate", "The covariance enters the variance of a difference twice.")
def covariance_once(counts):
    return margin(counts, cross=1)


@mistake("margin_estimate", "The second number is the variance. Take its square root.")
def variance_for_se(counts):
    estimate, se = margin(counts)
    return estimate, se**2


@correct("margin_estimate")
def directly(counts):
    return list(margin(counts))


@correct("margin_estimate")
def as_mean_of_votes(counts):
    votes = np.repeat([1, -1, 0], [counts[0], counts[1], counts[2:].sum()])
    return votes.mean(), votes.std() / np.sqrt(len(votes))


def wald(estimate, se, z):
    return estimate - z * se, estimate + z * se


@mistake("margin_interval", INDEPENDENT)
def interval_as_independent(counts, level):
    return wald(*margin(counts, cross=0), special.ndtri((1 + level) / 2))


@mistake("margin_interval", COVARIANCE_SIGN)
def interval_for_sum(counts, level):
    return wald(*margin(counts, cross=-2), special.ndtri((1 + level) / 2))


@mistake("margin_interval", "That quantile leaves 1 − level in each tail. The two tails must share it.")
def one_sided(counts, level):
    return wald(*margin(counts), special.ndtri(level))


@mistake("margin_interval", "1.96 is for a level of 0.95 only. Work the quantile out from `level`.")
def always_95(counts, level):
    return wald(*margin(counts), 1.96)


@mistake("margin_interval", "The ends are the wrong way round: the lower tail's quantile is negative.")
def ends_swapped(counts, level):
    return wald(*margin(counts), special.ndtri((1 - level) / 2))


@correct("margin_interval")
def library_interval(counts, level):
    return stats.norm.interval(level, *margin(counts))


@correct("margin_interval")
def standard_library(counts, level):
    normal = statistics.NormalDist(*margin(counts))
    return [normal.inv_cdf((1 - level) / 2), normal.inv_cdf((1 + level) / 2)]


@mistake("multinomial_information", "That is the Hessian. The information is its negative.")
def hessian(counts):
    return -(counts.sum() ** 2) * (np.diag(1 / counts[:-1]) + 1 / counts[-1])


@mistake("multinomial_information", "The term nₚ log θₚ is left out, but θₚ depends on every free share.")
def last_term_dropped(counts):
    return counts.sum() ** 2 * np.diag(1 / counts[:-1])


@mistake("multinomial_information", "The mixed derivatives are not 0: the term nₚ log θₚ involves every free share.")
def no_mixed_derivatives(counts):
    return counts.sum() ** 2 * np.diag(1 / counts[:-1] + 1 / counts[-1])


@correct("multinomial_information")
def second_derivatives(counts):
    n, free = sum(counts), range(len(counts) - 1)
    return [[n * n / counts[-1] + (i == j) * n * n / counts[j] for j in free] for i in free]


@correct("multinomial_information")
def inverse_covariance(counts):
    theta = counts[:-1] / counts.sum()
    return np.linalg.inv((np.diag(theta) - np.outer(theta, theta)) / counts.sum())


def bordered(block, sign=-1):
    edge = sign * block.sum(axis=0, keepdims=True)
    return np.block([[block, edge.T], [edge, block.sum()]])


@mistake("covariance_from_information", "That covers the free shares only. Add the last share's row and column.")
def free_block_only(information):
    return np.linalg.inv(information)


@mistake("covariance_from_information", "That takes each entry's reciprocal. A matrix inverse is np.linalg.inv.")
def reciprocals(information):
    return bordered(1 / information)


@mistake("covariance_from_information", "The last share falls as the others rise, so its covariances are negative.")
def border_sign(information):
    return bordered(np.linalg.inv(information), sign=1)


@correct("covariance_from_information")
def rows_sum_to_zero(information):
    return bordered(np.linalg.solve(information, np.eye(len(information))))


@correct("covariance_from_information")
def padded_in_turn(information):
    block = np.linalg.inv(information).tolist()
    rows = [[*row, -sum(row)] for row in block]
    return [*rows, [-sum(column) for column in zip(*rows, strict=True)]]
