"""Lay out a student's draws against the right law, for a page to draw."""

from dataclasses import dataclass
from itertools import pairwise

from grader.checks.failure import Comparison

WIDTH, HEIGHT = 560, 150
TICKS = 7


@dataclass
class Drawing:
    """A comparison in SVG coordinates, with y downwards."""

    bar_width: float
    bars: list[tuple[float, float]]  # the middle and the top of each
    law: list[tuple[float, float]]
    ticks: list[tuple[float, str]]
    width: int = WIDTH
    height: int = HEIGHT


def draw(comparison: Comparison) -> Drawing:
    count = len(comparison.centres)
    step, tallest = WIDTH / max(count, 1), max([*comparison.observed, *comparison.expected, 1e-9])
    middles = [round((bin + 0.5) * step, 1) for bin in range(count)]

    def tops(shares: list[float]) -> list[tuple[float, float]]:
        return [(x, round(HEIGHT * (1 - share / tallest), 1)) for x, share in zip(middles, shares, strict=True)]

    ticks = list(zip(middles, comparison.centres, strict=True))[:: max(1, -(-count // TICKS))]
    # As few digits as keep the labels apart.
    digits = next(
        (d for d in range(3, 12) if all(f"{a:.{d}g}" != f"{b:.{d}g}" for (_, a), (_, b) in pairwise(ticks))), 3
    )
    labels = [(x, f"{float(f'{centre:.{digits}g}'):,.12g}") for x, centre in ticks]
    return Drawing(round(step * 0.86, 1), tops(comparison.observed), tops(comparison.expected), labels)
