"""One number.

A new treatment helped 14 of 20 patients, and the old one helped 9 of 22. Each treatment's chance of helping has its
own uniform prior.

10 points. To see how you are doing: bayeslings check trial
"""

import numpy as np


def chance_new_is_better():
    """Return the posterior probability that the new treatment's chance of helping is the greater.

    10 points. Tolerance: an absolute 0.001. CPU time allowed: 1 s, plus at least 0.25 s a call.
    """
    raise NotImplementedError
