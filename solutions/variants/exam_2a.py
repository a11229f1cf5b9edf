import math

import numpy as np
from scipy import special, stats

from grader.authoring.variants import correct, mistake

NO_COEFFICIENT = "That is for one ordering of the sample. The coefficient, which counts the orderings, is missing."


@mistake("multinomial_pmf", NO_COEFFICIENT)
def one_ordering(counts, n, theta):
    return np.prod(theta**counts) * (sum(counts) == n)


@mistake("multinomial_pmf", "Counts that do not total n can't occur, so their probability is 0.")
def total_unchecked(counts, n, theta):
    return math.factorial(n) * math.prod(t**c / math.factorial(c) for c, t in zip(counts, theta, strict=True))


@mistake("multinomial_pmf", "The factorials in the denominator are multiplied, not added.")
def factorials_added(counts, n, theta):
    return math.factorial(n) / sum(map(math.factorial, counts)) * np.prod(theta**counts) * (sum(counts) == n)


@mistake("multinomial_pmf", None)
def caret_for_power(counts, n, theta):
    return math.factorial(n) / math.prod(map(math.factorial, counts)) * np.prod(theta ^ counts)


@correct("multinomial_pmf")
def integer_arrays(counts, n, theta):
    coefficient = math.factorial(n) // np.prod([math.factorial(count) for count in counts])
    return coefficient * np.prod(theta**counts) if sum(counts) == n else 0


@correct("multinomial_pmf")
def library_pmf(counts, n, theta):
    return stats.multinomial.pmf(counts, n, theta)


@mistake("multinomial_log_pmf", NO_COEFFICIENT)
def log_of_one_ordering(counts, theta):
    return counts @ np.log(theta)


@mistake("multinomial_log_pmf", "Γ(n) is (n − 1)!, so the log of n! is lgamma(n + 1).")
def gamma_unshifted(counts, theta):
    return special.gammaln(sum(counts)) - special.gammaln(counts).sum() + counts @ np.log(theta)


@mistake("multinomial_log_pmf", "The product of the powers underflows to 0 before its log is taken. Add logs instead.")
def log_taken_last(counts, theta):
    return special.gammaln(sum(counts) + 1) - special.gammaln(counts + 1).sum() + np.log(np.prod(theta**counts))


@correct("multinomial_log_pmf")
def big_integers(counts, theta):
    coefficient = math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))
    return math.log(coefficient) + sum(c * math.log(t) for c, t in zip(counts, theta, strict=True))


@correct("multinomial_log_pmf")
def library_log_pmf(counts, theta):
    return stats.multinomial.logpmf(counts, counts.sum(), theta)


@mistake("binomial_as_multinomial", "The second count is that of the failures, not of all the trials.")
def trials_as_second_count(x, n, theta):
    return [x, n], [theta, 1 - theta]


@mistake("binomial_as_multinomial", "The successes come first, in the counts and in the shares.")
def failures_first(x, n, theta):
    return [n - x, x], [1 - theta, theta]


@mistake("binomial_as_multinomial", "The shares are the population's, which come from `theta`, not the sample's.")
def sample_shares(x, n, theta):
    return [x, n - x], [x / n, 1 - x / n]


@correct("binomial_as_multinomial")
def as_tuples(x, n, theta):
    return (x, n - x), (theta, 1 - theta)


@correct("binomial_as_multinomial")
def as_one_array(x, n, theta):
    first = np.array([x, theta])
    return np.column_stack([first, [n, 1] - first])
