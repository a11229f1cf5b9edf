"""Bootstrap interval.

1 point. To see how you are doing: bayeslings check q4
"""

import numpy as np


def bootstrap_interval(y: np.ndarray, level: float, size: int, rng: np.random.Generator) -> np.ndarray:
    """Return the percentile interval for the mean, from `size` resamples.

    Inputs: y holds 12 whole numbers from 1 to 99.

    1 point. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError
