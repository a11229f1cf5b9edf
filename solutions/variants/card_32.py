from itertools import count, islice

import numpy as np

from grader.authoring.variants import correct, mistake


def rejection(draw_prior, simulate, accepts, size, rng):
    proposals = (draw_prior(rng) for _ in count())
    return list(islice((theta for theta in proposals if accepts(simulate(theta, rng))), size))


def gap_from(y, summary, distance):
    observed = summary(y)
    return lambda z: distance(observed, summary(z))


@mistake(
    "abc_sample",
    "These are draws from the prior: the data play no part. Check that a θ is dropped when its one simulated data "
    "set is too far from y, and that what you keep is that same θ.",
)
def returns_the_prior(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    return [draw_prior(rng) for _ in range(size)]


@mistake("abc_sample", "A distance of exactly ε is rejected. It should be accepted: ≤, not <.")
def strictly_within(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    gap = gap_from(y, summary, distance)
    return rejection(draw_prior, simulate, lambda z: gap(z) < epsilon, size, rng)


@mistake("abc_sample", "It keeps the proposals that are far from the data, and drops the near ones.")
def keeps_the_far_ones(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    gap = gap_from(y, summary, distance)
    return rejection(draw_prior, simulate, lambda z: gap(z) > epsilon, size, rng)


@mistake("abc_sample", "It compares the data sets themselves. Pass each through `summary` first.")
def skips_the_summary(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    return rejection(draw_prior, simulate, lambda z: distance(z, y) <= epsilon, size, rng)


@mistake("abc_sample", "It measures the gap between summaries in its own way. Use the `distance` that is passed in.")
def own_distance(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    gap = gap_from(y, summary, lambda s, t: np.abs(s - t).sum())
    return rejection(draw_prior, simulate, lambda z: gap(z) <= epsilon, size, rng)


@mistake("abc_sample", None)
def counts_proposals(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    gap = gap_from(y, summary, distance)
    return [theta for theta in (draw_prior(rng) for _ in range(size)) if gap(simulate(theta, rng)) <= epsilon]


@mistake("abc_sample", None)
def resamples_a_few(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    gap = gap_from(y, summary, distance)
    return rng.choice(rejection(draw_prior, simulate, lambda z: gap(z) <= epsilon, size // 2, rng), size)


@correct("abc_sample")
def in_batches(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    kept = np.empty(0)
    while len(kept) < size:
        thetas = np.array([draw_prior(rng) for _ in range(100)])
        gaps = np.array([distance(summary(y), summary(simulate(theta, rng))) for theta in thetas])
        kept = np.append(kept, thetas[gaps <= epsilon])
    return kept[:size]


@correct("abc_sample")
def with_a_child_generator(y, draw_prior, simulate, summary, distance, epsilon, size, rng):
    gap, child = gap_from(y, summary, distance), np.random.default_rng(rng.integers(2**62))
    return rejection(draw_prior, simulate, lambda z: not gap(z) > epsilon, size, child)
