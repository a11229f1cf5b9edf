import math

from scipy import stats

from grader.authoring.variants import correct, mistake


def geometric(k, w):
    return math.exp(-w) * (1 - math.exp(-w)) ** (k - 1)


@mistake("yule_simon_joint", "The formula holds only for w > 0 and k ≥ 1. Elsewhere the density is 0.")
def no_support(k, w, rho):
    return geometric(k, w) * rho * math.exp(-rho * w)


@mistake("yule_simon_joint", "That is only P(K = k | W = w). Multiply by the density of W.")
def conditional_only(k, w, rho):
    return geometric(k, w) if k >= 1 and w > 0 else 0


@mistake("yule_simon_joint", "W's density has lost its leading factor, so it does not integrate to 1.")
def no_factor(k, w, rho):
    return geometric(k, w) * math.exp(-rho * w) if k >= 1 and w > 0 else 0


@mistake("yule_simon_joint", "That has k failures. The kth trial is the success, so there is one fewer.")
def one_more_failure(k, w, rho):
    return geometric(k + 1, w) * rho * math.exp(-rho * w) if k >= 1 and w > 0 else 0


@mistake("yule_simon_joint", "ρ is W's rate, but it is used as the scale, which is 1 / rate.")
def rate_as_scale(k, w, rho):
    return geometric(k, w) * math.exp(-w / rho) / rho if k >= 1 and w > 0 else 0


@correct("yule_simon_joint")
def library_densities(k, w, rho):
    return stats.geom.pmf(k, math.exp(-w)) * stats.expon.pdf(w, scale=1 / rho) if w > 0 else 0


@correct("yule_simon_joint")
def powers_collected(k, w, rho):
    return (k > 0 and w > 0) * rho * math.exp(-(rho + k) * w) * math.expm1(w) ** (k - 1)
