"""Relations between wrong values and right ones that lose information, and so can only be seen, not undone."""

import numpy as np

from grader.checks.failure import WrongValues
from grader.stats.law import Floats

MIN_DISTINCT = 3  # wrong values, for a pattern in them to mean anything
TINY = 1e-8


def lossy_relation(values: WrongValues) -> str | None:
    """A sentence that holds of every wrong value, if there is one."""
    actual = np.concatenate([values.actual[index] for index in values.failing])
    expected = np.concatenate([values.expected[index] for index in values.failing])
    everything = np.concatenate(values.actual)
    with np.errstate(all="ignore"):
        wrong = ~np.isclose(actual, expected, rtol=1e-7, atol=0)
        if not wrong.any() or np.isnan(actual).any():
            return None
        actual, expected = actual[wrong], expected[wrong]
        if len(np.unique(expected)) < MIN_DISTINCT:
            return _lost(actual, expected)
        if (everything == everything[0]).all():
            return "It returns the same value for every input."
        return (
            _rounded(actual, expected, everything) or _lost(actual, expected) or _capped(actual, expected, everything)
        )


def _rounded(actual: Floats, expected: Floats, everything: Floats) -> str | None:
    if _close(actual, np.abs(expected)):
        return "It has the right size, but is never negative."
    if (everything == np.rint(everything)).all():
        for how, rounding in (("", np.rint), (" down", np.floor), (" up", np.ceil), (" towards 0", np.trunc)):
            if _close(actual, rounding(expected)):
                return (
                    f"It is the right answer rounded{how} to a whole number. Look for //, int or an array of integers."
                )
    for places in range(1, 16):
        if _close(everything, everything.round(places)) and _close(actual, expected.round(places)):
            return f"It is the right answer rounded to {places} decimal places. Return it unrounded."
    return None


def _lost(actual: Floats, expected: Floats) -> str | None:
    if (actual == 0).all() and (np.abs(expected) < TINY).all():
        return (
            "It gives exactly 0 where the right answer is tiny, but not 0. Something underflows, cancels or is "
            "rounded away."
        )
    return None


def _capped(actual: Floats, expected: Floats, everything: Floats) -> str | None:
    limit = actual[0]
    if np.isfinite(limit) and _close(actual, limit):
        if (expected > limit).all() and _close(everything.max(), limit):
            return f"It is never above {limit:.4g}, though the right answer can be."
        if (expected < limit).all() and _close(everything.min(), limit):
            return f"It is never below {limit:.4g}, though the right answer can be."
    return None


def _close(actual: Floats, expected: Floats) -> bool:
    return bool(np.allclose(actual, expected, rtol=1e-12, atol=0))
