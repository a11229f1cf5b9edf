import numpy as np

from grader.authoring.variants import correct, mistake


def normalised(weights):
    return weights / weights.sum()


def gaps(y, datasets, summary, distance):
    return np.array([distance(summary(y), summary(z)) for z in datasets])


@mistake("abc_posterior", "That is the true posterior. ABC also accepts data sets that are merely near y.")
def true_posterior(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(prior * (likelihood @ (datasets == y).all(axis=1)))


@mistake("abc_posterior", "That is the prior. Only the data sets that pass the test should count.")
def every_data_set(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(prior * likelihood.sum(axis=1))


@mistake("abc_posterior", "The prior plays no part in it, yet a θ must be proposed before it can be accepted.")
def drops_the_prior(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(likelihood @ (gaps(y, datasets, summary, distance) <= epsilon))


@mistake("abc_posterior", "These add up to the acceptance rate, not to 1. Condition on being accepted.")
def not_normalised(y, prior, datasets, likelihood, summary, distance, epsilon):
    return prior * (likelihood @ (gaps(y, datasets, summary, distance) <= epsilon))


@mistake("abc_posterior", "A distance of exactly ε is rejected. It should be accepted: ≤, not <.")
def strictly_within(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(prior * (likelihood @ (gaps(y, datasets, summary, distance) < epsilon)))


@mistake("abc_posterior", "It compares the data sets themselves. Pass each through `summary` first.")
def skips_the_summary(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(prior * (likelihood @ [distance(z, y) <= epsilon for z in datasets]))


@correct("abc_posterior")
def with_loops(y, prior, datasets, likelihood, summary, distance, epsilon):
    near = [j for j, z in enumerate(datasets) if distance(summary(z), summary(y)) <= epsilon]
    weights = [chance * sum(row[j] for j in near) for chance, row in zip(prior, likelihood, strict=True)]
    return [weight / sum(weights) for weight in weights]


@correct("abc_posterior")
def margin_of_the_joint(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(np.diag(prior) @ likelihood * (gaps(y, datasets, summary, distance) <= epsilon)).sum(axis=1)
