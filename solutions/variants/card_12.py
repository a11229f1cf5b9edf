import math
import random

import numpy as np
from scipy import stats

from grader.authoring.variants import correct, mistake


@mistake("sample_yule_simon", "ρ is W's rate, but numpy's exponential takes a scale, which is 1 / rate.")
def rate_for_scale(rho, size, rng):
    return rng.geometric(np.exp(-rng.exponential(rho, size)))


@mistake("sample_yule_simon", "That counts only the failures, as R's rgeom does. K counts the success too.")
def failures_only(rho, size, rng):
    return rng.geometric(np.exp(-rng.exponential(1 / rho, size))) - 1


@mistake("sample_yule_simon", "The chances of success and failure are swapped. A large W should give a large K.")
def chance_of_failure(rho, size, rng):
    return rng.geometric(-np.expm1(-rng.exponential(1 / rho, size)))


@mistake("sample_yule_simon", "The first argument of scipy's expon is `loc`, a shift. Pass scale=1 / rho.")
def scale_as_loc(rho, size, rng):
    return rng.geometric(np.exp(-stats.expon.rvs(1 / rho, size=size, random_state=rng)))


@mistake("sample_yule_simon", None)
def one_w_for_all(rho, size, rng):
    return rng.geometric(np.exp(-rng.exponential(1 / rho)), size)


@mistake("sample_yule_simon", None)
def library_sampler(rho, size, rng):
    return stats.yulesimon.rvs(rho, size=size, random_state=rng)


@correct("sample_yule_simon")
def by_inversion(rho, size, rng):
    chances = (math.exp(-random.expovariate(rho)) for _ in range(size))
    return [1 + math.floor(math.log(1 - random.random()) / math.log1p(-p)) for p in chances]


@correct("sample_yule_simon")
def beta_chances(rho, size, rng):
    return stats.geom(rng.beta(rho, 1, size)).rvs(size, random_state=rng).astype(float)
