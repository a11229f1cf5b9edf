import math
import random

import numpy as np
from scipy import stats

from grader.authoring.variants import correct, mistake

FROM_ZERO = "That counts only the failures, as R's rgeom does. K counts the success too."


@mistake("sample_k_given_w", FROM_ZERO)
def failures_only(w, rng):
    return rng.geometric(math.exp(-w)) - 1


@mistake("sample_k_given_w", "numpy's geometric already counts from 1, unlike R's rgeom. Don't add 1.")
def one_added(w, rng):
    return rng.geometric(math.exp(-w)) + 1


@mistake("sample_k_given_w", "The chances of success and failure are swapped. A large w should give a large K.")
def chance_of_failure(w, rng):
    return rng.geometric(1 - math.exp(-w))


@correct("sample_k_given_w")
def trial_by_trial(w, rng):
    k, chance = 1, math.exp(-w)
    while random.random() >= chance:
        k += 1
    return k


@correct("sample_k_given_w")
def by_inversion(w, rng):
    return np.ceil(rng.exponential() / -np.log1p(-np.exp(-w)))


@mistake("yule_simon_step", "It returns the k that it was given, so the chain never moves. Return the new draw.")
def identity(k, rho, rng):
    return k


@mistake("yule_simon_step", "That is a fresh Yule-Simon draw, which ignores k. Draw T from its law given K = k.")
def independent_draw(k, rho, rng):
    return rng.geometric(math.exp(-rng.exponential(1 / rho)))


@mistake("yule_simon_step", "That is two steps of the chain. One call draws t once and k once.")
def double_step(k, rho, rng):
    for _ in range(2):
        k = rng.geometric(rng.beta(rho + 1, k))
    return k


@mistake("yule_simon_step", "The Beta's first shape is 1 too small. The success adds a power of t.")
def first_shape_low(k, rho, rng):
    return rng.geometric(rng.beta(rho, k))


@mistake("yule_simon_step", "The Beta's second shape is 1 too large. Of the k trials, only k − 1 are failures.")
def second_shape_high(k, rho, rng):
    return rng.geometric(rng.beta(rho + 1, k + 1))


@mistake("yule_simon_step", "t and 1 − t have changed places, in the Beta's shapes or in the chance of success.")
def shapes_swapped(k, rho, rng):
    return rng.geometric(rng.beta(k, rho + 1))


@mistake("yule_simon_step", FROM_ZERO)
def step_from_zero(k, rho, rng):
    return rng.geometric(rng.beta(rho + 1, k)) - 1


@correct("yule_simon_step")
def standard_library(k, rho, rng):
    t = random.betavariate(rho + 1, k)
    return 1 + int(math.log(1 - random.random()) / math.log1p(-t))


@correct("yule_simon_step")
def exponential_stages(k, rho, rng):
    w = sum(rng.exponential(1 / (rho + j)) for j in range(1, k + 1))
    return np.random.geometric(math.exp(-w))


@correct("yule_simon_step", slow=True)
def scipy_draws(k, rho, rng):
    w = -np.log(stats.beta.rvs(rho + 1, k, random_state=rng))
    return stats.geom.rvs(np.exp(-w), random_state=rng)
