"""What a plot must show. Each mark looks for itself among the series drawn, and ignores the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from grader.checks.failure import AnswerFailure
from grader.stats.law import Floats

MIN_POINTS = 9
MIN_SHARE = 0.985  # of the values, that a histogram must hold
_BLOCKY = ("bars", "steps")


class Series(NamedTuple):
    kind: str  # bars, line, steps, points or outline
    rows: Floats  # left, right and height for bars; otherwise x and y

    @property
    def tops(self) -> Floats:
        """Its x and y; for bars their middles, and for a filled area its upper edge."""
        if self.kind == "bars":
            return np.stack([(self.rows[0] + self.rows[1]) / 2, self.rows[2]])
        if self.kind != "outline":
            return self.rows
        rows = self.rows[:, np.lexsort((-self.rows[1], self.rows[0]))]
        return rows[:, np.unique(rows[0], return_index=True)[1]]


class Feature(Struct, tag=True):
    def find_failure(self, drawn: list[Series]) -> AnswerFailure | None:
        raise NotImplementedError

    def nearest(self, drawn: list[Series]) -> Floats:
        raise NotImplementedError

    def others(self, drawn: list[Series]) -> list[Series]:
        """What is left for later marks, once this one is found."""
        return drawn


class Histogram(Feature):
    """Of these values, on the density scale, with any bins."""

    values: Floats
    min_bins: int = 5

    def find_failure(self, drawn: list[Series]) -> AnswerFailure | None:
        values = np.sort(self.values)
        scales = [(_scale(bins, values), bins) for series in drawn for bins in _possible_bins(series)]
        dense = [_count(bins) for scale, bins in scales if scale == "density"]
        if dense and max(dense) >= self.min_bins:
            return None
        if dense:
            return AnswerFailure(
                f"The histogram has {max(dense)} bins; it needs at least {self.min_bins}.", code="few bins"
            )
        for scale in ("counts", "shares"):
            if any(found == scale for found, _ in scales):
                detail = "On the density scale the bars' areas, not their heights, add up to 1."
                return AnswerFailure(f"The histogram shows {scale}, not density.", detail, scale)
        detail = (
            f"Its bars must stand upright, and cover at least {MIN_SHARE:.1%} of the {len(values):,} values, "
            f"which run from {values[0]:.4g} to {values[-1]:.4g}."
        )
        return AnswerFailure("No density histogram of the data was found in the plot.", detail, "no histogram")

    def others(self, drawn: list[Series]) -> list[Series]:
        values = np.sort(self.values)
        return [one for one in drawn if not any(_scale(bins, values) for bins in _possible_bins(one))]


def _possible_bins(series: Series) -> Iterator[Floats]:
    """Every way to read a series as bins: rows of left, right and height."""
    x, heights = series.tops[:, series.tops[0].argsort()]
    if series.kind == "bars":
        yield series.rows
        if len(x) > 1:  # narrowed by one factor, to leave gaps
            widths = (series.rows[1] - series.rows[0])[series.tops[0].argsort()]
            halves = widths * (x[1] - x[0]) / (widths[0] + widths[1])
            yield np.stack([x - halves, x + halves, heights])
    elif series.kind in ("line", "outline"):
        yield from _flats(*series.rows)
    if len(x) < 2:
        return
    if np.allclose(np.diff(x), width := x[1] - x[0], atol=0):
        for left in (x - width / 2, x, x - width):
            yield np.stack([left, left + width, heights])
    elif x[0] > 0 and np.allclose(x[1:] / x[:-1], ratio := x[1] / x[0], atol=0):
        for left in (2 * x / (1 + ratio), x / np.sqrt(ratio), x, x / ratio):
            yield np.stack([left, left * ratio, heights])


def _flats(x: Floats, heights: Floats) -> Iterator[Floats]:
    """The level stretches of a staircase. Those at height 0 may be empty bins or its base, so try without them too."""
    flat = (np.diff(x) != 0) & (np.diff(heights) == 0)
    if (flat & (heights[1:] > 0)).any():
        bins = np.unique(np.vstack([np.sort([x[:-1], x[1:]], axis=0), heights[1:]])[:, flat], axis=1)
        filled = bins[:, bins[2] > 0]
        yield filled
        bins = bins[:, (bins[2] > 0) | ~np.isin(bins[0], filled[0])]
        yield bins
        bins = bins.copy()  # steps through the bins' middles show only half of the first and the last
        bins[0, 0] -= bins[1, 0] - bins[0, 0]
        bins[1, -1] += bins[1, -1] - bins[0, -1]
        yield bins


def _count(bins: Floats) -> int:
    """How many bins there are, with the empty ones that were not drawn."""
    left, right, _ = bins[:, bins[0].argsort()]
    return len(left) + int(np.rint((left[1:] - right[:-1]).clip(0) / (right - left)[:-1]).sum())


def _scale(bins: Floats, values: Floats) -> str:
    """Which of density, counts and shares these heights are, if any. A value on an edge may go either way."""
    left, right, heights = bins
    slack = 1e-7 * (right - left)
    fewest = values.searchsorted(right - slack) - values.searchsorted(left + slack)
    most = values.searchsorted(right + slack) - values.searchsorted(left - slack)
    inside = values.searchsorted((right + slack).max()) - values.searchsorted((left - slack).min())
    areas = heights * (right - left)
    # Bins that stop short of a long tail may be scaled to all the values, or to those that they hold.
    readings = [("density", areas * len(values)), ("density", areas * inside), ("counts", heights)]
    for scale, scaled in [*readings, ("shares", heights * len(values)), ("shares", heights * inside)]:
        counts = np.rint(scaled)
        fits = ((np.abs(scaled - counts) <= 1e-2) & (counts >= fewest) & (counts <= most)).all()
        if fits and (slack > 0).all() and MIN_SHARE * len(values) <= counts.sum() <= len(values):
            return scale
    return ""


class Curve(Feature):
    """A function, tabulated finely. A drawn curve must follow it, and reach across `span`."""

    label: str
    x: Floats
    y: Floats
    span: tuple[float, float]
    tolerance: float = 0.01  # of the curve's greatest height

    def find_failure(self, drawn: list[Series]) -> AnswerFailure | None:
        curves = list(self._curves(drawn))
        close = [one for one, rows in curves if self._gaps(*rows).max() <= self.tolerance * np.abs(self.y).max()]
        wide = [one for one in close if one.tops[0].min() <= self.span[0] and one.tops[0].max() >= self.span[1]]
        if any(kind != "line" or (np.diff(rows[0]) >= 0).all() or (np.diff(rows[0]) <= 0).all() for kind, rows in wide):
            return None
        if wide:
            return AnswerFailure(
                f"The line for {self.label} doubles back, as its x values are not in order.", code="unsorted"
            )
        if close:
            detail = f"It must reach from {self.span[0]:.4g} or less to {self.span[1]:.4g} or more."
            return AnswerFailure(f"The curve for {self.label} covers too little of its range.", detail, "short")
        if all(one.kind in _BLOCKY for one, _ in curves):
            detail = f"Draw it through {MIN_POINTS} points or more, across {self.span[0]:.4g} to {self.span[1]:.4g}."
            return AnswerFailure(f"No curve for {self.label} was found.", detail, "no curve")
        x, y = self.nearest(drawn)
        at = self._gaps(x, y).argmax()
        detail = f"At {x[at]:.4g} its height is {y[at]:.4g}; it should be {np.interp(x[at], self.x, self.y):.4g}."
        return AnswerFailure(f"The curve drawn is not {self.label}.", detail, "curve")

    def nearest(self, drawn: list[Series]) -> Floats:
        lines = [rows for one, rows in self._curves(drawn) if one.kind not in _BLOCKY]
        rows = min(lines, key=lambda rows: self._gaps(*rows).mean())
        return rows[:, rows[0].argsort()]

    def _gaps(self, x: Floats, y: Floats) -> Floats:
        return np.abs(y - np.interp(x, self.x, self.y))

    def _curves(self, drawn: list[Series]) -> Iterator[tuple[Series, Floats]]:
        """Each series with its points within the table, where it has enough of them."""
        for series in drawn:
            rows = series.tops
            within = (rows[0] > self.x[0]) & (rows[0] <= self.x[-1])
            if len(np.unique(rows[0, within])) >= MIN_POINTS:
                yield series, rows[:, within]


class Quantiles(Feature):
    """A qq-plot of two samples, at any plotting positions."""

    x: Floats
    y: Floats

    def find_failure(self, drawn: list[Series]) -> AnswerFailure | None:
        clouds = [rows for kind, rows in drawn if kind in ("line", "steps", "points") and rows.shape[1] >= MIN_POINTS]
        if any(self._fits(x, y) for x, y in clouds):
            return None
        if any(self._fits(y, x) for x, y in clouds):
            return AnswerFailure("The two axes are the wrong way round.", code="swapped")
        if any(self._fits(np.sort(x), np.sort(y)) for x, y in clouds):
            return AnswerFailure(
                "The points pair values that are not at the same quantile: sort both.", code="unsorted"
            )
        if any(self._fits_in_the_middle(x, y) for x, y in clouds):
            detail = "The i-th smallest of n values goes with the level (i − ½) / n, or one very near it."
            summary = "The points in the middle are right, but those in the tails are misplaced, or missing."
            return AnswerFailure(summary, f"{detail} The points must reach the 10% and 90% levels.", "tails")
        medians = f"({np.median(self.x):.4g}, {np.median(self.y):.4g})"
        detail = f"Each point pairs two quantiles at one level, as the medians {medians} do."
        if not clouds:
            detail += f" It needs {MIN_POINTS} points or more."
        kind = "".join(
            axis for index, axis in enumerate("xy") if any(self._spans(rows[index], axis) for rows in clouds)
        )
        return AnswerFailure(
            "The points are not matching quantiles of the two distributions.", detail, f"quantiles {kind}"
        )

    def _fits(self, x: Floats, y: Floats) -> bool:
        (x_low, x_high), (y_low, y_high) = _levels(self.x, x), _levels(self.y, y)
        slack = 1 / min(len(self.x), len(self.y))
        low, high = np.maximum(x_low, y_low) - slack, np.minimum(x_high, y_high) + slack
        return bool((low <= high).all() and low.min() <= 0.1 and high.max() >= 0.9)

    def _fits_in_the_middle(self, x: Floats, y: Floats) -> bool:
        (x_low, x_high), (y_low, y_high) = _levels(self.x, x), _levels(self.y, y)
        middle = (y_high >= 0.3) & (y_low <= 0.7)
        apart = np.maximum(x_low, y_low) - np.minimum(x_high, y_high)
        return bool(middle.sum() >= 3 and np.ptp(y_high[middle]) > 0.2 and (apart[middle] <= 0.01).all())

    def _spans(self, values: Floats, axis: str) -> bool:
        low, high = _levels(getattr(self, axis), values)
        return bool((low <= high).all() and low.min() <= 0.1 and high.max() >= 0.9)


def _levels(sample: Floats, values: Floats) -> tuple[Floats, Floats]:
    """The range of levels at which each value could be a quantile of the sample. It is empty outside the sample."""
    sample = np.sort(sample)
    slack = 1e-9 * np.abs(sample).max()
    below, up_to = sample.searchsorted(values - slack), sample.searchsorted(values + slack)
    outside = (up_to == 0) | (below == len(sample))
    return np.where(outside, np.inf, (below - 1) / len(sample)), (up_to + 1) / len(sample)
