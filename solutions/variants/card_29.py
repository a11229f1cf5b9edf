import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("near_match_chance", "The chances are added. Every value must be near at once, and they are independent.")
def adds_them(y, cdf, epsilon):
    return np.sum(cdf(y + epsilon) - cdf(y - epsilon))


@mistake("near_match_chance", "The interval covers one side of yᵢ only. zᵢ may be up to ε below it as well.")
def one_side(y, cdf, epsilon):
    return np.prod(cdf(y + epsilon) - cdf(y))


@mistake("near_match_chance", "The interval is ε wide in all. It reaches ε to each side of yᵢ.")
def half_as_wide(y, cdf, epsilon):
    return np.prod(cdf(y + epsilon / 2) - cdf(y - epsilon / 2))


@mistake("near_match_chance", "That is the chance that each zᵢ is below yᵢ + ε. It must also be above yᵢ − ε.")
def no_lower_end(y, cdf, epsilon):
    return np.prod(cdf(y + epsilon))


@mistake("near_match_chance", "Python counts from 0, so the first value was skipped.")
def counts_from_one(y, cdf, epsilon):
    return np.prod(cdf(y[1:] + epsilon) - cdf(y[1:] - epsilon))


@correct("near_match_chance")
def in_a_loop(y, cdf, epsilon):
    chance = 1
    for value in y:
        chance *= cdf(value + epsilon) - cdf(value - epsilon)
    return chance


@correct("near_match_chance")
def from_the_tails(y, cdf, epsilon):
    too_low, too_high = cdf(y - epsilon), 1 - cdf(y + epsilon)
    return np.prod(1 - too_low - too_high)
