"""What a run changed, against the scores that the last run printed."""

from pathlib import Path

import msgspec
from msgspec import Struct

from grader.classroom.folder import save
from grader.reports.html import points
from grader.reports.standing import Standing


class Scores(Struct, array_like=True):
    """One student's. A folder of format 1 has only the first two."""

    grade: float | None
    items: dict[str, float | None]
    out_of: float | None = None
    penalty: float = 0.0
    uploaded: float | None = None  # on the gradebook's scale


class ScoreChanges:
    """The scores that the last run printed, beside this run's."""

    def __init__(self, path: Path) -> None:
        self._path, self._is_lost = path, False
        self.before: dict[str, Scores] = {}
        self.now: dict[str, Scores] = {}
        try:
            self.before = msgspec.json.decode(path.read_bytes(), type=dict[str, Scores])
        except (FileNotFoundError, msgspec.DecodeError):
            self._is_lost = path.exists()

    def add(self, standing: Standing, out_of: float, uploaded: float | None) -> None:
        items = {item.name: item.score for _, item in standing.result.items()} if standing.result else {}
        self.now[standing.id] = Scores(standing.grade, items, out_of, standing.penalty, uploaded)

    def lines(self) -> list[str] | None:
        """One line for each student whose scores changed; None on a folder's first run."""
        if self._is_lost:
            return [
                f"{id}: now {_shown(new.grade)}; its last score can't be read" for id, new in sorted(self.now.items())
            ]
        if not self.before:
            return None
        students = sorted(self.before.keys() | self.now.keys())
        return [f"{id}: {change}" for id in students if (change := _change(self.before.get(id), self.now.get(id)))]

    def save(self) -> None:
        save(self._path, msgspec.json.encode(self.now, order="sorted"))


def _change(old: Scores | None, new: Scores | None) -> str:
    if new is None:
        return f"no longer listed, and had {_shown(old.grade)}" if old and old.grade is not None else ""
    if old is None:
        return f"new, {_shown(new.grade)}"
    parts = [(name, old.items.get(name, score), score) for name, score in new.items.items()]
    parts.append(("late penalty", old.penalty, new.penalty))
    if new.grade is not None and old.out_of is not None:
        parts.append(("out of", old.out_of, new.out_of))
    moved = [f"{name} {_shown(before)} → {_shown(after)}" for name, before, after in parts if before != after]
    if old.items and new.items and old.out_of is None and old.items.keys() != new.items.keys():
        moved.append("on other items")
    upload_moved = None not in (old.uploaded, new.uploaded) and old.uploaded != new.uploaded
    if upload_moved and not moved and old.grade == new.grade:
        moved.append(f"in the upload {_shown(old.uploaded)} → {_shown(new.uploaded)}")
    detail = f" ({', '.join(moved)})" if moved else ""
    return f"{_shown(old.grade)} → {_shown(new.grade)}{detail}" if moved or old.grade != new.grade else ""


def _shown(score: float | None) -> str:
    return points(score) or "blank"
