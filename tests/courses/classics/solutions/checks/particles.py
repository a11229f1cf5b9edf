from itertools import accumulate

from grader.authoring.api import Exercise, Item, inputs, integers, reals, unbiased


def observed(phi, state_sd, _length, rng):
    noise = rng.normal(0, state_sd, _length - 1)
    return rng.normal(list(accumulate(noise, lambda x, step: phi * x + step, initial=rng.normal()))).round(2)


MODEL = {"phi": reals(-0.95, 0.95), "state_sd": reals(0.3, 2), "_length": integers(4, 20)}
FILTERS = unbiased(inputs(**MODEL, y=observed, n_particles=integers(200, 500)))
EXERCISE = Exercise([Item("particle_filter", points=10, checks=[FILTERS])])
