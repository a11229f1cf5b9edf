"""Functions that the checks pass to yours."""

import math


def bump(x: float, *, centre: float) -> float:
    return math.exp(-((x - centre) ** 2) / 2)
