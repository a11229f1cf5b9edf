"""A grid of terminal cells to draw on, each of which holds 2 × 4 Braille dots."""

from collections.abc import Sequence

import numpy as np
from rich.color import Color, blend_rgb
from rich.style import Style
from rich.text import Text

from grader.stats.law import Floats

Range = tuple[float, float]

BACKGROUND = "#10151c"  # as in app.tcss

_BRAILLE = 0x2800
_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Canvas:
    """A cell has one colour: that which has most dots in it. Dots are drawn over bars."""

    def __init__(self, columns: int, rows: int, across: Range, up: Range) -> None:
        self.columns, self.rows, self.across, self.up = columns, rows, across, up
        self._dots: dict[str, np.ndarray] = {}
        self._eighths = np.zeros((rows, columns), int)
        self._bar_colour = ""

    def points(self, x: Floats, y: Floats, colour: str) -> None:
        """Draw a dot at each point that is within the ranges."""
        self._plot(*self._in_dots(x, y), colour)

    def line(self, x: Floats, y: Floats, colour: str) -> None:
        """Join the points in their order."""
        across, down = self._in_dots(x, y)
        down = down.clip(-1, 4 * self.rows)  # a far point must not cost a long line
        lengths = np.maximum(abs(np.diff(across)), abs(np.diff(down)))
        reached = np.concatenate([[0], np.cumsum(np.ceil(lengths).clip(1))])
        along = np.arange(reached[-1] + 1)
        self._plot(np.interp(along, reached, across), np.interp(along, reached, down), colour)

    def bars(self, heights: Floats, colour: str) -> None:
        """Raise a bar in each column, from the bottom."""
        eighths = np.rint((heights - self.up[0]) / (self.up[1] - self.up[0]) * self.rows * 8).astype(int)
        self._eighths = (eighths - 8 * np.arange(self.rows)[::-1, None]).clip(0, 8)
        self._bar_colour = colour

    def lines(self) -> list[Text]:
        """The picture, from the top row down."""
        colours = list(self._dots) or [""]
        layers = np.array(list(self._dots.values()) or [np.zeros((4 * self.rows, 2 * self.columns), bool)])
        cells = layers.reshape(len(colours), self.rows, 4, self.columns, 2)
        bits = (cells.any(axis=0) * _DOT_BITS[:, None, :]).sum(axis=(1, 3))
        # Ties go to each colour in turn, or the first would hide the others.
        turns = (np.arange(len(colours))[:, None, None] + np.indices(bits.shape).sum(axis=0)) % len(colours)
        strongest = (cells.sum(axis=(2, 4)) + turns / len(colours)).argmax(axis=0)
        return [
            self._line(row.tolist(), [colours[index] for index in indices], eighths.tolist())
            for row, indices, eighths in zip(bits, strongest, self._eighths, strict=True)
        ]

    def _line(self, bits: Sequence[int], colours: Sequence[str], eighths: Sequence[int]) -> Text:
        line = Text()
        for pattern, colour, height in zip(bits, colours, eighths, strict=True):
            if pattern:
                line.append(chr(_BRAILLE + pattern), Style(color=colour, bgcolor=self._shade(height)))
            elif height == 8:  # with a background too, since some fonts leave a gap above a block
                line.append("█", Style(color=self._bar_colour, bgcolor=self._bar_colour))
            else:
                line.append(_EIGHTHS[height], self._bar_colour if height else "")
        return line

    def _shade(self, eighths: int) -> Color | None:
        """A cell can't hold both dots and part of a bar, so there the bar shows as a paler background."""
        if not eighths:
            return None
        empty, full = (Color.parse(colour).get_truecolor() for colour in (BACKGROUND, self._bar_colour))
        return Color.from_triplet(blend_rgb(empty, full, (eighths / 8) ** 1.3))

    def _in_dots(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        (left, right), (bottom, top) = self.across, self.up
        return (x - left) / (right - left) * (2 * self.columns - 1), (top - y) / (top - bottom) * (4 * self.rows - 1)

    def _plot(self, across: Floats, down: Floats, colour: str) -> None:
        dots = self._dots.setdefault(colour, np.zeros((4 * self.rows, 2 * self.columns), bool))
        across, down = np.rint(across), np.rint(down)
        inside = (across >= 0) & (across < dots.shape[1]) & (down >= 0) & (down < dots.shape[0])
        dots[down[inside].astype(int), across[inside].astype(int)] = True
