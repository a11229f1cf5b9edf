import numpy as np

from grader.authoring.variants import correct, mistake


def normalised(weights):
    return weights / weights.sum()


def gaps(y, datasets, summary, distance):
    return np.array([distance(summary(y), summary(z)) for z in datasets])


@mistake("abc_joint", "That is the law of a proposed pair. Pairs whose z lies outside A are never accepted.")
def no_indicator(y, prior, datasets, likelihood, summary, distance, epsilon):
    return prior[:, None] * likelihood


@mistake("abc_joint", "The table adds up to the acceptance rate, not to 1. Condition on being accepted.")
def not_normalised(y, prior, datasets, likelihood, summary, distance, epsilon):
    return prior[:, None] * likelihood * (gaps(y, datasets, summary, distance) <= epsilon)


@mistake(
    "abc_joint",
    "Each row is rescaled by itself, so θ keeps its prior. A θ that seldom lands in A must lose weight: "
    "rescale the whole table at once.",
)
def row_by_row(y, prior, datasets, likelihood, summary, distance, epsilon):
    kept = likelihood * (gaps(y, datasets, summary, distance) <= epsilon)
    return prior[:, None] * kept / kept.sum(axis=1, keepdims=True)


@mistake("abc_joint", "The prior plays no part in it, yet a θ must be proposed before it can be accepted.")
def drops_the_prior(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(likelihood * (gaps(y, datasets, summary, distance) <= epsilon))


@mistake("abc_joint", "A distance of exactly ε is left out of A. It belongs in it: ≤, not <.")
def strictly_within(y, prior, datasets, likelihood, summary, distance, epsilon):
    return normalised(prior[:, None] * likelihood * (gaps(y, datasets, summary, distance) < epsilon))


@correct("abc_joint")
def with_loops(y, prior, datasets, likelihood, summary, distance, epsilon):
    table = np.zeros(likelihood.shape)
    for j, z in enumerate(datasets):
        if distance(summary(z), summary(y)) <= epsilon:
            for i, chance in enumerate(prior):
                table[i, j] = chance * likelihood[i, j]
    return (table / table.sum()).tolist()


@correct("abc_joint")
def over_the_acceptance_rate(y, prior, datasets, likelihood, summary, distance, epsilon):
    near = gaps(y, datasets, summary, distance) <= epsilon
    return np.where(near, (likelihood.T * prior).T, 0) / (prior @ likelihood @ near)
