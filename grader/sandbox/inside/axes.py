"""Read the data that a function drew, whichever matplotlib calls drew it."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.patches import Polygon, Rectangle, StepPatch

from grader.sandbox.outputs import output_of
from grader.sandbox.wire import Output

_spare: list[Figure] = []


def stock_up(count: int = 6) -> None:
    """Make figures ahead, in the template: every forked child then gets its own copies for nothing."""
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
    png = io.BytesIO()
    figure: Any = _used(ax, returned).figure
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
    """Bars and points that were drawn one at a time, in a loop, make one series each."""
    groups = [list(container) for container in ax.containers if isinstance(container, BarContainer)]
    groups = [group for group in groups if len(group) > 1]
    grouped = {bar for group in groups for bar in group}
    rectangles = (patch for patch in ax.patches if isinstance(patch, Rectangle) and patch not in grouped)
    loose = [bar for bar in rectangles if bar.get_data_transform() == ax.transData]  # not a guide such as axvspan
    for group in filter(None, [*groups, loose]):
        yield "bars", np.array([(b.get_x(), b.get_x() + b.get_width(), b.get_height()) for b in group]).T
    for patch in ax.patches:
        if isinstance(patch, StepPatch):
            heights, edges, _ = patch.get_data()
            yield "bars", [edges[:-1], edges[1:], heights]
        elif isinstance(patch, Polygon):
            yield "outline", patch.get_xy().T
    singles = []
    for kind, points in _points(ax):
        if len(points) == 1:
            singles.append(points[0])
        else:
            yield kind, np.transpose(points)
    if singles:
        yield "points", np.transpose(singles)


def _points(ax: Axes) -> Iterator[tuple[str, Any]]:
    for line in ax.lines:
        if line.get_transform() != ax.transData:  # a guide such as axvline
            continue
        if line.get_drawstyle() == "default":
            yield "points" if line.get_linestyle() == "None" else "line", line.get_xydata()
        else:
            yield "steps", line.get_xydata()
            yield "outline", line.get_path().vertices
    for collection in ax.collections:
        if isinstance(collection, PathCollection):
            yield "points", collection.get_offsets()
        elif isinstance(collection, LineCollection):
            yield "points", np.reshape([ends[-1] for ends in collection.get_segments() if len(ends)], (-1, 2))
        elif isinstance(collection, PolyCollection):
            yield from (("outline", path.vertices) for path in collection.get_paths())
