"""Wallenius's urn worked out ball by ball, which shares nothing with the references' integral or their race."""

import numpy as np


def one_draw(n, m, omega, rng):
    left = m.copy()
    for _ in range(n):
        left[np.argmax(left * omega / rng.exponential(size=len(m)))] -= 1
    return m - left


def outcomes(n, m, omega):
    """Every possible result of drawing n balls, as rows, and their probabilities.

    `omega` may have further axes after the colours', to do many urns at once.
    """
    drawn, chances = np.zeros((1, len(m)), int), np.ones((1, *np.shape(omega)[1:]))
    for _ in range(n):
        left = m - drawn
        before, colour = np.nonzero(left)
        grown = drawn[before] + np.eye(len(m), dtype=int)[colour]
        _, first, after = np.unique(np.ravel_multi_index(grown.T, m + 1), return_index=True, return_inverse=True)
        scaled, drawn, chances = chances / (left @ omega), grown[first], np.zeros((len(first), *chances.shape[1:]))
        for j in range(len(m)):
            moves = before[colour == j]
            chances[after[colour == j]] += (left[moves, j] * scaled[moves].T).T * omega[j]
    return drawn, chances


def some_of(m, rng):
    """Counts of balls that could be drawn, however unlikely: none of a colour, all of it, or some."""
    return np.array([rng.choice([0, balls, *rng.integers(balls + 1, size=3)]) for balls in m])
