"""Bootstrap interval."""

import numpy as np


def bootstrap_interval(y: np.ndarray, level: float, size: int, rng: np.random.Generator) -> np.ndarray:
    """Return the percentile interval for the mean, from `size` resamples."""
    means = rng.choice(y, (size, len(y))).mean(axis=1)
    return np.quantile(means, [(1 - level) / 2, (1 + level) / 2])
