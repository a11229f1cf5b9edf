import math

import numpy as np
from scipy import stats
from scipy.integrate import quad

from grader.authoring.variants import correct, mistake


def likelihood(x, m, first, second):
    (x1, x2), (m1, m2) = x.tolist(), m.tolist()
    d = first * (m1 - x1) + second * (m2 - x2)
    integral, _ = quad(lambda t: (1 - t ** (first / d)) ** x1 * (1 - t ** (second / d)) ** x2, 0, 1)
    return math.comb(m1, x1) * math.comb(m2, x2) * integral


def normalised(values):
    return np.array(values) / np.sum(values)


@mistake("wallenius_weight_posterior", "The prior is left out: that is the likelihood, scaled to sum to 1.")
def no_prior(x, m, grid, prior):
    return normalised([likelihood(x, m, w, 1) for w in grid.tolist()])


@mistake("wallenius_weight_posterior", "That is prior × likelihood. It has yet to be scaled to sum to 1.")
def not_normalised(x, m, grid, prior):
    return prior * [likelihood(x, m, w, 1) for w in grid.tolist()]


@mistake("wallenius_weight_posterior", "The weights are swapped: w belongs to the first colour.")
def second_colour(x, m, grid, prior):
    return normalised(prior * [likelihood(x, m, 1, w) for w in grid.tolist()])


@mistake("wallenius_weight_posterior", "That likelihood is Fisher's urn's. In Wallenius's, balls compete draw by draw.")
def fishers_urn(x, m, grid, prior):
    k = np.arange(x.sum() + 1)
    ways = [math.comb(m[0], first) * math.comb(m[1], x.sum() - first) for first in k]
    return normalised(prior * grid ** x[0] / (grid[:, None] ** k @ ways))


@correct("wallenius_weight_posterior")
def quad_at_each_point(x, m, grid, prior):
    return normalised(prior * [likelihood(x, m, w, 1) for w in grid.tolist()])


@correct("wallenius_weight_posterior")
def with_scipy(x, m, grid, prior):
    return normalised(prior * stats.nchypergeom_wallenius.pmf(x[0], m.sum(), m[0], x.sum(), grid))
