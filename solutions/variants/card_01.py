import random

import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("sample_normal_mixture", "Every component is picked equally often. The label must follow `weights`.")
def equal_weights(weights, means, sds, size, rng):
    labels = rng.choice(len(weights), size)
    return rng.normal(means[labels], sds[labels])


@mistake("sample_normal_mixture", "A weighted sum of normal draws is one normal. A mixture picks one component a draw.")
def weighted_sum(weights, means, sds, size, rng):
    return rng.normal(means, sds, (size, len(weights))) @ weights


@mistake("sample_normal_mixture", "rng.normal takes the standard deviation, and was given the variance.")
def variance_for_sd(weights, means, sds, size, rng):
    labels = rng.choice(len(weights), size, p=weights)
    return rng.normal(means[labels], sds[labels] ** 2)


@mistake("sample_normal_mixture", "`sds` holds standard deviations already: take no square root.")
def root_of_sd(weights, means, sds, size, rng):
    labels = rng.choice(len(weights), size, p=weights)
    return rng.normal(means[labels], np.sqrt(sds[labels]))


@mistake("sample_normal_mixture", None)
def one_label_for_all(weights, means, sds, size, rng):
    label = rng.choice(len(weights), p=weights)
    return rng.normal(means[label], sds[label], size)


@mistake("sample_normal_mixture", "The draws come grouped by component, so each tells about the next.")
def grouped(weights, means, sds, size, rng):
    counts = rng.multinomial(size, weights)
    return rng.normal(np.repeat(means, counts), np.repeat(sds, counts))


@correct("sample_normal_mixture")
def standard_library(weights, means, sds, size, rng):
    return [random.gauss(means[j], sds[j]) for j in random.choices(range(len(weights)), weights, k=size)]


@correct("sample_normal_mixture")
def shuffled_groups(weights, means, sds, size, rng):
    counts = rng.multinomial(size, weights)
    return rng.permutation(rng.normal(np.repeat(means, counts), np.repeat(sds, counts)))
