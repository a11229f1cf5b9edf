import random

import numpy as np

from grader.authoring.variants import correct, mistake

SCALE = "numpy's exponential takes a scale, 1 / rate."


@mistake("sample_gaps", SCALE)
def rate_for_scale(rate, size, rng):
    return rng.exponential(rate, size)


@mistake("sample_gaps", "Those are arrival times; the gaps are their differences.")
def sorted_gaps(rate, size, rng):
    return np.sort(rng.exponential(1 / rate, size))


@mistake("sample_gaps", "The mean is right, but gaps are not uniform.")
def uniform_gaps(rate, size, rng):
    return rng.uniform(0, 2 / rate, size)


@mistake("sample_gaps", None)
def seeds_itself(rate, size, rng):
    return np.random.default_rng(1).exponential(1 / rate, size)


@correct("sample_gaps")
def as_gamma(rate, size, rng):
    return rng.gamma(1, 1 / rate, size)


@correct("sample_gaps")
def standard_library(rate, size, rng):
    return [random.expovariate(rate) for _ in range(size)]


@mistake("next_length", "The chance of an arrival is load / (1 + load), not load.")
def load_as_chance(k, load, rng):
    return k + 1 if rng.random() < load else max(k - 1, 0)


@correct("next_length")
def racing_clocks(k, load, rng):
    return k + 1 if rng.exponential(1 / load) < rng.exponential() else max(k - 1, 0)


@mistake("share_of_long_gaps", SCALE)
def share_with_scale(rate, size, rng):
    return np.mean(rng.exponential(rate, size) > 1)


@correct("share_of_long_gaps")
def no_arrival_in_a_unit(rate, size, rng):
    return np.mean(rng.poisson(rate, size) == 0)
