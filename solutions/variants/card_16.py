import math

from scipy import special, stats

from grader.authoring.variants import correct, mistake


@mistake("w_given_k_kernel", "That is only P(K = k | W = w). The density of W depends on w too, so it stays.")
def no_prior(w, k, rho):
    return math.exp(-w) * (1 - math.exp(-w)) ** (k - 1)


@mistake("w_given_k_kernel", "The factor for the one success is missing. It depends on w, so it can't be dropped.")
def no_success(w, k, rho):
    return (1 - math.exp(-w)) ** (k - 1) * math.exp(-rho * w)


@mistake("w_given_k_kernel", "That has k failures. The kth trial is the success, so there is one fewer.")
def one_more_failure(w, k, rho):
    return (1 - math.exp(-w)) ** k * math.exp(-(rho + 1) * w)


@mistake("w_given_k_kernel", "ρ is W's rate, but it is used as the scale, which is 1 / rate.")
def rate_as_scale(w, k, rho):
    return math.exp(-w) * (1 - math.exp(-w)) ** (k - 1) * math.exp(-w / rho)


@correct("w_given_k_kernel")
def whole_joint(w, k, rho):
    return stats.geom.pmf(k, math.exp(-w)) * stats.expon.pdf(w, scale=1 / rho)


@correct("w_given_k_kernel")
def normalised(w, k, rho):
    return math.exp((k - 1) * math.log(-math.expm1(-w)) - (rho + 1) * w - special.betaln(k, rho + 1))
