import math
from functools import cache

import numpy as np
from scipy.integrate import quad

from grader.authoring.variants import correct, mistake

FISHER = "That is Fisher's urn, where balls are taken independently. In Wallenius's they compete, one draw at a time."
NO_WAYS = "The binomial coefficients in front of the integral are missing."
QUAD = "quad over t misses the integrand's mass, which in a large urn lies extremely close to 0."


def ways(x, m):
    return math.prod(map(math.comb, m.tolist(), x.tolist()))


def over_t(x, powers):
    pairs = list(zip(powers.tolist(), x.tolist(), strict=True))
    return quad(lambda t: math.prod((1 - t**power) ** count for power, count in pairs), 0, 1)[0]


def over_log_s(x, omega, d):
    s = np.exp(np.arange(-30, 12, 0.02))
    return d * 0.02 * np.sum(s * np.exp(-d * s) * np.prod((-np.expm1(-omega * s[:, None])) ** x, axis=1))


def fisher(x, m, omega):
    series = np.ones(1)
    for balls, weight in zip(m.tolist(), omega, strict=True):
        series = np.convolve(series, [math.comb(balls, k) * weight**k for k in range(balls + 1)])
    return ways(x, m) * np.prod(omega**x) / series[x.sum()]


def recursion(x, m, omega):
    m, omega = m.tolist(), omega.tolist()

    @cache
    def chance(x):
        d = sum(w * (balls - taken) for w, balls, taken in zip(omega, m, x, strict=True))
        last = [j for j, taken in enumerate(x) if taken]
        steps = (chance((*x[:j], x[j] - 1, *x[j + 1 :])) * omega[j] * (m[j] - x[j] + 1) / (d + omega[j]) for j in last)
        return sum(steps) if last else 1.0

    return chance(tuple(x.tolist()))


@mistake("wallenius_pmf", FISHER)
def fishers_urn(x, m, omega):
    return fisher(x, m, omega)


@mistake("wallenius_pmf", NO_WAYS)
def integral_alone(x, m, omega):
    return over_t(x, omega / (omega @ (m - x)))


@mistake("wallenius_pmf", "d is the weight of the balls left in the urn, not of all the balls.")
def whole_urn(x, m, omega):
    return ways(x, m) * over_t(x, omega / (omega @ m))


@mistake("wallenius_pmf", "The power of t is ωⱼ / d. Without brackets, t ** w / d divides after raising.")
def no_brackets(x, m, omega):
    d = omega @ (m - x)
    return ways(x, m) * quad(lambda t: np.prod((1 - t**omega / d) ** x), 0, 1)[0]


@mistake("wallenius_pmf", "quad returns the integral and an error estimate. Keep the first only.")
def both_of_quads_results(x, m, omega):
    d = omega @ (m - x)
    return np.prod(list(map(math.comb, m, x))) * np.array(quad(lambda t: np.prod((1 - t ** (omega / d)) ** x), 0, 1))


@correct("wallenius_pmf")
def as_typed(x, m, omega):
    return ways(x, m) * over_t(x, omega / (omega @ (m - x)))


@correct("wallenius_pmf")
def ball_by_ball(x, m, omega):
    return recursion(x, m, omega)


@mistake("wallenius_pmf_large", FISHER)
def fishers_large_urn(x, m, omega):
    return fisher(x, m, omega)


@mistake("wallenius_pmf_large", QUAD)
def plain_quad(x, m, omega):
    d = omega @ (m - x)
    return ways(x, m) * over_t(x, omega / d) if d else 1.0


@mistake("wallenius_pmf_large", "An emptied urn has d = 0, where the formula breaks down. How likely is that result?")
def emptied_urn_forgotten(x, m, omega):
    return ways(x, m) * over_log_s(x, omega, omega @ (m - x))


@mistake("wallenius_pmf_large", NO_WAYS)
def large_integral_alone(x, m, omega):
    d = omega @ (m - x)
    return over_log_s(x, omega, d) if d else 1.0


@correct("wallenius_pmf_large")
def cached_recursion(x, m, omega):
    return recursion(x, m, omega)


@correct("wallenius_pmf_large")
def change_of_variable(x, m, omega):
    d = omega @ (m - x)
    return ways(x, m) * over_log_s(x, omega, d) if d else 1
