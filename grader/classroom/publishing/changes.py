"""What a regrade changed, against the scores that the last finished run published."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.classroom.folder import save
from grader.reports.html import points
from grader.reports.overview import Standing

MAX_ITEMS_SHOWN = 6


class Scores(Struct, array_like=True):
    grade: float | None
    items: dict[str, float | None]


class ScoreChanges:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.before: dict[str, Scores] = {}
        with suppress(FileNotFoundError, msgspec.DecodeError):
            self.before = msgspec.json.decode(path.read_bytes(), type=dict[str, Scores])
        self.now: dict[str, Scores] = {}

    def add(self, standing: Standing) -> None:
        items = {item.name: item.score for _, item in standing.result.items()} if standing.result else {}
        self.now[standing.id] = Scores(standing.grade, items)

    def finish(self) -> list[str] | None:
        """One line for each student whose scores changed; None on a folder's first run."""
        save(self._path, msgspec.json.encode(self.now, order="sorted"))
        if not self.before:
            return None
        students = sorted(self.before.keys() | self.now.keys())
        return [f"{id}: {change}" for id in students if (change := _change(self.before.get(id), self.now.get(id)))]


def _change(old: Scores | None, new: Scores | None) -> str:
    if new is None:
        return "no longer listed" if old and old.grade is not None else ""
    if old is None:
        return f"new, {_shown(new.grade)}"
    moved = [
        f"{name} {_shown(old.items[name])} → {_shown(score)}"
        for name, score in new.items.items()
        if old.items.get(name, score) != score
    ]
    if len(moved) > MAX_ITEMS_SHOWN:
        moved[MAX_ITEMS_SHOWN:] = [f"{len(moved) - MAX_ITEMS_SHOWN} more"]
    detail = f" ({', '.join(moved)})" if moved else ""
    return f"{_shown(old.grade)} → {_shown(new.grade)}{detail}" if moved or old.grade != new.grade else ""


def _shown(score: float | None) -> str:
    return points(score) or "blank"
