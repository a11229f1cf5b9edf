"""Back to the target.

Flashcard 2, how π(x) and f(x, y) are related: bayeslings quiz --card 02

Data augmentation draws pairs (x, y) from a joint law f, in order to learn about a target law π
of x alone. Recover π from f: first for a discrete y, then for a continuous one.
"""

import numpy as np


def target_of_table(joint: np.ndarray) -> np.ndarray:
    """Return π, the probability of each value of x, with one entry for each row.

    joint[i, j] is the probability that x takes its value i and y its value j. The table has m rows
    and n columns, and sums to 1.

    >>> target_of_table(np.array([[0.125, 0.125, 0.0], [0.25, 0.0, 0.5]]))
    array([0.25, 0.75])
    """
    return joint.sum(axis=1)


def target_of_density(f: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Return the density π(xᵢ) at each of some points xᵢ, with one entry for each row of f.

    For a fixed x the joint density is a step function of y: at xᵢ it equals f[i, j] for y between
    edges[j] and edges[j + 1], and 0 beyond the outer edges. The edges increase, in uneven steps.

    >>> target_of_density(np.array([[0.5, 0.25], [0.0, 0.125]]), np.array([0.0, 1.0, 3.0]))
    array([1.  , 0.25])
    """
    return f @ np.diff(edges)
