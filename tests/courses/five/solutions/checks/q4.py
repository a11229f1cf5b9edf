import numpy as np
from scipy.stats import binom

from grader.authoring.api import Exercise, Item, estimates, inputs, integers, laws, vectors, view


def limits(y, level, size):
    """A limit lies between two order statistics of the resampled means, whose law is a convolution."""
    chances = np.bincount(y) / len(y)
    sums = np.fft.irfft(np.fft.rfft(chances, length := len(y) * y.max() + 1) ** len(y), length).clip(0)
    means, below = np.arange(length) / len(y), (sums.cumsum() / sums.sum()).clip(0, 1)

    def order_statistic(rank):
        return laws.tabulated(means + 1e-9, binom.sf(rank - 1, size, below))

    ranks = np.rint(size * np.array([1 - level, 1 + level]) / 2)
    return [
        view("a limit", f"x[{i}]", order_statistic(r - 1), upto=order_statistic(r + 2)) for i, r in enumerate(ranks)
    ]


CHECK = estimates(limits, inputs(y=vectors(integers(1, 99), 12, unique=True), level=0.9, size=400).take(2), n=50)
EXERCISE = Exercise(points=1, items=[Item("bootstrap_interval", points=1, checks=[CHECK])], hints=[])
