"""Compare a failed function's draws with those of a registered mistake."""

import math
from collections.abc import Sequence

import numpy as np

from grader.checks.parts.view import View
from grader.stats.law import ROUNDING, Floats

SIGMAS = 5  # within which two samples are alike
_LEVELS = np.array([0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98])


def pattern(calls: Floats, view: View) -> str:
    """A plain form of dependence in the results of some calls, a row each, if there is one."""
    draws = calls.reshape(-1, *calls.shape[2:])
    values = np.nan_to_num(view.of(draws)).reshape(len(calls), -1)
    if (draws == draws[0]).all():
        return "constant"
    if values.shape[1] == 1:
        return ""
    if (values == values[0]).all():
        return "repeats"
    if (values == values[:, :1]).all():
        return "one draw"
    return "sorted" if (np.diff(values) >= 0).all() else ""


def observed(calls: Floats, views: Sequence[View], rng: np.random.Generator) -> list[Floats]:
    """Each view's values in order, and then whether neighbours in a call fall on the same side of the median."""
    draws = calls.reshape(-1, *calls.shape[2:])
    seen = [np.nan_to_num(view.of(draws), nan=-1e300, posinf=1e300, neginf=-1e300) for view in views]
    if calls.shape[1] > 1:  # that tells a chain from independent draws of the same law
        untied = seen[0] * (1 + ROUNDING * rng.random(len(draws))) + 1e-200 * rng.random(len(draws))
        above = untied > np.median(untied)
        seen.append((above[1::2] == above[:-1:2]).astype(np.float64))
    return [np.sort(values) for values in seen]


def outline(ordered: Floats) -> Floats:
    """Some points, and the share of these sorted values at or below each."""
    quantiles = ordered[(_LEVELS * len(ordered)).astype(int)]
    slack = ROUNDING * (1 + np.abs(quantiles))  # both sides of a point, in case it is an atom
    points = np.concatenate([quantiles - slack, quantiles + slack])
    return np.stack([points, ordered.searchsorted(points) / len(ordered)])


def misfit(ordered: Floats, remembered: Floats) -> float:
    """At most 1 if these sorted values are like those whose outline is remembered."""
    points, shares = remembered
    # The arcsine of a share's root has variance 1/4n, whatever the share.
    gap = np.arcsin(np.sqrt(ordered.searchsorted(points) / len(ordered))) - np.arcsin(np.sqrt(shares))
    return float(np.abs(gap).max()) * math.sqrt(2 * len(ordered)) / SIGMAS
