"""Points under a graph.

Flashcard 7: bayeslings quiz --card 07

The slice sampler rests on the region under the graph of an unnormalised density:

    S = {(x, u) : low ≤ x ≤ high and 0 ≤ u ≤ density(x)}

Scatter points evenly over S, then look at a histogram of their x values.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def sample_under_graph(
    density: Callable,
    low: float,
    high: float,
    top: float,
    size: int,
    rng: Generator,
) -> np.ndarray:
    """Return `size` independent points, uniform on S, as rows (x, u): shape (size, 2).

    `density` takes a float or an array, and is at most `top` on [low, high]. S fills at least a
    tenth of the box [low, high] × [0, top]. low < high ≤ 10.

    >>> sample_under_graph(givens.two_bumps, -3.0, 4.0, 3.5, 5, rng).shape
    (5, 2)
    """
    points = np.empty((0, 2))
    while len(points) < size:
        box = rng.uniform([low, 0], [high, top], (size, 2))
        points = np.vstack([points, box[box[:, 1] <= density(box[:, 0])]])
    return points[:size]


def law_of_x_under_graph() -> str:
    """Points are uniform on S, and you keep only their x. What is its law on [low, high]?

    a) Its density is constant, as that of the points is.
    b) Its density is proportional to density(x)².
    c) Its density is proportional to top − density(x).
    d) Its density is proportional to density(x).
    """
    return "d"
