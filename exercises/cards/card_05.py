"""An augmentation chain.

Flashcard 5: bayeslings quiz --card 05

Run data augmentation (DA) for many iterations, and you have a sampler for the target π(x). As in
card 4, draw_y(x, rng) makes one draw from f(y | x), and draw_x(y, rng) one from f(x | y).

10 points. To see how you are doing: bayeslings check card_05
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator


def da_chain(
    x: float,
    draw_y: Callable,
    draw_x: Callable,
    steps: int,
    rng: Generator,
) -> np.ndarray:
    """Return the sample for π that `steps` DA iterations make from the start x: shape (steps,).

    The start itself is left out, and there is no burn-in. −5 ≤ x ≤ 5 and 1 ≤ steps ≤ 200.
    Some checks pass samplers with no randomness, like these, so that you can follow by hand.

    >>> add_three, halve = partial(givens.no_noise, shift=3), partial(givens.no_noise, slope=0.5)
    >>> da_chain(1.0, add_three, halve, 3, rng)
    array([2.  , 2.5 , 2.75])

    7 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 5 ms a draw.
    """
    raise NotImplementedError


def why_y_is_dropped() -> str:
    """Why can a DA sampler forget each y once it has been used?

    a) Each y is independent of the x before it, so it says nothing about π.
    b) Each iteration draws a fresh y from x, and π is a law of x.
    c) Each y that was stored would bias the x values away from π.
    d) Each y is a burn-in draw, made before x reaches equilibrium.

    3 points. Return the letter of your choice, as in: return "a".
    """
    raise NotImplementedError
