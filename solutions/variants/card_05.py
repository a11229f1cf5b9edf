from itertools import accumulate

import numpy as np

from grader.authoring.variants import correct, mistake


def pairs(x, draw_y, draw_x, steps, rng):
    for _ in range(steps):
        y = draw_y(x, rng)
        x = draw_x(y, rng)
        yield x, y


@mistake("da_chain", "The start is stored as the first state. Store each x after its iteration, not before.")
def includes_the_start(x, draw_y, draw_x, steps, rng):
    return [x, *(new for new, _ in pairs(x, draw_y, draw_x, steps - 1, rng))]


@mistake("da_chain", "There is one value too many. Leave the start out.")
def one_too_many(x, draw_y, draw_x, steps, rng):
    return [x, *(new for new, _ in pairs(x, draw_y, draw_x, steps, rng))]


@mistake("da_chain", "Those are the auxiliary values y, which are not draws from π.")
def keeps_y(x, draw_y, draw_x, steps, rng):
    return [y for _, y in pairs(x, draw_y, draw_x, steps, rng)]


@mistake("da_chain", "It returns the pairs (x, y). Only one of the two belongs to the target.")
def keeps_both(x, draw_y, draw_x, steps, rng):
    return np.array(list(pairs(x, draw_y, draw_x, steps, rng)))


@mistake("da_chain", "The chain never gets past its first step. Each iteration needs a new y, drawn from the newest x.")
def never_updates(x, draw_y, draw_x, steps, rng):
    return [draw_x(draw_y(x, rng), rng) for _ in range(steps)]


@mistake("da_chain", "Python counts from 0, so a loop from 1 leaves the first entry unfilled.")
def counts_from_one(x, draw_y, draw_x, steps, rng):
    chain = np.zeros(steps)
    for i in range(1, steps):
        x = chain[i] = draw_x(draw_y(x, rng), rng)
    return chain


@correct("da_chain")
def by_accumulating(x, draw_y, draw_x, steps, rng):
    child = np.random.default_rng(rng.integers(2**62))
    return list(accumulate(range(steps), lambda state, _: draw_x(draw_y(state, child), child), initial=x))[1:]


@correct("da_chain")
def drops_a_column(x, draw_y, draw_x, steps, rng):
    return np.array(list(pairs(x, draw_y, draw_x, steps + 1, rng)))[:-1, 0]
