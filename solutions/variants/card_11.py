import math

from scipy import special, stats

from grader.authoring.variants import correct, mistake


@mistake("yule_simon_pmf", "These probabilities sum to 1/ρ. A factor is missing.")
def no_factor(k, rho):
    return special.beta(k, rho + 1)


@mistake("yule_simon_pmf", "The Beta function's second argument is 1 too small: this gives f(1; ρ) = 1.")
def shape_not_raised(k, rho):
    return rho * special.beta(k, rho)


@mistake("yule_simon_pmf", "That is f(k + 1; ρ). The law starts at k = 1, not at 0.")
def from_zero(k, rho):
    return rho * special.beta(k + 1, rho + 1)


@mistake("yule_simon_pmf", None)
def library_pmf(k, rho):
    return stats.yulesimon.pmf(k, rho)


@correct("yule_simon_pmf")
def by_ratios(k, rho):
    f = rho / (rho + 1)
    for j in range(1, k):
        f *= j / (j + rho + 1)
    return f


@correct("yule_simon_pmf")
def by_factorials(k, rho):
    return rho * math.factorial(k - 1) * math.gamma(rho + 1) / math.gamma(k + rho + 1)
