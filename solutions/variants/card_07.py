import random

import numpy as np

from grader.authoring.variants import correct, mistake


def from_box(keeps, low, high, top, size, rng):
    points = np.empty((0, 2))
    while len(points) < size:
        x, u = rng.uniform(low, high, 4 * size), rng.uniform(0, top, 4 * size)
        points = np.vstack([points, np.column_stack([x, u])[keeps(x, u)]])
    return points[:size]


@mistake(
    "sample_under_graph",
    "x is uniform, with a height then fitted under the graph. That crowds points where the graph is low: "
    "a tall strip of S must get more of them.",
)
def uniform_x(density, low, high, top, size, rng):
    x = rng.uniform(low, high, size)
    return np.column_stack([x, rng.uniform(0, density(x))])


@mistake("sample_under_graph", "The points fill the whole box. Those above the graph must go.")
def whole_box(density, low, high, top, size, rng):
    return rng.uniform([low, 0], [high, top], (size, 2))


@mistake("sample_under_graph", "It keeps the points above the graph, and drops those under it.")
def above_the_graph(density, low, high, top, size, rng):
    return from_box(lambda x, u: u > density(x), low, high, top, size, rng)


@mistake("sample_under_graph", "Heights are drawn only up to 1, which cuts off the peaks. The box reaches up to `top`.")
def heights_up_to_one(density, low, high, top, size, rng):
    return from_box(lambda x, u: u <= density(x), low, high, 1, size, rng)


@mistake("sample_under_graph", "The points lie on the graph. The second column is the random height u, not density(x).")
def on_the_graph(density, low, high, top, size, rng):
    x = from_box(lambda x, u: u <= density(x), low, high, top, size, rng)[:, 0]
    return np.column_stack([x, density(x)])


@mistake("sample_under_graph", None)
def counts_tries(density, low, high, top, size, rng):
    box = rng.uniform([low, 0], [high, top], (size, 2))
    return box[box[:, 1] <= density(box[:, 0])]


@correct("sample_under_graph")
def one_at_a_time(density, low, high, top, size, rng):
    points = []
    while len(points) < size:
        x, u = random.uniform(low, high), random.uniform(0, top)
        if u < density(x):
            points.append((x, u))
    return points


@correct("sample_under_graph")
def x_then_height(density, low, high, top, size, rng):
    grid = np.linspace(low, high, 5000)
    x = rng.choice(grid, size, p=density(grid) / density(grid).sum())
    return np.column_stack([x, density(x) * rng.random(size)])
