"""Compare a failed function with a registered mistake by the averages of some scores."""

import math

import numpy as np

from grader.checks.check import Trace
from grader.stats.law import Floats

SIGMAS = 5  # within which two averages are alike


def trace_of(samples: list[Floats]) -> Trace:
    """For each sample, its columns' means and their squared standard errors."""
    return Trace(parts=[np.array([rows.mean(axis=0), rows.var(axis=0) / len(rows) + 1e-12]) for rows in samples])


def misfit(observed: Trace, remembered: Trace) -> float:
    """How unlike two such traces are, as `Check.misfit` counts it."""
    pairs = zip(observed.parts, remembered.parts, strict=True)
    worst = max(float((np.abs(one[0] - other[0]) / np.sqrt(one[1] + other[1])).max()) for one, other in pairs)
    return worst / SIGMAS if worst <= SIGMAS else math.inf
