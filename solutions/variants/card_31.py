import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("summary_distance", "That is the distance between the whole data sets. Summarise each first.")
def whole_data(z, y, summary, distance):
    return distance(z, y)


@mistake("summary_distance", "It summarises the differences z − y. Summarise each data set by itself, then compare.")
def summary_of_differences(z, y, summary, distance):
    return distance(summary(z - y), 0)


@mistake("summary_distance", "It measures the gap between summaries in its own way. Use the `distance` passed in.")
def own_distance(z, y, summary, distance):
    return np.abs(summary(z) - summary(y)).sum()


@mistake("summary_distance", "Only z is summarised. y must go through the same summary.")
def y_not_summarised(z, y, summary, distance):
    return distance(summary(z), y)


@correct("summary_distance")
def the_other_way_round(z, y, summary, distance):
    return float(distance(summary(y), summary(z)))


@correct("summary_distance")
def as_arrays(z, y, summary, distance):
    return distance(*(np.atleast_1d(summary(data)) for data in (z, y)))


def normalised(weights):
    return weights / weights.sum()


def same_summary(y, datasets, summary):
    return np.apply_along_axis(summary, 1, datasets) == summary(y)


@mistake("posterior_given_summary", "That is the posterior given y itself. Other data sets share y's summary.")
def true_posterior(y, prior, datasets, likelihood, summary):
    return normalised(prior * (likelihood @ (datasets == y).all(axis=1)))


@mistake("posterior_given_summary", "The prior plays no part in it.")
def drops_the_prior(y, prior, datasets, likelihood, summary):
    return normalised(likelihood @ same_summary(y, datasets, summary))


@mistake("posterior_given_summary", "That is the joint probability of θ and the summary. It doesn't sum to 1.")
def not_normalised(y, prior, datasets, likelihood, summary):
    return prior * (likelihood @ same_summary(y, datasets, summary))


@mistake("posterior_given_summary", "The chances of the matching data sets are multiplied. Only one occurs: add them.")
def multiplies_columns(y, prior, datasets, likelihood, summary):
    return normalised(prior * likelihood[:, same_summary(y, datasets, summary)].prod(axis=1))


@correct("posterior_given_summary")
def with_loops(y, prior, datasets, likelihood, summary):
    weights = [0.0] * len(prior)
    for j, z in enumerate(datasets):
        if summary(z) == summary(y):
            for i in range(len(prior)):
                weights[i] += prior[i] * likelihood[i][j]
    return [weight / sum(weights) for weight in weights]


@correct("posterior_given_summary")
def as_a_mixture_of_posteriors(y, prior, datasets, likelihood, summary):
    evidence = prior @ likelihood
    return (prior[:, None] * likelihood / evidence) @ normalised(evidence * same_summary(y, datasets, summary))
