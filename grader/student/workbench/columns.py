"""What each row of the list of exercises has room to show."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.course.outline import Outline

MARGINS = 4  # a mark and its space, and a space and the scroll bar
POINTS_WIDTH = 7
LEAST_CUT_TITLE = 20  # a title that must be cut shorter than this says too little


@dataclass(frozen=True)
class Columns:
    """A name for each ID, whether points are shown, and the room for a title."""

    names: dict[str, str]
    points: bool
    title_width: int

    @property
    def width(self) -> int:
        widths = [self._name_width, POINTS_WIDTH + 1 if self.points else 0, self.title_width]
        return MARGINS + sum(widths) + 1

    def text(self, outline: Outline, score: float) -> str:
        cells = [self.names[outline.id].ljust(self._name_width)]
        if self.points:
            cells.append(f"{score:g}/{outline.points:g} ".rjust(POINTS_WIDTH))
        if self.title_width:
            cells.append(outline.title)
        return " ".join(cells)

    @property
    def _name_width(self) -> int:
        return max(map(len, self.names.values()))


def choose_columns(outlines: Sequence[Outline], room: int) -> Columns:
    """The fullest layout that fits. Whole titles come before points, and before whole IDs."""
    whole = {outline.id: outline.id for outline in outlines}
    short = {id: id.rpartition("_")[2] for id in whole}  # which the commands accept too
    if len(set(short.values())) < len(short):
        short = whole
    title = max(len(outline.title) for outline in outlines)
    bare = Columns(whole, True, 0)
    layouts = [Columns(whole, True, title), Columns(whole, False, title), Columns(short, False, title)]
    layouts.append(Columns(whole, True, max(room - bare.width, LEAST_CUT_TITLE)))
    return next((layout for layout in layouts if layout.width <= room), bare)
