import math
import random

import numpy as np
from scipy import stats

from grader.authoring.variants import correct, mistake


def poisson(y, z):
    return np.exp(y * z - np.exp(z)) / math.factorial(y)


@mistake("latent_likelihood_mc", "That fixes z at its mean. The average of a function is not its value at the average.")
def plug_in(y, mu, sigma, size, rng):
    return poisson(y, mu)


@mistake("latent_likelihood_mc", "The terms are added up, but never divided by `size`.")
def summed(y, mu, sigma, size, rng):
    return poisson(y, rng.normal(mu, sigma, size)).sum()


@mistake("latent_likelihood_mc", "rng.normal takes the standard deviation σ, and was given the variance.")
def variance_for_sd(y, mu, sigma, size, rng):
    return poisson(y, rng.normal(mu, sigma**2, size)).mean()


@mistake("latent_likelihood_mc", "The normal density counts twice: drawing z from it has weighted the terms already.")
def weighted_twice(y, mu, sigma, size, rng):
    e = rng.normal(size=size)
    return np.mean(poisson(y, mu + sigma * e) * np.exp(-(e**2) / 2) / (sigma * math.sqrt(2 * math.pi)))


@mistake(
    "latent_likelihood_mc", "That simulates counts and sees how many equal y. Average the probability of y itself."
)
def counts_matches(y, mu, sigma, size, rng):
    return np.mean(rng.poisson(rng.lognormal(mu, sigma, size)) == y)


@mistake("latent_likelihood_mc", "The Poisson probability has lost its y!.")
def no_factorial(y, mu, sigma, size, rng):
    return poisson(y, rng.normal(mu, sigma, size)).mean() * math.factorial(y)


@correct("latent_likelihood_mc")
def plain_loop(y, mu, sigma, size, rng):
    total = 0
    for _ in range(size):
        rate = math.exp(random.gauss(mu, sigma))
        total += math.exp(-rate) * rate**y / math.factorial(y)
    return total / size


@correct("latent_likelihood_mc")
def with_scipy(y, mu, sigma, size, rng):
    return stats.poisson.pmf(y, rng.lognormal(mu, sigma, size)).mean()
