"""Wallenius's urn worked out ball by ball, which shares nothing with the references' integral or their race."""

from collections import defaultdict

import numpy as np


def outcomes(n, m, omega):
    """Every possible result of drawing n balls, as rows, and their probabilities.

    `omega` may have further axes after the colours', to do many urns at once.
    """
    chances = {(0,) * len(m): np.ones(np.shape(omega)[1:])}
    for _ in range(n):
        before, chances = chances, defaultdict(float)
        for x, chance in before.items():
            left = m - x
            scaled = chance / (left @ omega)
            for j in np.flatnonzero(left).tolist():
                chances[(*x[:j], x[j] + 1, *x[j + 1 :])] += scaled * (left[j] * omega[j])
    return np.array(list(chances)), np.array(list(chances.values()))


def one_draw(n, m, omega, rng):
    left = m.copy()
    for _ in range(n):
        left[np.argmax(left * omega / rng.exponential(size=len(m)))] -= 1
    return m - left
