import math

from scipy import special, stats

from grader.authoring.variants import correct, mistake


def beta_density(t, a, b):
    return t ** (a - 1) * (1 - t) ** (b - 1) / special.beta(a, b)


@mistake("t_given_k_density", "The Jacobian is missing: a change of variable multiplies the density by |dw/dt|.")
def no_jacobian(t, k, rho):
    return beta_density(t, rho + 2, k)


@mistake("t_given_k_density", "The first shape is 1 too small. A Beta's shapes are 1 more than its powers.")
def power_as_shape(t, k, rho):
    return beta_density(t, rho, k)


@mistake("t_given_k_density", "That is the density of 1 − T: the two shapes are swapped.")
def shapes_swapped(t, k, rho):
    return beta_density(t, k, rho + 1)


@mistake("t_given_k_density", "That is only proportional to the density. Divide by its integral over t.")
def unnormalised(t, k, rho):
    return t**rho * (1 - t) ** (k - 1)


@correct("t_given_k_density")
def library_density(t, k, rho):
    return stats.beta.pdf(t, rho + 1, k)


@correct("t_given_k_density")
def through_w(t, k, rho):
    w = -math.log(t)
    constant = math.gamma(k + rho + 1) / (math.factorial(k - 1) * math.gamma(rho + 1))
    return constant * math.exp(-(rho + 1) * w) * (1 - math.exp(-w)) ** (k - 1) / t
