import math

import numpy as np

from grader.authoring.variants import correct, mistake


def normalised(weights):
    return weights / weights.sum()


@mistake("posterior_on_grid", "That is proportional to the posterior, but doesn't sum to 1.")
def not_normalised(grid, prior, likelihood, y):
    return prior(grid) * likelihood(grid, y)


@mistake("posterior_on_grid", "That is the likelihood, rescaled. The prior plays no part in it.")
def drops_the_prior(grid, prior, likelihood, y):
    return normalised(likelihood(grid, y))


@mistake("posterior_on_grid", "The prior and the likelihood are added. Only their logs add.")
def adds_them(grid, prior, likelihood, y):
    return normalised(prior(grid) + likelihood(grid, y))


@mistake("posterior_on_grid", "That is a density, which integrates to 1. Probabilities don't divide by the spacing.")
def as_a_density(grid, prior, likelihood, y):
    return normalised(prior(grid) * likelihood(grid, y)) / (grid[1] - grid[0])


@mistake("posterior_on_grid", "Each factor is scaled to sum to 1, but then their product doesn't. Rescale last.")
def normalised_too_soon(grid, prior, likelihood, y):
    return normalised(prior(grid)) * normalised(likelihood(grid, y))


@correct("posterior_on_grid")
def point_by_point(grid, prior, likelihood, y):
    weights = [prior(theta) * likelihood(theta, y) for theta in grid]
    return [weight / math.fsum(weights) for weight in weights]


@correct("posterior_on_grid")
def one_observation_at_a_time(grid, prior, likelihood, y):
    belief = normalised(prior(grid))
    for value in y:
        belief = normalised(belief * likelihood(grid, np.array([value])))
    return belief
