"""Dirichlet sampler.

1 point. To see how you are doing: bayeslings check q2
"""

import numpy as np


def sample_dirichlet(alpha: np.ndarray, size: int, rng: np.random.Generator) -> np.ndarray:
    """Return `size` Dirichlet draws, as rows.

    Inputs: alpha holds 3 numbers from 0.5 to 9.

    1 point. CPU time allowed: 1 s, plus at least 5 ms a draw.
    """
    raise NotImplementedError
