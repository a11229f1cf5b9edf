"""Relations that show in the draws that failed: a limit, a heap, rounding, or dependence alone."""

import numpy as np

from grader.checks.failure import WrongDraws
from grader.stats.law import Floats, Law

MIN_DRAWS = 50
MISSING = 8  # draws that were due beyond a limit, of which none came
CLOSE = 2.0  # times 1/√n, within which the rest of the draws must follow the law
FITS = 6  # nats, below which draws are taken to follow their law

_DEPENDENCE = {
    "pairs": "some are worked out from others, or reuse their random numbers",
    "pool": "one call reuses a few values, where each draw needs fresh random numbers",
    "totals": "they are balanced against each other, or share a random number",
}


def draws_relation(found: WrongDraws) -> str | None:
    """A sentence that holds of these draws, if there is one."""
    view, evidence = found.view, found.evidence
    values = np.sort(view.of(found.draws))
    if evidence is None or len(values) < MIN_DRAWS or values[0] == values[-1] or view.upto is not None:
        return None
    if view.law.is_continuous and _comes_in_runs(view.of(found.draws)):
        return "The same draw often comes back several times in a row. Each one needs random numbers of its own."
    if evidence.kind in _DEPENDENCE:
        if view.test(values).nats < FITS:
            return f"Each draw has the right law, but they are not independent: {_DEPENDENCE[evidence.kind]}."
        return None
    subject = view.label[0].upper() + view.label[1:] if view.label.startswith("the ") else view.label
    relation = _rounded(values, view.law) or _limited(values, view.law) or _heaped(values, view.law)
    return f"{subject} {relation}" if relation else None


def _comes_in_runs(values: Floats) -> bool:
    """Whether neighbours are equal far more often than a grid or a heap would make them."""
    shares = np.unique(values, return_counts=True)[1] / len(values)
    return bool((np.diff(values) == 0).mean() > 0.3 + shares @ shares)


def _rounded(values: Floats, law: Law) -> str | None:
    if not law.is_continuous:
        return None
    distinct, counts = np.unique(values, return_counts=True)
    if len(distinct) < 3:
        return None
    for places in range(9):
        if (distinct == distinct.round(places)).all():
            return f"is always rounded to {places} decimal places." if places else "is always a whole number."
    if np.median(counts) >= 4:
        return "takes only a few different values, as on a grid. Its law is continuous."
    return None


def _limited(values: Floats, law: Law) -> str | None:
    """The draws stop at a limit, and short of it they are right, whether the rest were moved to it or left out."""
    n, due = len(values), law.cumulative[1:-1]
    seen = values.searchsorted(law.cuts, "right") / n
    for side, limit, inside in (
        ("above", values[-1], law.cuts < values[-1]),
        ("below", values[0], law.cuts >= values[0]),
    ):
        own_bin = int(law.cuts.searchsorted(limit))
        beyond = 1 - law.cumulative[own_bin + 1] if side == "above" else law.cumulative[own_bin]
        if n * beyond < MISSING or not inside.any() or beyond > 0.98:
            continue
        left_out = due / (1 - beyond) if side == "above" else (due - beyond) / (1 - beyond)
        is_heap = (values == limit).sum() >= max(n * beyond / 2, 2)
        rest = due if is_heap else left_out
        if np.abs(seen - rest)[inside].max() < CLOSE / np.sqrt(n) and (is_heap or beyond < 0.3):
            if not is_heap:
                tail = "upper" if side == "above" else "lower"
                return (
                    f"lacks its {tail} tail: values that are due now and then never came. Elsewhere its law is right."
                )
            named = f"{limit:g}" if float(f"{limit:.3g}") == limit else "one value"
            return f"is never {side} {named}, and piles up there. Look for a cap, a floor or a clip."
    return None


def _heaped(values: Floats, law: Law) -> str | None:
    counts = np.unique(values, return_counts=True)[1]
    if law.is_continuous and counts.max() >= 5 and np.sort(counts)[-2] <= 2:
        return "is often exactly one value, which a draw from a continuous law never is. Is there a fallback, or a cap?"
    return None
