import math

import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("ar1_standard_error", "σ / √M is for independent draws. The covariances between draws are missing.")
def independent(sigma, rho, size):
    return sigma / math.sqrt(size)


@mistake(
    "ar1_standard_error", "The factor (1 + ρ) / (1 − ρ) is the limit for a long run. The exact value is asked for."
)
def long_run(sigma, rho, size):
    return sigma * math.sqrt((1 + rho) / (1 - rho) / size)


@mistake(
    "ar1_standard_error", "Each pair of draws counts once, but Cov(θᵢ, θⱼ) and Cov(θⱼ, θᵢ) both belong in the sum."
)
def pairs_once(sigma, rho, size):
    return sigma * math.sqrt(size + sum((size - h) * rho**h for h in range(1, size))) / size


@mistake("ar1_standard_error", "That is the variance of the mean. The standard error is its square root.")
def variance(sigma, rho, size):
    return sigma**2 * (size + 2 * sum((size - h) * rho**h for h in range(1, size))) / size**2


@mistake(
    "ar1_standard_error", "The sum starts at lag 0, as range does, so each draw's own variance counts three times."
)
def from_lag_zero(sigma, rho, size):
    return sigma * math.sqrt(size + 2 * sum((size - h) * rho**h for h in range(size))) / size


@correct("ar1_standard_error")
def every_pair(sigma, rho, size):
    return math.sqrt(sum(sigma**2 * rho ** abs(i - j) for i in range(size) for j in range(size))) / size


@correct("ar1_standard_error")
def closed_form(sigma, rho, size):
    inflation = (1 + rho) / (1 - rho) - 2 * rho * (1 - rho**size) / (size * (1 - rho) ** 2)
    return sigma * np.sqrt(inflation / size)
