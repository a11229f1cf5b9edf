"""The lines that a marker ticks, and what a mark comes to."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from grader.classroom.marking.marks import LineChange, Mark
from grader.course.tomlfile import read_toml
from grader.errors import UserError
from grader.reports.ruling import Ruling

OUT_OF = 10  # an explanation starts with this many marks, whatever points it carries
COMPLETE, NOTHING = "(complete)", "(nothing)"  # in every rubric; each excludes all other lines


class RubricLine(Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1)]
    points: Annotated[float, Meta(ge=-OUT_OF, le=OUT_OF)]  # what ticking it adds: most lines take marks off


def read_rubric(path: Path) -> dict[str, RubricLine]:
    """Return a course's lines for one explanation, by their names. A course need not have any."""
    lines = {}
    for name, line in read_toml(path, dict[str, object]).items():
        try:
            lines[name] = msgspec.convert(line, RubricLine)
        except msgspec.ValidationError as error:
            example = f'{name} = {{ points = -3, text = "Gives no reason" }}'
            raise UserError(f"{path}: `{name}` is not a line of a rubric ({error}). Write it as {example}") from None
    return lines


class Rubric:
    """The course's lines for one question, with the markers' changes."""

    def __init__(self, shipped: Mapping[str, RubricLine], changes: Iterable[LineChange]) -> None:
        self._shipped = shipped
        self.lines = {
            COMPLETE: RubricLine("Complete and correct", 0),
            **(shipped or {"(partly)": RubricLine("Partly right", -OUT_OF / 2)}),
            NOTHING: RubricLine("No answer, or nothing that earns credit", -OUT_OF),
        }
        self.lines |= {change.line: RubricLine(change.text, change.points) for change in changes}
        self.lines[NOTHING] = self.lines.pop(NOTHING)

    def toggled(self, ticks: Sequence[str], line: str, may_untick: bool) -> list[str]:
        """Return the ticks after a marker presses a line's key."""
        if line in (COMPLETE, NOTHING):
            return [line]
        others = [tick for tick in ticks if tick in self.lines and tick not in (line, COMPLETE, NOTHING)]
        return others if may_untick and line in ticks else [*others, line]

    def share(self, mark: Mark) -> float | None:
        """Return the share of the points that a mark gives. One with a line that has since gone gives none."""
        if not mark.ticks:
            return mark.share
        if not all(tick in self.lines for tick in mark.ticks):
            return None
        return min(1.0, max(0.0, 1 + sum(self.lines[tick].points for tick in mark.ticks) / OUT_OF))

    def shares(self, marks: Iterable[Mark]) -> set[float]:
        """Return the different shares that these marks give. With more than one, the markers disagree."""
        return {round(share, 9) for mark in marks if (share := self.share(mark)) is not None}

    def ruling(self, marks: Sequence[Mark], worth: float) -> Ruling | None:
        """Return what the marks that stand on one answer come to. While they disagree, it has no score."""
        shares = self.shares(marks)
        comment = "\n\n".join(dict.fromkeys(mark.comment for mark in reversed(marks) if mark.comment))
        if len(shares) != 1:
            return Ruling(None, comment) if comment else None
        ticked = [name for name in self.lines if any(name in mark.ticks for mark in marks)]
        return Ruling(
            round(shares.pop() * worth, 6),
            comment,
            tuple(self.lines[name].text for name in ticked if name not in self._shipped),
            tuple(self.lines[name].text for name in ticked if name in self._shipped),
        )
