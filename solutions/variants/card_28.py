from itertools import count, islice

import numpy as np

from grader.authoring.variants import correct, mistake


def rejection(draw_prior, simulate, accepts, size, rng):
    proposals = (draw_prior(rng) for _ in count())
    return list(islice((theta for theta in proposals if accepts(simulate(theta, rng).tolist())), size))


@mistake(
    "exact_rejection_sample",
    "These are draws from the prior: the data play no part. A θ gets one simulated data set, and is dropped if that "
    "fails.",
)
def returns_the_prior(y, draw_prior, simulate, size, rng):
    return [draw_prior(rng) for _ in range(size)]


@mistake("exact_rejection_sample", "It accepts when any one entry matches. Every entry must.")
def any_entry(y, draw_prior, simulate, size, rng):
    return rejection(draw_prior, simulate, lambda z: (z == y).any(), size, rng)


@mistake(
    "exact_rejection_sample",
    "It matches a summary, such as the total or the sorted values. That loses the order, which some models need.",
)
def same_total(y, draw_prior, simulate, size, rng):
    observed = y.sum()
    return rejection(draw_prior, simulate, lambda z: sum(z) == observed, size, rng)


@mistake("exact_rejection_sample", None)
def counts_proposals(y, draw_prior, simulate, size, rng):
    return [theta for theta in (draw_prior(rng) for _ in range(size)) if (simulate(theta, rng) == y).all()]


@correct("exact_rejection_sample")
def in_batches(y, draw_prior, simulate, size, rng):
    kept = []
    while len(kept) < size:
        thetas = np.array([draw_prior(rng) for _ in range(200)])
        datasets = np.array([simulate(theta, rng) for theta in thetas])
        kept.extend(thetas[(datasets == y).all(axis=1)])
    return kept[:size]


@correct("exact_rejection_sample")
def as_lists(y, draw_prior, simulate, size, rng):
    child = np.random.default_rng(rng.integers(2**62))
    return rejection(draw_prior, simulate, lambda z: z == list(y), size, child)
