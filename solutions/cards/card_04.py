"""One augmentation step.

Flashcard 4: bayeslings quiz --card 04

Data augmentation (DA) samples a target π(x) by way of a joint density f(x, y) whose marginal is π.
You are passed a sampler for each of f's conditionals. Each makes one draw:

    draw_y(x, rng)    from f(y | x)
    draw_x(y, rng)    from f(x | y)
"""

from collections.abc import Callable

from numpy.random import Generator


def da_step(x: float, draw_y: Callable, draw_x: Callable, rng: Generator) -> float:
    """Return the chain's next state, one number, after one DA iteration from x, −5 ≤ x ≤ 5.

    >>> 0 < da_step(0.3, givens.heads_draw_y, givens.heads_draw_x, rng) < 1
    True
    """
    y = draw_y(x, rng)
    return draw_x(y, rng)
