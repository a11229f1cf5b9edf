"""Test whether independent values follow a law: in centre, spread and skew, in any range, and in repeated values."""

import math
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from grader.stats.evidence import Evidence, binomial_nats, strongest
from grader.stats.law import Floats, Law, normal_scores

Side = Literal["both", "low", "high"]

# Shares of the level.
CENTRE, SPREAD, SKEW, RANGES, ATOM = 0.35, 0.25, 0.1, 0.25, 0.05

TABLE_ERROR = 1e-6  # in a chance: quadrature has that much, and a table may end where its law does not
_TILTS = np.array([0.1, 0.3, 0.6, 1, 1.7])[:, None]  # any tilt gives a bound; these are near the best


def against(law: Law, ordered: Floats, side: Side = "both") -> Evidence:
    """The evidence that these sorted values do not follow the law.

    With a `side`, only values that are too low, or too high, count against it.
    """
    law, n = law.coarse(), len(ordered)
    seen = np.concatenate([[0], ordered.searchsorted(law.cuts, "right"), [n]]) / n
    due, size = law.cumulative, n
    sign = {"both": 0, "low": -1, "high": 1}[side]
    if law.sample_size:
        # Under the null, either sample is drawn without replacement from the two together, and Hoeffding showed
        # that the same bounds hold for that. They are the sharper for the smaller sample.
        due = (law.sample_size * due + n * seen) / (law.sample_size + n)
        if law.sample_size < n:
            seen, size, sign = law.cumulative, law.sample_size, -sign
    (centre, spread, skew), lean = _scores(seen, due, size, law.give)
    ranges = _ranges(law, seen, due, size, sign)
    if sign:
        return strongest(Evidence(centre if sign * lean[0] > 0 else 0.0).given(CENTRE + SPREAD + SKEW), ranges)
    scores = [Evidence(centre).given(CENTRE / 2), Evidence(spread, "spread").given(SPREAD / 2)]
    evidence = strongest(*scores, Evidence(skew, "skew").given(SKEW / 2), ranges, _atom(law, ordered))
    turn = -1 if size < n else 1
    evidence.lean = turn * lean[0], turn * lean[1]
    return evidence


def _scores(seen: Floats, due: Floats, n: int, give: Floats | None) -> tuple[list[float], list[float]]:
    """The nats in the means of three scores, of centre, spread and skew; and each mean in standard errors."""
    chances, z = due[1:] - due[:-1], normal_scores(due)
    scores = np.array([z, z * z, z * (z * z - 3).clip(max=4)])
    scores -= (scores @ chances)[:, None]
    means, variances = scores @ (seen[1:] - seen[:-1]), scores**2 @ chances + TABLE_ERROR
    if give is not None:  # a grid moves each cut's chance by up to half of its give
        means = np.sign(means) * (np.abs(means) - np.abs(np.diff(scores)) @ give[1:-1] / 2).clip(0)
    tilts = _TILTS * np.minimum(np.maximum(means / variances, -10), 10)
    rates = tilts * means - np.log(np.exp(tilts[:, :, None] * scores) @ (chances + TABLE_ERROR / len(chances)))
    return (n * rates.max(axis=0)).tolist(), (means * np.sqrt(n / variances)).tolist()


def _ranges(law: Law, seen: Floats, due: Floats, n: int, sign: int) -> Evidence:
    """The range of bins whose count is furthest from its chance. It finds a cut tail, a gap or a heap."""
    starts, ends = _spans(len(law.cuts), tails_only=bool(sign))
    shares, chances = seen[ends] - seen[starts], due[ends] - due[starts]
    give = TABLE_ERROR if law.give is None else TABLE_ERROR + law.give[starts] + law.give[ends]
    nats = binomial_nats(shares, np.minimum(np.maximum(shares, chances - give), chances + give), n)
    if sign:
        nats[sign * (shares - chances) > 0] = 0  # more values below a cut are no sign of being too high
    worst = nats.argmax()
    edges = [-math.inf, *law.cuts.tolist(), math.inf]
    return Evidence(float(nats[worst]), "range", (edges[starts[worst]], edges[ends[worst]])).given(
        RANGES / (2 * len(nats))
    )


@cache
def _spans(cuts: int, tails_only: bool) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each range starts and ends: all that is below each cut, and runs of 1, 3, 9… bins that overlap."""
    spans = [(0, end) for end in range(1, cuts + 1)]
    width = 1
    while width < cuts and not tails_only:
        spans += [(start, start + width) for start in range(1, cuts + 1 - width, max(width // 3, 1))]
        width *= 3
    starts, ends = np.array(spans).T
    return starts, ends


def _atom(law: Law, ordered: Floats) -> Evidence:
    """The value that is repeated most. The line splits into 2/a + 1 stretches that each have a chance of at most a."""
    n, allowed = len(ordered), law.largest_atom
    if allowed > 0.25 or not (ordered[1:] == ordered[:-1]).any():
        return Evidence(-math.inf)
    values, counts = np.unique(ordered, return_counts=True)
    most, value = counts.max() / n, float(values[counts.argmax()])
    nats = float(binomial_nats(most, allowed, n)) if most > allowed else 0.0
    return Evidence(nats, "atom", (value, value)).given(ATOM / (2 / allowed + 1))
