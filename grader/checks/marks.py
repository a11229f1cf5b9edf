"""What a plot must show. Each mark looks for itself among the series drawn, and ignores the rest."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from grader.checks.fault import Fault
from grader.stats.law import Floats

MIN_POINTS = 9


class Series(NamedTuple):
    kind: str  # bars, line, points or outline
    rows: Floats  # left, right and height for bars; otherwise x and y


class Mark(Struct, tag=True):
    def find_fault(self, drawn: list[Series]) -> Fault | None:
        raise NotImplementedError

    def nearest(self, drawn: list[Series]) -> Floats:
        raise NotImplementedError


class Histogram(Mark):
    """Of these values, on the density scale, with any bins."""

    values: Floats
    min_bins: int = 5

    def find_fault(self, drawn: list[Series]) -> Fault | None:
        values = np.sort(self.values)
        scales = [(_scale(bins, values), bins) for series in drawn for bins in _possible_bins(series)]
        dense = [
            round((bins[1].max() - bins[0].min()) / np.median(bins[1] - bins[0]))
            for s, bins in scales
            if s == "density"
        ]
        if dense and max(dense) >= self.min_bins:
            return None
        if dense:
            return Fault(f"The histogram has {max(dense)} bins; it needs at least {self.min_bins}.", code="few bins")
        for scale in ("counts", "shares"):
            if any(found == scale for found, _ in scales):
                detail = "On the density scale the bars' areas, not their heights, add up to 1."
                return Fault(f"The histogram shows {scale}, not density.", detail, scale)
        detail = f"It should cover the {len(values):,} values, which run from {values[0]:.4g} to {values[-1]:.4g}."
        return Fault("No density histogram of the data was found in the plot.", detail, "no histogram")


def _possible_bins(series: Series) -> Iterator[Floats]:
    """Every way to read a series as bins: rows of left, right and height."""
    x, heights = series.rows[0], series.rows[-1]
    if series.kind == "bars":
        yield series.rows
        x = (series.rows[0] + series.rows[1]) / 2
    else:
        flat = (np.diff(x) != 0) & (np.diff(heights) == 0) & (heights[1:] > 0)
        if flat.any():
            yield np.unique(np.vstack([np.sort([x[:-1], x[1:]], axis=0), heights[1:]])[:, flat], axis=1)
    if len(x) > 1 and np.allclose(np.diff(x), width := x[1] - x[0], atol=0):
        for left in (x - width / 2, x, x - width):
            yield np.stack([left, left + width, heights])


def _scale(bins: Floats, values: Floats) -> str:
    """Which of density, counts and shares these heights are, if any. A value on an edge may go either way."""
    left, right, heights = bins
    slack = 1e-7 * (right - left)
    fewest = values.searchsorted(right - slack) - values.searchsorted(left + slack)
    most = values.searchsorted(right + slack) - values.searchsorted(left - slack)
    inside = values.searchsorted((right + slack).max()) - values.searchsorted((left - slack).min())
    readings = [("counts", heights)]
    for n in (len(values), inside):  # bins that stop short of a long tail may be scaled to either
        readings += [("density", heights * (right - left) * n), ("shares", heights * n)]
    for scale, counts in readings:
        fits = ((counts >= fewest - 1e-3) & (counts <= most + 1e-3)).all()
        if fits and 0.9 * len(values) <= counts.sum() <= len(values) + 1e-2:
            return scale
    return ""


class Curve(Mark):
    """A function, tabulated finely. A drawn curve must follow it, and reach across `span`."""

    label: str
    x: Floats
    y: Floats
    span: tuple[float, float]
    tolerance: float = 0.01  # of the curve's greatest height

    def find_fault(self, drawn: list[Series]) -> Fault | None:
        curves = list(self._curves(drawn))
        close = [
            (kind, x) for kind, (x, y) in curves if self._gaps(x, y).max() <= self.tolerance * np.abs(self.y).max()
        ]
        wide = [(kind, x) for kind, x in close if x.min() <= self.span[0] and x.max() >= self.span[1]]
        if any(kind != "line" or (np.diff(x) >= 0).all() or (np.diff(x) <= 0).all() for kind, x in wide):
            return None
        if wide:
            return Fault(f"The line for {self.label} doubles back, as its x values are not in order.", code="unsorted")
        if close:
            detail = f"It must reach from {self.span[0]:.4g} or less to {self.span[1]:.4g} or more."
            return Fault(f"The curve for {self.label} covers too little of its range.", detail, "short")
        if all(kind == "bars" for kind, _ in curves):
            return Fault(
                f"No curve for {self.label} was found.", f"Draw it through {MIN_POINTS} points or more.", "no curve"
            )
        x, y = self.nearest(drawn)
        at = self._gaps(x, y).argmax()
        detail = f"At {x[at]:.4g} its height is {y[at]:.4g}; it should be {np.interp(x[at], self.x, self.y):.4g}."
        return Fault(f"The curve drawn is not {self.label}.", detail, "curve")

    def nearest(self, drawn: list[Series]) -> Floats:
        lines = (rows for kind, rows in self._curves(drawn) if kind != "bars")
        rows = min(lines, key=lambda rows: self._gaps(*rows).mean())
        return rows[:, rows[0].argsort()]

    def _gaps(self, x: Floats, y: Floats) -> Floats:
        return np.abs(y - np.interp(x, self.x, self.y))

    def _curves(self, drawn: list[Series]) -> Iterator[tuple[str, Floats]]:
        """Each series' points within the table, where it has enough of them."""
        for kind, rows in drawn:
            if kind == "bars":
                rows = np.stack([(rows[0] + rows[1]) / 2, rows[2]])
            elif kind == "outline":  # of a filled area: keep its top
                rows = rows[:, np.lexsort((-rows[1], rows[0]))]
                rows = rows[:, np.unique(rows[0], return_index=True)[1]]
            within = (rows[0] > self.x[0]) & (rows[0] <= self.x[-1])
            if len(np.unique(rows[0, within])) >= MIN_POINTS:
                yield kind, rows[:, within]


class Quantiles(Mark):
    """A qq-plot of two samples, at any plotting positions."""

    x: Floats
    y: Floats

    def find_fault(self, drawn: list[Series]) -> Fault | None:
        clouds = [rows for kind, rows in drawn if kind in ("line", "points") and rows.shape[1] >= MIN_POINTS]
        if any(self._fits(x, y) for x, y in clouds):
            return None
        if any(self._fits(y, x) for x, y in clouds):
            return Fault("The two axes are the wrong way round.", code="swapped")
        if any(self._fits(np.sort(x), np.sort(y)) for x, y in clouds):
            return Fault("The points pair values that are not at the same quantile: sort both.", code="unsorted")
        medians = f"({np.median(self.x):.4g}, {np.median(self.y):.4g})"
        detail = f"It needs {MIN_POINTS} points or more, from 10% or lower to 90% or higher, and passes near {medians}."
        kind = "".join(
            axis for index, axis in enumerate("xy") if any(self._spans(rows[index], axis) for rows in clouds)
        )
        return Fault("The points are not matching quantiles of the two distributions.", detail, f"quantiles {kind}")

    def _fits(self, x: Floats, y: Floats) -> bool:
        (x_low, x_high), (y_low, y_high) = _levels(self.x, x), _levels(self.y, y)
        slack = 1 / min(len(self.x), len(self.y))
        low, high = np.maximum(x_low, y_low) - slack, np.minimum(x_high, y_high) + slack
        return bool((low <= high).all() and low.min() <= 0.1 and high.max() >= 0.9)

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
