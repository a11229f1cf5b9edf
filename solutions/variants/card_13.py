import math

import numpy as np
from scipy import integrate, special, stats

from grader.authoring.variants import correct, mistake


def geometric(k, w):
    return math.exp(-w) * (1 - math.exp(-w)) ** (k - 1)


@mistake("yule_simon_integral", "W's density has lost its leading factor, so it does not integrate to 1.")
def no_factor(k, rho, upper):
    return integrate.quad(lambda w: geometric(k, w) * math.exp(-rho * w), 0, upper)[0]


@mistake("yule_simon_integral", "The integrand has k failures. The kth trial is the success, so there is one fewer.")
def from_zero(k, rho, upper):
    return integrate.quad(lambda w: geometric(k + 1, w) * rho * math.exp(-rho * w), 0, upper)[0]


@mistake("yule_simon_integral", "ρ is W's rate, but it is used as the scale, which is 1 / rate.")
def rate_as_scale(k, rho, upper):
    return integrate.quad(lambda w: geometric(k, w) * math.exp(-w / rho) / rho, 0, upper)[0]


@mistake("yule_simon_integral", "That is the whole PMF, whatever `upper` is. Stop the integral there.")
def upper_ignored(k, rho, upper):
    return rho * special.beta(k, rho + 1)


@mistake("yule_simon_integral", "quad returns the integral and an estimate of its error. Return only the first.")
def with_error(k, rho, upper):
    return integrate.quad(lambda w: geometric(k, w) * rho * math.exp(-rho * w), 0, upper)


@correct("yule_simon_integral")
def incomplete_beta(k, rho, upper):
    return rho * special.beta(k, rho + 1) * special.betainc(k, rho + 1, -math.expm1(-upper))


@correct("yule_simon_integral")
def on_a_grid(k, rho, upper):
    w = np.linspace(0, upper, 4001)
    return integrate.simpson(rho * np.exp(-(rho + 1) * w) * (1 - np.exp(-w)) ** (k - 1), x=w)


@correct("yule_simon_integral")
def from_the_mean(k, rho, upper):
    return integrate.quad(lambda w: (1 - 1 / math.exp(w)) ** (k - 1) * rho / math.exp((rho + 1) * w), 0, upper)[0]


@correct("yule_simon_integral", slow=True)
def library_laws(k, rho, upper):
    return integrate.quad(lambda w: stats.geom.pmf(k, np.exp(-w)) * stats.expon.pdf(w, scale=1 / rho), 0, upper)[0]
