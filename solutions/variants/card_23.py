import math

import numpy as np
from scipy import integrate, stats

from grader.authoring.variants import correct, mistake


def normal(e, sigma):
    return np.exp(-((e / sigma) ** 2) / 2) / (sigma * math.sqrt(2 * math.pi))


def g(b, scale):
    return 2 / (math.pi * scale * (1 + (b / scale) ** 2) ** 2)


def integrals(residuals, sigma, scale):
    b = np.linspace(-12, 12, 481)
    return normal(residuals[:, :, None] - b, sigma).prod(axis=1) @ g(b, scale) * 0.05


@mistake("random_intercept_loglik", "Each observation got an intercept of its own. A group's members share one b.")
def one_integral_each(y, x, beta, sigma, scale):
    return np.log(integrals((y - beta * x).reshape(-1, 1), sigma, scale)).sum()


@mistake(
    "random_intercept_loglik", "All the groups share one intercept here. Each group has its own, so its own integral."
)
def one_integral_in_all(y, x, beta, sigma, scale):
    return np.log(integrals((y - beta * x).reshape(1, -1), sigma, scale)).sum()


@mistake("random_intercept_loglik", "That sets every intercept to 0, where it should be averaged over its law.")
def intercepts_at_zero(y, x, beta, sigma, scale):
    return np.log(normal(y - beta * x, sigma)).sum()


@mistake("random_intercept_loglik", "The columns were taken as groups. Each row is a group.")
def columns_as_groups(y, x, beta, sigma, scale):
    return np.log(integrals((y - beta * x).T, sigma, scale)).sum()


@mistake("random_intercept_loglik", "That is the likelihood. Its natural log was asked for.")
def no_log(y, x, beta, sigma, scale):
    return integrals(y - beta * x, sigma, scale).prod()


@correct("random_intercept_loglik")
def quad_over_the_line(y, x, beta, sigma, scale):
    def integrand(b, residuals):
        return g(b, scale) * math.prod(normal(r - b, sigma) for r in residuals)

    return sum(math.log(integrate.quad(integrand, -np.inf, np.inf, args=(row,))[0]) for row in (y - beta * x).tolist())


@correct("random_intercept_loglik", slow=True)
def quad_with_scipy_densities(y, x, beta, sigma, scale):
    def integrand(b, k):
        return stats.t.pdf(b, 3, scale=scale / math.sqrt(3)) * stats.norm.pdf(y[k], beta * x[k] + b, sigma).prod()

    return np.log(math.prod(integrate.quad(integrand, -12, 12, args=(k,))[0] for k in range(len(y))))
