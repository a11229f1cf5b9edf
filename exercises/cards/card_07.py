"""Points under a graph.

Flashcard 7: bayeslings quiz --card 07

The slice sampler rests on the region under the graph of an unnormalised density:

    S = {(x, u) : low ≤ x ≤ high and 0 ≤ u ≤ density(x)}

Scatter points evenly over S, then look at a histogram of their x values.

10 points. To see how you are doing: bayeslings check card_07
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

    Inputs: low is from −5 to 9.9; size is a whole number from 1 to 2,000.

    7 points. CPU time allowed: 1 s, plus at least 20 ms a draw.
    """
    raise NotImplementedError


def law_of_x_under_graph() -> str:
    """Points are uniform on S, and you keep only their x. What is its law on [low, high]?

    a) Its density is constant, as that of the points is.
    b) Its density is proportional to density(x)².
    c) Its density is proportional to top − density(x).
    d) Its density is proportional to density(x).

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
