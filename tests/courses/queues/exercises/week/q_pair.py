"""Two servers in a row.

The two waits are independent and exponential, with rates from 0.5 to 3.

5 points. To see how you are doing: bayeslings check q_pair
"""

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator


def waits_step(state: tuple[float, float], rates: tuple[float, float], rng: Generator) -> tuple[float, float]:
    """Return the next state of any Markov chain that keeps the law of the two waits.

    After 10 calls, each wait must have moved a quarter of its SD in at least 20% of chains.

    >>> len(waits_step((1.0, 2.0), (1.0, 0.5), rng))
    2

    3 points. CPU time allowed: 1 s, plus at least 10 ms a call.
    """
    raise NotImplementedError


def plot_waits(waits: np.ndarray, rate: float, ax: Axes) -> None:
    """Draw a density histogram of the waits, and over it the exponential density from 0 to the longest wait.

    >>> plot_waits(np.array([0.2, 0.5, 1.4]), 1.0, ax)

    Inputs: rate is from 1.5 to 3.

    2 points. Only the data drawn on `ax` counts, whichever matplotlib calls draw it. CPU time
    allowed: 1 s, plus at least 5 s a call.
    """
    raise NotImplementedError
