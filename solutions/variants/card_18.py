import random

import numpy as np
from scipy import stats

from grader.authoring.variants import correct, mistake


@mistake("sample_t_given_k", "The first shape is 1 too small. A Beta's shapes are 1 more than its powers.")
def first_shape_low(k, rho, rng):
    return rng.beta(rho, k)


@mistake("sample_t_given_k", "The second shape is 1 too large. The power of 1 − t is k − 1, not k.")
def second_shape_high(k, rho, rng):
    return rng.beta(rho + 1, k + 1)


@mistake("sample_t_given_k", "That is a draw of 1 − T: the two shapes are swapped.")
def shapes_swapped(k, rho, rng):
    return rng.beta(k, rho + 1)


@mistake("sample_t_given_k", "That is W. Return T itself, which lies between 0 and 1.")
def w_for_t(k, rho, rng):
    return -np.log(rng.beta(rho + 1, k))


@correct("sample_t_given_k")
def ratio_of_gammas(k, rho, rng):
    g = random.gammavariate(rho + 1, 1)
    return g / (g + random.gammavariate(k, 1))


@correct("sample_t_given_k")
def product_of_uniforms(k, rho, rng):
    return np.prod(rng.random(k) ** (1 / (rho + np.arange(1, k + 1))))


@correct("sample_t_given_k", slow=True)
def frozen_beta(k, rho, rng):
    return stats.beta(rho + 1, k).rvs(random_state=rng)
