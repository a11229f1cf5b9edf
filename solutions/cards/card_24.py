"""The Potts constant.

Flashcard 24, why the Potts likelihood is intractable: bayeslings quiz --card 24

An image is a grid of rows × cols pixels, each with one of `colours` colours. An edge joins two
pixels that are side by side, or one above the other; the grid does not wrap round. With A(y) the
number of edges whose two pixels agree in the image y,

    f(y | β) = exp(β · A(y)) / Z(β),    where Z(β) makes f sum to 1 over all images.
"""

import math

import numpy as np


def potts_log_normalizer(rows: int, cols: int, colours: int, beta: float) -> float:
    """Return the natural log of Z(β).

    There are at most 20,000 possible images.

    >>> round(potts_log_normalizer(2, 2, 2, 0.5), 4)
    3.8999
    """
    y = np.indices([colours] * (rows * cols), np.int8).reshape(rows, cols, -1)  # every image
    agreeing = (y[1:] == y[:-1]).sum(axis=(0, 1)) + (y[:, 1:] == y[:, :-1]).sum(axis=(0, 1))
    return math.log(np.exp(beta * agreeing).sum())


def potts_log10_seconds(rows: int, cols: int, colours: int, speed: float) -> float:
    """Return log₁₀ of the seconds that Z's sum would take, at `speed` images a second.

    The time itself can overflow a float, so work with logs throughout. For scale, the universe is
    about 10¹⁷·⁶ seconds old.

    >>> round(potts_log10_seconds(10, 10, 2, 1e9), 1)
    21.1
    """
    return rows * cols * math.log10(colours) - math.log10(speed)


def why_potts_is_hard() -> str:
    """For a large image, what becomes of Z in the Metropolis ratio for a move from β to β′?

    a) It splits into a short sum for each edge, as the edges are independent.
    b) It stays, as two sums whose length is exponential in the number of pixels.
    c) It cancels, as the normalising constant of a posterior does.
    d) It stays, as two sums whose length is quadratic in the number of pixels.
    """
    return "b"
