"""What a grade is. These structs are the JSON of `check --json` and of a class's results."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct

from grader.checks.failure import Comparison

FORMAT = 1

Status = Literal["passed", "failed", "error", "timeout", "todo", "recorded", "grader_error"]


class ItemResult(Struct, kw_only=True):
    """The grade of one function, and what to tell its author."""

    name: str
    status: Status
    score: float | None  # None where no program could mark it: `recorded` and `grader_error`
    max_score: float
    extra: bool = False
    message: str = ""  # everything a student needs, expected values included
    summary: str = ""  # one sentence that gives away no input and no expected value
    diagnosis: str | None = None  # the cause, where it is known; like `summary`, it is safe to show before release
    notes: list[str] = []
    printed: str = ""  # by the failing call
    file: str | None = None  # where the function was found
    also_defined_in: list[str] = []  # other files with a different version of it, which were not graded
    line: int | None = None  # the line of `file` to look at
    expression: str | None = None  # the student's own code to look at, on that line
    edit: str | None = None  # the change there that mends it; set only by a class run, and never shown to a student
    comparison: Comparison | None = None

    @property
    def settled(self) -> bool:
        """Whether the student has nothing more to do here."""
        return self.status in ("passed", "recorded")


class Totals(Struct, kw_only=True):
    """Points earned and points possible, with extra credit counted apart."""

    score: float = 0.0
    max_score: float = 0.0
    extra_credit: float = 0.0
    max_extra_credit: float = 0.0


class ExerciseResult(Totals, kw_only=True):
    """The grades of one exercise's functions."""

    id: str
    unit: str
    title: str
    items: list[ItemResult]
    written: str = ""  # the student's explanation, which no program marks
    written_notes: list[str] = []  # why that may not be all that the student meant: it was unreadable, or cut

    @classmethod
    def of(
        cls,
        id: str,
        unit: str,
        title: str,
        items: list[ItemResult],
        written: str = "",
        written_notes: Iterable[str] = (),
    ) -> "ExerciseResult":
        notes = list(written_notes)
        return cls(id=id, unit=unit, title=title, items=items, written=written, written_notes=notes, **_totals(items))

    @property
    def passed(self) -> bool:
        return all(item.settled for item in self.items if not item.extra)


class Result(Totals, kw_only=True):
    """The grade of a whole submission."""

    format: int = FORMAT
    units: dict[str, Totals]
    exercises: list[ExerciseResult]
    notes: list[str] = []  # about the submission as a whole, such as a file that could not be read

    @classmethod
    def of(cls, exercises: Iterable[ExerciseResult], notes: Iterable[str] = ()) -> "Result":
        exercises = list(exercises)
        by_unit: dict[str, list[ItemResult]] = {}
        for exercise in exercises:
            by_unit.setdefault(exercise.unit, []).extend(exercise.items)
        units = {unit: Totals(**_totals(items)) for unit, items in by_unit.items()}
        everything = [item for items in by_unit.values() for item in items]
        return cls(units=units, exercises=exercises, notes=list(notes), **_totals(everything))

    @property
    def passed(self) -> bool:
        return all(exercise.passed for exercise in self.exercises)

    def items(self) -> Iterator[tuple[ExerciseResult, ItemResult]]:
        return ((exercise, item) for exercise in self.exercises for item in exercise.items)


def _totals(items: list[ItemResult]) -> dict[str, Any]:
    def total(points: Iterable[float | None]) -> float:
        return round(float(sum(filter(None, points))), 6)

    return {
        "score": total(item.score for item in items if not item.extra),
        "max_score": total(item.max_score for item in items if not item.extra),
        "extra_credit": total(item.score for item in items if item.extra),
        "max_extra_credit": total(item.max_score for item in items if item.extra),
    }
