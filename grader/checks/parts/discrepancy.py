"""Statistical evidence in a student's words, and as bins to draw."""

import numpy as np

from grader.checks.failure import Comparison
from grader.stats.evidence import Evidence
from grader.stats.law import Floats, Law

BINS = 24
_LEVELS = np.array([0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99])


def discrepancy(label: str, values: Floats, law: Law, evidence: Evidence | None) -> str:
    """How the values differ from the law: in mean or SD if they do, and where the difference is plainest."""
    n = len(values)
    sentences = []
    with np.errstate(all="ignore"):
        if moments := _moments(law):
            mean, sd = moments
            if abs(values.mean() - mean) > 4 * sd / n**0.5:
                digits = 3 + max(0, int(np.log10(abs(mean / (values.mean() - mean)) + 1)) - 1)
                yours, right = f"{values.mean():.{digits}g}", f"{mean:.{digits}g}"
                sentences.append(f"Over {n:,} results, {label} averages {yours}; this law's mean is about {right}.")
            elif abs(values.std() / sd - 1) > 4 / n**0.5:
                sentences.append(
                    f"Over {n:,} results, {label} has SD {values.std():.3g}; this law's is about {sd:.3g}."
                )
    subject = "It" if sentences else f"Over {n:,} results, {label}"
    if evidence and evidence.kind == "atom":
        place = f"is exactly {evidence.span[0]:.6g} in {_share((values == evidence.span[0]).mean())} of them"
        return " ".join([*sentences, f"{subject} {place}; no one value should come up so often."])
    if evidence and evidence.kind == "range" and not sentences:
        low, high = evidence.span
    else:
        at = np.minimum(law.cumulative[1:].searchsorted(_LEVELS), len(law.cuts) - 1)
        shares = (values[:, None] <= law.cuts[at]).mean(axis=0)
        worst = np.abs(np.arcsin(np.sqrt(shares)) - np.arcsin(np.sqrt(law.cumulative[at + 1]))).argmax()
        low, high = -np.inf, law.cuts[at[worst]]
    below, up_to = np.interp([low, high], law.cuts, law.cumulative[1:-1], left=0, right=1)
    seen, due = ((low < values) & (values <= high)).mean(), up_to - below
    if low == -np.inf and due > 0.9:
        low, high, seen, due = high, np.inf, 1 - seen, 1 - due
    place = f"is {_range_text(low, high, law)} in {_share(seen)} of them"
    return " ".join([*sentences, f"{subject} {place}; it should be in {_share(due)}."])


def _share(share: float) -> str:
    return f"{share:.1%}" if share >= 0.01 or share == 0 else f"{share:.3%}"


def _range_text(low: float, high: float, law: Law) -> str:
    """The values above `low` and up to `high`. For a discrete law, it names the ones that can occur."""
    first, last = low, high
    if law.atoms is not None:
        first, last = law.atoms[(low < law.atoms) & (law.atoms <= high)][[0, -1]]
    elif law.whole:
        first, last = np.ceil(low), np.floor(high)
    if low == -np.inf:
        return f"at most {last:.4g}"
    if high == np.inf:
        return f"above {low:.4g}" if first == low else f"at least {first:.4g}"
    return f"{first:.4g}" if first == last else f"from {first:.4g} to {last:.4g}"


def _moments(law: Law) -> tuple[float, float] | None:
    """The mean and SD from the table, unless the tail is too heavy for them to mean much."""
    centres = law.atoms
    if centres is None:
        low, high, end = law.quantiles(np.array([0.05, 0.95, 0.999]))
        if end - high > 4 * (high - low):
            return None
        first = law.low if law.whole else law.cuts[0]
        centres = np.concatenate([[first], (law.cuts[1:] + law.cuts[:-1]) / 2, law.cuts[-1:]])
    weights = np.diff(law.cumulative)
    mean = float(weights @ centres)
    return mean, float(np.sqrt(weights @ (centres - mean) ** 2))


def support_text(law: Law) -> str:
    """What a value must be, to follow the words "it must be"."""
    if law.atoms is not None:
        return f"one of {_value_list(law.atoms)}"
    kind = "a whole number" if law.whole else "a finite number"
    if np.isfinite(law.low) and np.isfinite(law.high):
        narrow = law.high - law.low < 1e-3
        return f"{round((law.low + law.high) / 2, 12):.8g}" if narrow else f"{kind} from {law.low:g} to {law.high:g}"
    if np.isfinite(law.low):
        return f"{kind}, at least {law.low:g}"
    return f"{kind}, at most {law.high:g}" if np.isfinite(law.high) else kind


def _value_list(values: Floats) -> str:
    shown = [f"{value:.6g}" for value in values]
    return ", ".join(shown if len(shown) <= 8 else [*shown[:4], "…", shown[-1]])


def comparison(label: str, values: Floats, law: Law) -> Comparison:
    """The values and the law on one set of bins."""
    if law.atoms is not None or law.whole:
        first, last = law.cumulative[1:].searchsorted([0.001, 0.999 if law.atoms is not None else 0.97])
        bins = np.arange(first, min(max(last, first + 5), len(law.cuts)) + 1)
        groups = np.array_split(bins, range(step := -(-len(bins) // BINS), len(bins), step))
        counts = np.bincount(law.cuts.searchsorted(values), minlength=len(law.cuts) + 1)
        tops = law.atoms if law.atoms is not None else np.floor(np.append(law.cuts, law.cuts[-1] + 1))
        centres = np.array([tops[group].mean() for group in groups])
        observed = np.array([counts[group].sum() for group in groups])
        expected = np.array([np.diff(law.cumulative)[group].sum() for group in groups])
    else:
        low, high = law.quantiles(np.array([0.005, 0.99]))
        yours = np.clip(np.quantile(values, [0.02, 0.98]), low - (high - low), high + (high - low))
        edges = np.linspace(min(low, yours[0]), max(high, yours[1]), BINS + 1)
        centres, observed = (edges[1:] + edges[:-1]) / 2, np.histogram(values, edges)[0]
        expected = np.diff(np.interp(edges, law.cuts, law.cumulative[1:-1]))
    shares = [np.round(part, 5).tolist() for part in (observed / len(values), expected)]
    return Comparison(label, [float(f"{centre:.6g}") for centre in centres], *shares)
