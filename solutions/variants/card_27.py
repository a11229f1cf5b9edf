import itertools
import math
import random
from functools import cache

import numpy as np

from grader.authoring.variants import correct, mistake


@cache
def fisher_table(n, m, omega):
    results = [x for x in itertools.product(*(range(balls + 1) for balls in m)) if sum(x) == n]
    weights = [math.prod(map(math.comb, m, x)) * math.prod(map(pow, omega, x)) for x in results]
    return results, list(itertools.accumulate(weights))


@mistake(
    "sample_wallenius", "That is Fisher's urn: independent balls, given their total. Wallenius's draws them in turn."
)
def fishers_urn(n, m, omega, rng):
    results, cumulative = fisher_table(n, tuple(m.tolist()), tuple(omega.tolist()))
    return random.choices(results, cum_weights=cumulative)[0]


@mistake("sample_wallenius", "The balls are put back. Each draw must change the chances for the next.")
def with_replacement(n, m, omega, rng):
    return rng.multinomial(n, m * omega / (m @ omega))


@mistake("sample_wallenius", "The weights play no part: that is the ordinary hypergeometric urn.")
def no_weights(n, m, omega, rng):
    return rng.multivariate_hypergeometric(m, n)


@mistake("sample_wallenius", "ω is the weight of one ball, so a colour's chance also depends on how many it has left.")
def weight_of_a_colour(n, m, omega, rng):
    times = rng.exponential(size=(len(m), m.max())).cumsum(axis=1) / omega[:, None]
    times[np.arange(m.max()) >= m[:, None]] = np.inf
    return (times <= np.sort(times, axis=None)[n - 1]).sum(axis=1)


@mistake("sample_wallenius", "Heavy balls come out last here. numpy's exponential takes a scale, which is 1 / rate.")
def rate_for_scale(n, m, omega, rng):
    colours = np.repeat(np.arange(len(m)), m)
    return np.bincount(colours[rng.exponential(omega[colours]).argsort()[:n]], minlength=len(m))


@correct("sample_wallenius")
def ball_by_ball(n, m, omega, rng):
    x = [0] * len(m)
    for _ in range(n):
        weights = omega * m
        j = rng.choice(len(m), p=weights / weights.sum())
        x[j] += 1
        m[j] -= 1
    return x


@correct("sample_wallenius")
def choice_without_replacement(n, m, omega, rng):
    colours = np.repeat(np.arange(len(m)), m)
    drawn = np.random.choice(colours, n, replace=False, p=omega[colours] / (m @ omega))
    return np.bincount(drawn, minlength=len(m))
