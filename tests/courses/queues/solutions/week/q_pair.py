"""Two servers in a row.

The two waits are independent and exponential, with rates from 0.5 to 3.
"""

import math

import numpy as np
from matplotlib.axes import Axes
from numpy.random import Generator


def waits_step(state: tuple[float, float], rates: tuple[float, float], rng: Generator) -> tuple[float, float]:
    """Return the next state of any Markov chain that keeps the law of the two waits.

    After 10 calls, each wait must have moved a quarter of its SD in at least 20% of chains.

    >>> len(waits_step((1.0, 2.0), (1.0, 0.5), rng))
    2
    """
    moved = []
    for wait, rate in zip(state, rates, strict=True):
        proposal = wait * math.exp(rng.normal())
        accept = rng.random() < math.exp(min(0, rate * (wait - proposal) + math.log(proposal / wait)))
        moved.append(proposal if accept else wait)
    return moved[0], moved[1]


def plot_waits(waits: np.ndarray, rate: float, ax: Axes) -> None:
    """Draw a density histogram of the waits, and over it the exponential density from 0 to the longest wait.

    >>> plot_waits(np.array([0.2, 0.5, 1.4]), 1.0, ax)
    """
    ax.stairs(*np.histogram(waits, 20, density=True))
    x = np.linspace(0, waits.max(), 50)
    ax.plot(x, rate * np.exp(-rate * x))
