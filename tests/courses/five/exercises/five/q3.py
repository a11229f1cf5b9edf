"""Gamma MLE.

1 point. To see how you are doing: bayeslings check q3
"""

import numpy as np


def gamma_mle(y: np.ndarray) -> tuple[float, float]:
    """Return the maximum likelihood estimates of the shape and the rate.

    1 point. Tolerance: a relative 0.0001 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
