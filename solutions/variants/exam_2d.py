import math

import numpy as np
from scipy import stats

from grader.authoring.variants import correct, mistake


@mistake("dirichlet_log_posterior", "The prior's power of θⱼ is αⱼ − 1, not αⱼ.")
def power_too_high(theta, alpha, counts):
    return (alpha + counts) @ np.log(theta)


@mistake("dirichlet_log_posterior", "That is the log-likelihood alone. Add the log of the prior.")
def no_prior(theta, alpha, counts):
    return counts @ np.log(theta)


@mistake("dirichlet_log_posterior", "The prior and the likelihood are multiplied, so their logs are added.")
def logs_multiplied(theta, alpha, counts):
    return ((alpha - 1) @ np.log(theta)) * (counts @ np.log(theta))


@correct("dirichlet_log_posterior")
def term_by_term(theta, alpha, counts):
    log_prior = sum((a - 1) * math.log(t) for a, t in zip(alpha, theta, strict=True))
    return log_prior + sum(n * math.log(t) for n, t in zip(counts, theta, strict=True))


@correct("dirichlet_log_posterior")
def normalised(theta, alpha, counts):
    return stats.dirichlet.logpdf(theta, alpha + counts)


@mistake("dirichlet_update", "Those are the powers of the θⱼ. A Dirichlet's parameters are 1 more than its powers.")
def powers(alpha, counts):
    return alpha + counts - 1


@mistake("dirichlet_update", "Those are the posterior means. The parameters are not scaled to sum to 1.")
def means(alpha, counts):
    return (alpha + counts) / (alpha + counts).sum()


@mistake("dirichlet_update", "Each parameter is updated by its own type's count, not by the whole sample's size.")
def whole_sample(alpha, counts):
    return alpha + counts.sum()


@mistake("dirichlet_update", "On lists, + joins them end to end. Keep them as arrays.")
def lists_joined(alpha, counts):
    return list(alpha) + list(counts)


@correct("dirichlet_update")
def pair_by_pair(alpha, counts):
    return [a + n for a, n in zip(alpha, counts, strict=True)]


@correct("dirichlet_update")
def in_place(alpha, counts):
    alpha += counts
    return alpha


@mistake("dirichlet_prior_weight", "The second number is the data's weight, 1 − w.")
def weight_of_data(alpha, counts):
    return alpha.sum(), counts.sum() / (alpha.sum() + counts.sum())


@mistake("dirichlet_prior_weight", "The weight compares the prior with prior and data together: divide by m + n.")
def against_data_alone(alpha, counts):
    return alpha.sum(), alpha.sum() / counts.sum()


@mistake("dirichlet_prior_weight", "Σ (αⱼ − 1) is the prior's weight in the posterior mode. This is about the mean.")
def for_the_mode(alpha, counts):
    m = (alpha - 1).sum()
    return m, m / (m + counts.sum())


@correct("dirichlet_prior_weight")
def by_complement(alpha, counts):
    return [sum(alpha), 1 - sum(counts) / sum(alpha + counts)]


@correct("dirichlet_prior_weight")
def by_odds(alpha, counts):
    m = math.fsum(alpha)
    return np.array([m, 1 / (1 + sum(counts) / m)])
