import math

import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("w_from_t", "The sign is lost. W is positive, and the log of a number below 1 is negative.")
def no_minus(t):
    return math.log(t)


@mistake("w_from_t", "That is the map from w to t. This step needs its inverse.")
def wrong_way(t):
    return math.exp(-t)


@mistake("w_from_t", "That log is to base 10. The inverse of exp is the natural log.")
def base_ten(t):
    return -math.log10(t)


@mistake("w_from_t", "That inverts t = 1 − exp(−w), the exponential CDF. Here t = exp(−w).")
def inverse_cdf(t):
    return -np.log(1 - t)


@correct("w_from_t")
def log_of_reciprocal(t):
    return np.log(1 / t)


@correct("w_from_t")
def from_base_two(t):
    return abs(math.log2(t)) * math.log(2)
