"""Functions that the checks pass to yours. There are no answers here.

A check fixes a function's keyword arguments, as `partial(givens.normal_log_density, mean=1, sd=2)` does,
and you can do the same to try your own code.
"""

import math

import numpy as np
