"""Read the data that a function drew, whichever matplotlib calls drew it."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch, Polygon, Rectangle, StepPatch

from grader.sandbox.batches import Output
from grader.sandbox.outputs import output_of

_spare: list[Figure] = []


def stock_up(count: int = 6) -> None:
    """Make figures ahead, in the template: every forked child then gets its own copies for nothing.

    That saves a tenth of the CPU of a `check` of three exercises with plots.
    """
    pyplot.show = lambda *_, **__: None
    _spare.extend(_blank() for _ in range(count - len(_spare)))


def fresh_axes() -> Axes:
    """Empty Axes that are also pyplot's current ones, so that `plt.hist` draws on them."""
    pyplot.close("all")
    return pyplot.figure(_spare.pop() if _spare else _blank()).axes[0]


def _blank() -> Figure:
    figure = pyplot.figure(figsize=(6.4, 4))
    figure.add_subplot()
    pyplot.close(figure)
    return figure


def plot(ax: Axes, returned: object) -> Output:
    """Each series as rows of x and y, or of left, right and height; the text lists their kinds."""
    series: list[tuple[str, Any]]
    series = [(kind, np.ma.filled(np.ma.asarray(rows, float), np.nan)) for kind, rows in _series(_used(ax, returned))]
    return output_of([rows for _, rows in series], " ".join(kind for kind, _ in series))


def picture(ax: Axes, returned: object) -> Output:
    """What was drawn, as a PNG; or nothing, if nothing was."""
    png = io.BytesIO()
    figure: Any = _used(ax, returned).figure
    if not any(np.isfinite(one.dataLim.get_points()).all() for one in figure.findobj(Axes)):  # nothing, or only NaN
        return Output()
    figure.savefig(png, format="png", dpi=110, bbox_inches="tight")
    return Output(data=png.getvalue())


def _used(ax: Axes, returned: object) -> Axes:
    """The Axes passed in, unless the function left them empty and made a figure of its own."""
    if ax.has_data():
        return ax
    if isinstance(returned, Axes):
        return returned
    figure = returned if isinstance(returned, Figure) else pyplot.gcf()
    return next((other for other in figure.axes if other.has_data()), ax)


def _series(ax: Axes) -> Iterator[tuple[str, Any]]:
    """Bars, points and short lines that were drawn one at a time, in a loop, make one series each."""
    twins = [other for other in ax.figure.axes if other is ax or other.get_shared_x_axes().joined(other, ax)]
    pieces = []
    for axes in twins:
        yield from (("bars", np.transpose(bars)) for bars in _bars(axes) if len(bars))
        for kind, points in _paths(axes):
            if kind != "outline":
                pieces.append(points)
            if len(points) > (8 if kind == "outline" else 2):
                yield kind, np.transpose(points)
    for group in (
        [piece for piece in pieces if len(piece) == 1],
        [piece for piece in pieces if len(piece) == 2],
        pieces,
    ):
        if len(group) > 1 or (group and len(group[0]) <= 2):
            yield "points", np.concatenate(group).T


def _bars(ax: Axes) -> Iterator[Any]:
    """Each group of bars, as rows of left, right and height."""
    groups = [list(container) for container in ax.containers if isinstance(container, BarContainer)]
    groups = [group for group in groups if len(group) > 1]
    grouped = {bar for group in groups for bar in group}
    rectangles = (patch for patch in ax.patches if isinstance(patch, Rectangle) and patch not in grouped)
    loose = [bar for bar in rectangles if bar.get_data_transform() == ax.transData]  # not a guide such as axvspan
    for group in (*groups, loose):
        yield [(bar.get_x(), bar.get_x() + bar.get_width(), bar.get_height()) for bar in group]
    for patch in ax.patches:
        if isinstance(patch, StepPatch):
            heights, edges, _ = patch.get_data()
            yield np.transpose([edges[:-1], edges[1:], heights])
    # A bar may also be any shape with two x values: a polygon, a level line, or a small filled area.
    shapes = [points for _, points in _paths(ax) if 2 <= len(points) <= 8 and len(set(points[:, 0])) == 2]
    yield [(points[:, 0].min(), points[:, 0].max(), points[:, 1].max()) for points in shapes]


def _paths(ax: Axes) -> Iterator[tuple[str, Any]]:
    """Everything else that was drawn at the data's own coordinates, as rows of x and y."""
    for line in ax.lines:
        if line.get_transform() != ax.transData:  # a guide such as axvline
            continue
        if line.get_drawstyle() == "default":
            yield "points" if line.get_linestyle() == "None" else "line", line.get_xydata()
        else:
            yield "steps", line.get_xydata()
            yield "outline", line.get_path().vertices
    for patch in ax.patches:
        if isinstance(patch, Polygon | PathPatch) and not isinstance(patch, StepPatch):
            yield "outline", patch.get_path().vertices
    for collection in ax.collections:
        if collection.get_offset_transform() == ax.transData:
            yield "points", collection.get_offsets()
        elif isinstance(collection, LineCollection):
            lines = [line for line in collection.get_segments() if len(line)]
            yield "points", np.reshape([line[-1] for line in lines], (-1, 2))  # the tips of stems
            yield from (("line", line) for line in lines if len(line) > 2 or line[0, 0] != line[-1, 0])
        else:
            yield from (("outline", path.vertices) for path in collection.get_paths())
