"""What a workspace remembers of each exercise: its last result, and which hints were taken.

One file each, so that the workbench and a command in another terminal never undo one another. All of it can be had
again, so a file that can't be read or written is simply done without.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from grader.course.cache import KeyCache
from grader.folders import write_atomically
from grader.judging.results import ExerciseResult
from grader.student.workspace.workspace import STATE, Workspace

Stage = Literal["to do", "not checked", "started", "checking", "failing", "done"]
FAILED = ("failed", "error", "timeout")  # the statuses that leave the student something to mend


class LastCheck(Struct):
    """An exercise's last full verdict, and what it was reached from."""

    result: ExerciseResult
    sources: dict[str, str | None]  # the digest of each file that the result rests on
    checks: str  # which version of the exercise's checks gave it


class Progress:
    """Reads and writes what one workspace remembers."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._cache = KeyCache(workspace.course, workspace.course.settings.public_seed)

    def last(self, id: str) -> LastCheck | None:
        record: LastCheck | None = self._read("results", id, LastCheck)
        return record

    def is_outdated(self, id: str) -> bool:
        """Whether the last result came from another version of the checks. It is shown until it is renewed."""
        record = self.last(id)
        return record is not None and record.checks != self._version(id)

    def current(self, id: str) -> ExerciseResult | None:
        """The last result, unless the work has changed since."""
        record = self.last(id)
        fresh = record and all(self.workspace.digest_of(name) == seen for name, seen in record.sources.items())
        return record.result if record and fresh else None

    def rests_on(self, id: str, names: Sequence[str]) -> bool:
        record = self.last(id)
        return bool(record and record.sources.keys() & names)

    def stage(self, id: str, result: ExerciseResult | None) -> Stage:
        if result is None:
            return "not checked" if self.workspace.is_edited(self.workspace.name_of(id)) else "to do"
        if result.passed:
            return "done"
        if any(item.status != "todo" and not item.settled and not item.extra for item in result.items):
            return "failing"
        return "to do" if all(item.status == "todo" for item in result.items) else "started"

    def remember(self, result: ExerciseResult, sources: dict[str, str | None]) -> None:
        if all(item.status != "grader_error" for item in result.items):
            self._write("results", result.id, LastCheck(result, sources, self._version(result.id)))

    def hints_taken(self, id: str) -> dict[str, int] | int:
        """A count for each item or, in a workspace of format 1, one for the exercise."""
        return self._read("hints", id, dict[str, int] | int) or {}

    def remember_hints(self, id: str, taken: dict[str, int]) -> None:
        self._write("hints", id, taken)

    def prefers_units(self) -> bool:
        """Whether the workbench was left in the course's own order, and not the path's."""
        return bool(self._read("choices", "by_unit", bool))

    def prefer_units(self, by_unit: bool) -> None:
        self._write("choices", "by_unit", by_unit)

    def _version(self, id: str) -> str:
        course = self.workspace.course
        return (
            str(self._cache.in_edition(course.root, id).stat().st_mtime_ns)
            if course.is_edition
            else self._cache.digest(id)
        )

    def _path(self, kind: str, id: str) -> Path:
        return self.workspace.root / STATE.parent / kind / f"{id}.json"

    def _read(self, kind: str, id: str, shape: Any) -> Any:
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            return msgspec.json.decode(self._path(kind, id).read_bytes(), type=shape)
        return None

    def _write(self, kind: str, id: str, value: object) -> None:
        with suppress(OSError):
            self._path(kind, id).parent.mkdir(exist_ok=True)
            write_atomically(self._path(kind, id), msgspec.json.encode(value))
