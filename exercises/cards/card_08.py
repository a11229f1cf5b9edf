"""The slice's joint law.

Flashcard 8: bayeslings quiz --card 08

The target is π(x) = density(x) / area on [low, high], and 0 elsewhere, where `area` is the integral
of `density` over that interval. The slice sampler is data augmentation: to x it adds a height u,
measured on the scale of `density`. Integrating u out of the joint f(x, u) must leave π(x).

10 points. To see how you are doing: bayeslings check card_08
"""

from collections.abc import Callable

import numpy as np


def slice_joint_density(
    x: float,
    u: float,
    density: Callable[[float], float],
    low: float,
    high: float,
    area: float,
) -> float:
    """Return the slice sampler's f(x, u), normalised to integrate to 1 over the plane.

    x and u may be any floats, even where f is 0, but never lie just where f jumps. `density` is not
    cut off at low and high. low < high ≤ 10 and area > 0.

    >>> slice_joint_density(0.1, 0.3, givens.waves, 0.0, 4.0, 2.04)
    0.4901960...

    Inputs: low is from −5 to 9.9.

    10 points. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
