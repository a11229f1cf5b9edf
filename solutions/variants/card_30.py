from itertools import count, islice

import numpy as np

from grader.authoring.variants import correct, mistake


def rejection(draw_prior, simulate, accepts, size, rng):
    proposals = (draw_prior(rng) for _ in count())
    return list(islice((theta for theta in proposals if accepts(simulate(theta, rng))), size))


@mistake(
    "abc_on_whole_data",
    "These are draws from the prior: the data play no part. Check that a θ is dropped when its one simulated data "
    "set is too far from y, and that what you keep is that same θ.",
)
def returns_the_prior(y, draw_prior, simulate, distance, epsilon, size, rng):
    return [draw_prior(rng) for _ in range(size)]


@mistake(
    "abc_on_whole_data", "It still waits for an exact match. That is the true posterior, but ε should let in more."
)
def exact_match(y, draw_prior, simulate, distance, epsilon, size, rng):
    observed = y.tolist()
    return rejection(draw_prior, simulate, lambda z: z.tolist() == observed, size, rng)


@mistake("abc_on_whole_data", "It keeps the proposals that are far from the data, and drops the near ones.")
def keeps_the_far_ones(y, draw_prior, simulate, distance, epsilon, size, rng):
    return rejection(draw_prior, simulate, lambda z: distance(z, y) > epsilon, size, rng)


@mistake("abc_on_whole_data", "It measures the gap in its own way. Use the `distance` that is passed in.")
def own_distance(y, draw_prior, simulate, distance, epsilon, size, rng):
    return rejection(draw_prior, simulate, lambda z: sum(abs(z - y).tolist()) <= epsilon, size, rng)


@mistake("abc_on_whole_data", None)
def counts_proposals(y, draw_prior, simulate, distance, epsilon, size, rng):
    return [theta for theta in (draw_prior(rng) for _ in range(size)) if distance(simulate(theta, rng), y) <= epsilon]


@correct("abc_on_whole_data")
def in_batches(y, draw_prior, simulate, distance, epsilon, size, rng):
    kept = []
    while len(kept) < size:
        thetas = [draw_prior(rng) for _ in range(100)]
        kept += [theta for theta in thetas if distance(y, simulate(theta, rng)) <= epsilon]
    return kept[:size]


@correct("abc_on_whole_data")
def strictly_within(y, draw_prior, simulate, distance, epsilon, size, rng):
    child = np.random.default_rng(rng.integers(2**62))
    return rejection(draw_prior, simulate, lambda z: distance(z, y) < epsilon, size, child)
