"""The lab's four pictures, each as text that fills a given number of columns and rows."""

import math
from collections.abc import Callable
from itertools import cycle

import numpy as np
from rich.text import Text

from grader.stats.law import Floats
from grader.student.lab.canvas import Canvas, Range
from grader.student.lab.runs import Run

CHAIN_COLOURS = ("#5fb3f9", "#ffb454", "#6fd69b", "#e58be9")
BURN_IN_COLOURS = ("#3d6585", "#8a6838", "#427556", "#7a507d")
BARS, TARGET, AXES = "#2f6ea5", "#ffd866", "#8a8f98"
MARGIN = 7  # columns for the numbers beside a picture
MOST_LAGS = 40

Plot = Callable[[Run, int, int, int], Text]  # from a run, a parameter's index, the columns and the rows


def trace(run: Run, index: int, columns: int, rows: int) -> Text:
    """Every chain against the step's number, with the burn-in dim."""
    paths = run.draws[:, :, index]
    if run.experiment.is_chain:
        paths = np.column_stack([run.starts[:, index], paths])
    shown = np.unique(np.linspace(0, paths.shape[1] - 1, max(2, columns - MARGIN)).round().astype(int))
    canvas = Canvas(columns - MARGIN, rows - 1, (0, run.steps), _padded(paths[:, shown].min(), paths[:, shown].max()))
    parting = int(np.searchsorted(shown, run.burn_in))
    for path, bright, dim in zip(paths, cycle(CHAIN_COLOURS), cycle(BURN_IN_COLOURS)):
        if parting:
            canvas.line(shown[: parting + 1], path[shown[: parting + 1]], dim)
        canvas.line(shown[parting:], path[shown[parting:]], bright)
    return _with_axes(canvas)


def histogram(run: Run, index: int, columns: int, rows: int) -> Text:
    """The kept draws as bars, and over them the target as a line."""
    draws, edges = run.kept[:, :, index].ravel(), _bin_edges(run, index, columns)
    shares = np.histogram(draws, edges)[0] / len(draws)
    each = columns // len(shares)
    x, expected = _target_curve(run, index, edges)
    top = max(shares.max(), expected.max(initial=0)) or 1
    canvas = Canvas(each * len(shares), rows - 1, (edges[0], edges[-1]), (0, 1.04 * top))
    heights = shares.repeat(each)
    if run.experiment.discrete and each > 2:
        heights[each - 1 :: each] = 0
    canvas.bars(heights, BARS)
    if len(x) == 1:
        canvas.line(x.repeat(2), np.array(canvas.up), TARGET)
    elif run.experiment.discrete:
        for centre, share in zip(x[expected > 0], expected[expected > 0], strict=True):
            canvas.line(centre + (edges[1] - edges[0]) * np.array([-0.15, 0]), np.full(2, share), TARGET)
    elif len(x):
        canvas.line(x, expected, TARGET)
    return Text("\n").join([*canvas.lines(), _axis_below(canvas, 0, whole=run.experiment.discrete)])


