"""Summarise urn draws.

Flashcard 36, the summary statistic in the Wallenius example: bayeslings quiz --card 36

The data are k separate draws from the same urn, which is refilled in between. Draw h takes nₕ
balls, of which x[h, j] have colour j. ABC would almost never reproduce the whole table, so it
compares a summary with one number for each colour.
"""

import numpy as np


def mean_frequencies(draws: np.ndarray) -> np.ndarray:
    """Return, for each colour, its relative frequency within a draw, averaged over the draws.

    `draws` is the table x of integers, with k rows, and a column for each colour. The rows' totals
    may differ. Every draw counts equally, whatever its total.

    >>> mean_frequencies(np.array([[1, 1, 0], [0, 2, 6]]))
    array([0.25 , 0.375, 0.375])
    """
    return (draws / draws.sum(axis=1, keepdims=True)).mean(axis=0)
