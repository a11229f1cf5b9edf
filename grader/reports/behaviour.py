"""Which failures are alike, whether or not their cause is known."""

import math

from grader.checks.failure import Comparison
from grader.judging.results import ItemResult

FAILURES = ("failed", "error", "timeout")
NOTICEABLE = 0.15  # a difference in centre or spread, as a share of the right law's standard deviation


def behaviour_of(item: ItemResult) -> tuple[str, ...]:
    """Return a key that is the same for two failures of one item that behave in the same way.

    A whole class is judged on the same inputs, so functions that return the same wrong values have the same message.
    The message of an error quotes the student's own line, and that of wrong draws has figures that vary by chance.
    """
    if item.diagnosis:
        return (item.diagnosis,)
    if item.comparison:
        return item.summary, item.comparison.label, _how_draws_differ(item.comparison)
    return (item.message if item.status == "failed" else item.summary,)


def what_went_wrong(item: ItemResult) -> str:
    """Say what the failures that behave like this one have in common."""
    if item.diagnosis or not item.comparison:
        return item.diagnosis or item.summary
    return f"{item.summary} The values of {item.comparison.label} are {_how_draws_differ(item.comparison)}."


def _how_draws_differ(comparison: Comparison) -> str:
    """Say in a few words how a student's draws differ from the right law."""
    centre, spread = _moments(comparison.centres, comparison.observed)
    right_centre, right_spread = _moments(comparison.centres, comparison.expected)
    if abs(centre - right_centre) > NOTICEABLE * right_spread:
        return "too high" if centre > right_centre else "too low"
    if abs(spread - right_spread) > NOTICEABLE * right_spread:
        return "too spread out" if spread > right_spread else "too concentrated"
    return "of the wrong shape"


def _moments(centres: list[float], shares: list[float]) -> tuple[float, float]:
    total = sum(shares) or 1.0
    mean = sum(x * share for x, share in zip(centres, shares, strict=True)) / total
    variance = sum((x - mean) * (x - mean) * share for x, share in zip(centres, shares, strict=True)) / total
    return mean, math.sqrt(variance)
