"""The log of what markers did. Nothing in it is ever changed or removed, so no marker can erase another's work.

Each desk appends to a file of its own in OUT/marks, one JSON entry a line. The marks are the entries of all the files
together, so two copies are merged by putting their entries in one folder.
"""

import os
import secrets
from bisect import insort
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from grader.errors import UserError

FORMAT = 1


class LogEntry(Struct, kw_only=True, tag_field="kind"):
    format: int = FORMAT
    id: str
    marker: str
    time: Annotated[datetime, Meta(tz=True)]
    question: str  # the name of an item or an explanation


class Mark(LogEntry, kw_only=True, tag="mark"):
    """A mark for one student's answer, or for a group's. It holds for as long as the answer stays the same."""

    answers: dict[str, str]  # the digest of each student's answer
    alone: bool = False  # given to one student apart from their group, whose marks then pass them by
    replaces: list[str] = []  # the marks that the marker had on screen
    ticks: list[str] = []  # lines of the rubric
    share: Annotated[float, Meta(ge=0, le=1)] | None = None  # of the points, where no line is ticked
    comment: str = ""


class LineChange(LogEntry, kw_only=True, tag="line"):
    """A line that is added to a rubric, or new words and points for one that it has."""

    line: str
    text: str
    points: float


class Undo(LogEntry, kw_only=True, tag="undo"):
    of: str


class _AnyEntry(Struct):
    format: int


E = TypeVar("E", Mark, LineChange, Undo)
_decode = msgspec.json.Decoder(Mark | LineChange | Undo).decode


class MarkLog:
    def __init__(self, out: Path) -> None:
        self.folder = out / "marks"
        self.entries: dict[str, Mark | LineChange | Undo] = {}
        self.damage: list[str] = []
        self._own = self.folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.jsonl"
        self._bytes_read: dict[Path, int] = defaultdict(int)
        self._latest = datetime.min.replace(tzinfo=UTC)
        self._undone: set[str] = set()
        self._marks: dict[tuple[str, str], list[Mark]] = defaultdict(list)  # by question and student
        self._changes: dict[str, list[LineChange]] = defaultdict(list)  # by question
        self._by_marker: dict[str, list[Mark | LineChange]] = defaultdict(list)  # all three are oldest first
        self.refresh()

    def refresh(self) -> None:
        """Take in what other desks have written since. A line with no end is still being written, or was cut short."""
        for path in sorted(self.folder.glob("*.jsonl")):
            if path.stat().st_size > self._bytes_read[path]:
                with path.open("rb") as file:
                    file.seek(self._bytes_read[path])
                    *lines, unfinished = file.read().split(b"\n")
                    self._bytes_read[path] = file.tell() - len(unfinished)
                for line in filter(bytes.strip, lines):
                    self._read(line, path)

    def add(self, kind: type[E], marker: str, question: str, **fields: Any) -> E:
        """Write an entry, and return once it is on the disk."""
        # Later than all that it may answer, even if another marker's clock runs ahead.
        time = max(datetime.now(UTC), self._latest + timedelta(microseconds=1))
        entry = kind(id=secrets.token_hex(8), marker=marker, time=time, question=question, **fields)
        self._append([entry])
        return entry

    def merge(self, other: "MarkLog") -> int:
        """Take in the entries of another copy, and return how many were new."""
        if new := [entry for id, entry in other.entries.items() if id not in self.entries]:
            self._append(new)
        return len(new)

    def standing(self, question: str, student: str, digest: str) -> list[Mark]:
        """Return the marks that hold for an answer, newest first.

        There are several only where a marker did not see another's mark.
        """
        marks, replaced = [], set()
        for mark in reversed(self._marks.get((question, student), ())):
            if mark.answers[student] == digest and (mark.id in replaced or mark.id not in self._undone):
                replaced.update(mark.replaces)
                if mark.id not in replaced:
                    marks.append(mark)
        return [mark for mark in marks if mark.alone] or marks

    def history(self, question: str, student: str) -> list[Mark]:
        """Return every mark that a student has had for a question and that was not undone, newest first."""
        return [mark for mark in reversed(self._marks.get((question, student), ())) if mark.id not in self._undone]

    def line_changes(self, question: str) -> list[LineChange]:
        """Return the changes to a question's rubric, oldest first."""
        return [change for change in self._changes.get(question, ()) if change.id not in self._undone]

    def last_by(self, marker: str) -> Mark | LineChange | None:
        """Return the entry that this marker would undo next."""
        return next((one for one in reversed(self._by_marker.get(marker, ())) if one.id not in self._undone), None)

    def _append(self, entries: Iterable[LogEntry]) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        with self._own.open("ab") as file:
            if file.tell() > self._bytes_read[self._own]:  # an earlier write failed part of the way
                file.truncate(self._bytes_read[self._own])
            file.write(b"".join(msgspec.json.encode(entry) + b"\n" for entry in entries))
            file.flush()
            os.fsync(file.fileno())
        self.refresh()

    def _read(self, line: bytes, path: Path) -> None:
        try:
            if msgspec.json.decode(line, type=_AnyEntry).format > FORMAT:
                raise UserError(f"{path} was written by a newer Bayeslings. Upgrade to use it.")
            entry = _decode(line)
        except ValueError as error:
            self.damage.append(f"A line of marks/{path.name} is damaged, and was left out ({error}).")
            return
        if entry.id in self.entries:
            return
        self.entries[entry.id] = entry
        self._latest = max(self._latest, entry.time)
        if isinstance(entry, Undo):
            self._undone.add(entry.of)
            return
        insort(self._by_marker[entry.marker], entry, key=_order)
        if isinstance(entry, LineChange):
            insort(self._changes[entry.question], entry, key=_order)
        else:
            for student in entry.answers:
                insort(self._marks[entry.question, student], entry, key=_order)


def _order(entry: LogEntry) -> tuple[datetime, str]:
    return entry.time, entry.id
