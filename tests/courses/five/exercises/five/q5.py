"""Slice sampler.

1 point. To see how you are doing: bayeslings check q5
"""

from collections.abc import Callable

import numpy as np


def slice_step(x: float, density: Callable[[float], float], low: float, high: float, rng: np.random.Generator) -> float:
    """Return a point uniform on the slice at a uniform height under density(x).

    Inputs: x is from −1 to 1.

    1 point. CPU time allowed: 1 s, plus at least 5 ms a call.
    """
    raise NotImplementedError
