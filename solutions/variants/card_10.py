from functools import lru_cache

import numpy as np

from grader.authoring.variants import correct, mistake

STEPPING = (
    "It behaves like stepping out from x. That kernel is valid, but favours the pieces near x. "
    "Here every part of the slice must be equally likely, however far away."
)


def point_above(u, density, low, high, rng):
    while density(z := low + (high - low) * rng.random()) <= u:
        pass
    return z


@lru_cache(1)
def coarse_grid(density, low, high):
    grid = np.linspace(low, high, 400)
    return grid, density(grid)


def pieces(u, density, low, high):
    """The slice's intervals, a row each."""
    grid, heights = coarse_grid(density, low, high)
    inside = np.concatenate([[False], heights > u, [False]])
    return grid[(inside[1:] != inside[:-1]).nonzero()[0].reshape(-1, 2) - [0, 1]].tolist()


def shrink(x, u, density, left, right, rng):
    while density(z := left + (right - left) * rng.random()) <= u:
        left, right = (z, right) if z < x else (left, z)
    return z


@mistake("slice_step", "The chain never moves. That keeps any target, but explores none: return the new point.")
def identity(x, density, low, high, rng):
    return x


@mistake(
    "slice_step",
    "It never leaves the piece of the slice that holds x, as happens when you search outwards for the slice's ends. "
    "The slice can have other pieces, under other modes.",
)
def stays_in_its_mode(x, density, low, high, rng):
    found = pieces(density(x) * rng.random(), density, low, high)
    return rng.uniform(*min(found, key=lambda piece: max(piece[0] - x, x - piece[1])))


def step_out(x, width, density, low, high, rng):
    u, left = density(x) * rng.random(), x - width * rng.random()
    right = left + width
    while left > low and density(left) > u:
        left -= width
    while right < high and density(right) > u:
        right += width
    return shrink(x, u, density, max(left, low), min(right, high), rng)


@mistake("slice_step", STEPPING)
def steps_out_by_a_half(x, density, low, high, rng):
    return step_out(x, 0.5, density, low, high, rng)


@mistake("slice_step", STEPPING)
def steps_out_by_one(x, density, low, high, rng):
    return step_out(x, 1, density, low, high, rng)


@mistake("slice_step", STEPPING)
def steps_out_by_two(x, density, low, high, rng):
    return step_out(x, 2, density, low, high, rng)


@mistake("slice_step", STEPPING)
def steps_out_in_tenths(x, density, low, high, rng):
    return step_out(x, (high - low) / 10, density, low, high, rng)


@mistake("slice_step", STEPPING)
def steps_out_in_quarters(x, density, low, high, rng):
    return step_out(x, (high - low) / 4, density, low, high, rng)


@mistake(
    "slice_step",
    "It behaves like shrinking the interval towards x after each miss. That kernel is valid, but favours the piece "
    "that holds x. Here every try must come from all of [low, high].",
)
def shrinks(x, density, low, high, rng):
    return shrink(x, density(x) * rng.random(), density, low, high, rng)


@mistake("slice_step", "Each piece of the slice is picked equally often. A longer piece must be likelier.")
def fair_coin_between_pieces(x, density, low, high, rng):
    found = pieces(density(x) * rng.random(), density, low, high)
    return rng.uniform(*found[int(len(found) * rng.random())])


@mistake("slice_step", "It draws between the slice's outermost ends, gaps included. The gaps are not in the slice.")
def fills_the_gaps(x, density, low, high, rng):
    found = pieces(density(x) * rng.random(), density, low, high)
    return rng.uniform(found[0][0], found[-1][1])


@mistake("slice_step", "It cuts at density(x) itself, so it can only climb. The height is a random one below that.")
def no_height(x, density, low, high, rng):
    return point_above(density(x), density, low, high, rng)


@mistake("slice_step", "It tries one point and stays at x on a miss, as Metropolis would. A slice step always moves.")
def one_try(x, density, low, high, rng):
    z = rng.uniform(low, high)
    return z if density(z) > density(x) * rng.random() else x


@mistake("slice_step", "The point is uniform on all of [low, high]. It must lie where the density exceeds the height.")
def ignores_the_height(x, density, low, high, rng):
    return rng.uniform(low, high)


@mistake("slice_step", "It draws a new height for every try, which favours low heights. Draw one, and keep it.")
def new_height_each_try(x, density, low, high, rng):
    while density(z := low + (high - low) * rng.random()) <= density(x) * rng.random():
        pass
    return z


@mistake("slice_step", "It gives up after some misses, and stays. Keep drawing until a point falls in the slice.")
def gives_up_after_ten_tries(x, density, low, high, rng):
    u = density(x) * rng.random()
    return next((z for z in rng.uniform(low, high, 10).tolist() if density(z) > u), x)


@correct("slice_step")
def rejection_in_batches(x, density, low, high, rng):
    u = density(x) * np.random.rand()
    while True:
        z = np.random.uniform(low, high, 20)
        if (inside := z[density(z) >= u]).size:
            return inside[0]


@correct("slice_step")
def plain_grid(x, density, low, high, rng):
    grid = np.linspace(low, high, 1000)
    return rng.choice(grid[density(grid) > rng.uniform(0, density(x))])


@correct("slice_step")
def jittered_grid(x, density, low, high, rng):
    grid, spacing = np.linspace(low, high, 1000, retstep=True)
    inside = grid[density(grid) > rng.uniform(0, density(x))]
    return inside[rng.integers(len(inside))] + spacing * (rng.random() - 0.5)