def pair(run: Run, index: int, columns: int, rows: int) -> Text:
    """This parameter across and the next one upwards or, if there is no other, each draw and the one after it."""
    other = (index + 1) % len(run.experiment.parameters)
    x, y = run.kept[:, :, index], run.kept[:, :, other]
    if other == index:
        x, y = x[:, :-1], y[:, 1:]
    canvas = Canvas(columns - MARGIN, rows - 1, _range_of(run, index), _range_of(run, other))
    stride = max(1, x.size // (2 * canvas.columns * canvas.rows))  # more points would make a blot
    x, y = x[:, ::stride], y[:, ::stride]
    if run.experiment.discrete:  # shaken, so that equal pairs don't hide each other
        x, y = np.array([x, y]) + np.random.default_rng(0).uniform(-0.25, 0.25, (2, *x.shape))
    for across, up, colour in zip(x, y, cycle(CHAIN_COLOURS)):
        canvas.points(across, up, colour)
    return _with_axes(canvas)


def autocorrelation(run: Run, index: int, columns: int, rows: int) -> Text:
    """Each chain's correlation with itself, some steps later. A chain that never moves has 1 throughout."""
    chains = run.kept[:, :, index]
    lags = np.arange(min(MOST_LAGS, chains.shape[1] // 2) + 1)
    correlations = np.ones((len(chains), len(lags)))
    for row, chain in zip(correlations, chains, strict=True):
        if spread := np.ptp(chain):
            centred = (chain - chain.mean()) / spread  # scaled, or tiny values would have no square
            row[:] = [centred[lag:] @ centred[: len(chain) - lag] / (centred @ centred) for lag in lags]
    canvas = Canvas(columns - MARGIN, rows - 1, (0, max(1, lags[-1])), (min(-0.1, correlations.min()), 1))
    zero = np.linspace(*canvas.across, canvas.columns // 2)
    canvas.points(zero, np.zeros_like(zero), AXES)
    for row, colour in zip(correlations, cycle(CHAIN_COLOURS)):
        canvas.line(lags.astype(float), row, colour)
    return _with_axes(canvas)


def _range_of(run: Run, index: int) -> Range:
    """Nearly all of the draws and of the target. A heavy tail would otherwise squeeze the rest into one column."""
    draws = run.kept[:, :, index]
    tails = [0.002, 0.98 if run.experiment.discrete else 0.998]
    ends = list(np.quantile(draws, tails))
    if run.target:
        points, masses = run.target[index].points, np.cumsum(run.target[index].masses)
        ends += [points[position] for position in np.searchsorted(masses, np.multiply(tails, masses[-1]))]
    low, high = _padded(min(ends), max(ends))
    return (min(low, min(ends) - 0.4), max(high, max(ends) + 0.4)) if run.experiment.discrete else (low, high)


def _bin_edges(run: Run, index: int, columns: int) -> Floats:
    low, high = _range_of(run, index)
    if run.experiment.discrete:
        first, count = math.ceil(low), max(1, math.floor(high) - math.ceil(low) + 1)
        per_bin = math.ceil(count / columns)
        return float(first) - 0.5 + float(per_bin) * np.arange(math.ceil(count / per_bin) + 1)
    # A short run gets wider bars, or its noise would hide its shape.
    return np.linspace(low, high, columns // math.ceil(columns / max(10, math.sqrt(run.kept_count))) + 1)


def _padded(low: float, high: float) -> Range:
    room = max(0.03 * (high - low), 1e-9 * abs(high)) if high > low else max(0.5, 0.1 * abs(high))
    return low - room, high + room


def _target_curve(run: Run, index: int, edges: Floats) -> tuple[Floats, Floats]:
    """Points, and the target's probability of a bin around each. A true value is one point, with no height."""
    if not run.target:
        return np.empty(0), np.empty(0)
    points, masses = np.array(run.target[index].points), np.array(run.target[index].masses)
    if len(points) == 1:
        return points, np.zeros(1)
    half_bin, half_cell = (edges[1] - edges[0]) / 2, (points[1] - points[0]) / 2
    x = edges[:-1] + half_bin if run.experiment.discrete else np.linspace(edges[0], edges[-1], 200)
    ends, cumulative = np.append(points - half_cell, points[-1] + half_cell), np.append(0, masses.cumsum())
    return x, np.interp(x + half_bin, ends, cumulative) - np.interp(x - half_bin, ends, cumulative)


def _with_axes(canvas: Canvas) -> Text:
    low, high = canvas.up
    labels = {
        round((high - tick) / (high - low) * (4 * canvas.rows - 1)) // 4: label
        for tick, label in _ticks(canvas.up, max(3, canvas.rows // 2))
    }
    lines = [
        Text.assemble((f"{labels[row]:>{MARGIN - 1}}┤" if row in labels else f"{'│':>{MARGIN}}", AXES), line)
        for row, line in enumerate(canvas.lines())
    ]
    return Text("\n").join([*lines, _axis_below(canvas, MARGIN)])


def _axis_below(canvas: Canvas, margin: int, whole: bool = False) -> Text:
    (low, high), width, line = canvas.across, margin + canvas.columns, ""
    for tick, label in _ticks(canvas.across, max(3, canvas.columns // (4 if whole else 9)), whole):
        centre = margin + (tick - low) / (high - low) * (canvas.columns - 1)
        start = min(max(0, round(centre - (len(label) - 1) / 2)), width - len(label))
        if start > len(line) or not line:
            line = line.ljust(start) + label
    return Text(line, AXES)


def _ticks(span: Range, most: int, whole: bool = False) -> list[tuple[float, str]]:
    """Round numbers in a range, with labels that fit the margin."""
    rough = max((span[1] - span[0]) / most, 1 if whole else 1e-300)
    power = 10.0 ** math.floor(math.log10(rough))
    for step in (factor * power for factor in (10, 5, 2, 1)):
        ticks = [step * number for number in range(math.ceil(span[0] / step), math.floor(span[1] / step) + 1)]
        if step <= 1.8 * rough and len(ticks) > 1:  # one number alone gives no scale
            break
    return [(tick, _short(tick)) for tick in ticks]


def _short(number: float) -> str:
    spellings = (
        f"{number:.{digits}g}".replace("e+0", "e").replace("e-0", "e-").replace("+", "") for digits in (5, 3, 1)
    )
    return next((text for text in spellings if len(text) < MARGIN), "").replace("-", "−")
