"""Compare a failed function's draws with those of a registered mistake."""

import math
from collections.abc import Sequence

import numpy as np

from grader.checks.check import OTHER_CONVENTION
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
    steps = np.diff(values)
    is_stuck = view.law.is_continuous and (steps == 0).mean() > 0.5  # a few long runs may rise by chance
    return "sorted" if (steps >= 0).all() and not is_stuck else ""


def observed(calls: Floats, views: Sequence[View], rng: np.random.Generator) -> list[Floats]:
    """Each view's values in order, and then whether neighbours in a call fall on the same side of the median."""
    draws = calls.reshape(-1, *calls.shape[2:])
    seen = [np.nan_to_num(view.of(draws), nan=-1e300, posinf=1e300, neginf=-1e300) for view in views]
    if calls.shape[1] > 1:  # that tells a chain from independent draws of the same law
        untied = seen[0] * (1 + ROUNDING * rng.random(len(draws))) + 1e-200 * rng.random(len(draws))
        above = untied > np.median(untied)
        seen.append((above[1::2] == above[:-1:2]).astype(np.float64))
    return [np.sort(values) for values in seen]


def leeway(view: View) -> float:
    """How far apart the conventions that a view permits are, as a share of the width of its law."""
    quantiles = np.array([law.quantiles(_LEVELS) for law in (view.law, view.upto, *view.also) if law and view.random])
    width = float(np.ptp(quantiles)) if quantiles.size else 0.0
    return float(np.ptp(quantiles, axis=0).max()) / width if width else 0.0


def outline(ordered: Floats, leeway: float) -> Floats:
    """Some points, the share of these sorted values below each, and how far another convention could move each."""
    quantiles = ordered[(_LEVELS * len(ordered)).astype(int)]
    slack = ROUNDING * (1 + np.abs(quantiles))  # both sides of a point, in case it is an atom
    points = np.concatenate([quantiles - slack, quantiles + slack])
    shifts = np.full(len(points), leeway * (quantiles[-1] - quantiles[0]))
    return np.stack([points, ordered.searchsorted(points) / len(ordered), shifts])


def misfit(ordered: Floats, remembered: Floats) -> float:
    """How unlike these sorted values are to those whose outline is remembered, as `Check.misfit` counts it."""
    points, shares, shifts = remembered

    def excess(at: Floats) -> Floats:
        # The arcsine of a share's root has variance 1/4n, whatever the share.
        gap = np.arcsin(np.sqrt(ordered.searchsorted(at) / len(ordered))) - np.arcsin(np.sqrt(shares))
        return np.asarray(gap * math.sqrt(2 * len(ordered)) / SIGMAS)

    if (strict := float(np.abs(excess(points)).max())) <= 1:
        return strict
    loose = float(max(excess(points - shifts).max(), -excess(points + shifts).min(), 0))
    return OTHER_CONVENTION + loose if loose <= 1 else math.inf
