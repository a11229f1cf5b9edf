"""Multinomial MLE.

1 point. To see how you are doing: bayeslings check q1
"""

import numpy as np


def multinomial_mle(counts: np.ndarray) -> np.ndarray:
    """Return the maximum likelihood estimate of the probabilities.

    Inputs: counts holds 2 to 6 whole numbers from 1 to 900.

    1 point. Tolerance: a relative 1e-06 plus an absolute 1e-10. CPU time allowed: 1 s, plus at
    least 0.25 s a call.
    """
    raise NotImplementedError
