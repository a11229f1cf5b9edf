import numpy as np

from grader.authoring.variants import correct, mistake


@mistake("da_step", "The chain never moves: it returns the x that it was given, not a new draw.")
def identity(x, draw_y, draw_x, rng):
    draw_x(draw_y(x, rng), rng)
    return x


@mistake("da_step", "That is the auxiliary variable y. The chain's state is an x, so one more draw is needed.")
def returns_y(x, draw_y, draw_x, rng):
    return draw_y(x, rng)


@mistake("da_step", "draw_x is passed the old x. It conditions on a y, which has to be drawn first.")
def skips_y(x, draw_y, draw_x, rng):
    return draw_x(x, rng)


@mistake("da_step", "The samplers are used in the wrong order. You hold an x, so start with the one that takes an x.")
def wrong_order(x, draw_y, draw_x, rng):
    return draw_y(draw_x(x, rng), rng)


@mistake("da_step", "That is two iterations. It keeps π as well, but one iteration uses each sampler once.")
def two_iterations(x, draw_y, draw_x, rng):
    return draw_x(draw_y(draw_x(draw_y(x, rng), rng), rng), rng)


@mistake("da_step", "It returns a pair. The chain's state is x alone.")
def returns_both(x, draw_y, draw_x, rng):
    y = draw_y(x, rng)
    return draw_x(y, rng), y


@correct("da_step")
def as_a_sweep(x, draw_y, draw_x, rng):
    child = np.random.default_rng(rng.integers(2**62))
    for draw in (draw_y, draw_x):
        x = draw(x, child)
    return x


@correct("da_step")
def with_a_spare_y(x, draw_y, draw_x, rng):
    y = draw_y(x, rng)
    x = draw_x(y, rng)
    y = draw_y(x, rng)
    return np.array([x])
