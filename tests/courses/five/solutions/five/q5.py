"""Slice sampler."""

from collections.abc import Callable

import numpy as np


def slice_step(x: float, density: Callable[[float], float], low: float, high: float, rng: np.random.Generator) -> float:
    """Return a point uniform on the slice at a uniform height under density(x)."""
    height = rng.uniform(0, density(x))
    while density(proposal := rng.uniform(low, high)) <= height:
        pass
    return proposal
