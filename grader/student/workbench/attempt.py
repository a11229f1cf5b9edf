"""What is known of one exercise as it was last saved: a first look at each function, and then its full verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.course.outline import Outline
from grader.judging.results import ExerciseResult, ItemResult

if TYPE_CHECKING:
    from grader.student.checker import Snapshot


@dataclass(frozen=True)
class CheckUpdate:
    """An exercise's result so far. In `result`, an item that is `unconfirmed` is still "todo", and has no points."""

    id: str
    result: ExerciseResult | None
    notes: Sequence[str] = ()  # files that could not be read or, with no result, why there is none
    unconfirmed: Sequence[str] = ()  # items that passed the first look, and wait for the full check


@dataclass
class Attempt:
    """One exercise in one snapshot, with the first looks and the full verdicts that its items have had."""

    outline: Outline
    work: "Snapshot"
    sources: dict[str, str | None]
    fingerprints: dict[str, str]  # of the items that have been begun
    looks: dict[str, ItemResult] = field(default_factory=dict)
    verdicts: dict[str, ItemResult] = field(default_factory=dict)

    @classmethod
    def of(cls, outline: Outline, work: "Snapshot") -> "Attempt":
        return cls(outline, work, work.sources(outline), work.fingerprints(outline))

    def inherit(self, earlier: "Attempt") -> None:
        """Keep what is known of each function that the latest edit left alone."""
        same = {name for name, _ in self.fingerprints.items() & earlier.fingerprints.items()}
        self.looks = {name: item for name, item in earlier.looks.items() if name in same}
        self.verdicts = {
            name: item for name, item in earlier.verdicts.items() if name in same and item.status != "grader_error"
        }

    def restore(self, result: ExerciseResult) -> None:
        """Start from a stored result for the same files. A function that was too slow gets another try on a save."""
        self.looks = {item.name: item for item in result.items}
        self.verdicts = {item.name: item for item in result.items if item.status != "timeout"}

    @property
    def unseen(self) -> list[str]:
        return [item.name for item in self.outline.items if item.name not in self.looks]

    @property
    def unconfirmed(self) -> list[str]:
        """The items whose first look found no fault, and that have no verdict yet."""
        passed = (item.name for item in self.outline.items if item.name in self.looks and self.looks[item.name].settled)
        return [name for name in passed if name not in self.verdicts]

    def update(self) -> CheckUpdate:
        """Once every item has had its first look."""
        outline, submission = self.outline, self.work.submission
        items = [self._item(item.name) for item in outline.items]
        result = ExerciseResult.of(outline.id, outline.unit, outline.title, items)
        if outline.written:
            written = submission.explanation(outline.written, outline.id, outline.unit)
            result.written, result.written_notes = written.text, list(written.notes)
        return CheckUpdate(outline.id, result, submission.notes, self.unconfirmed)

    def _item(self, name: str) -> ItemResult:
        look = self.looks[name]
        if not look.settled:  # a failure at the first look is final
            return look
        return self.verdicts.get(name) or replace(look, status="todo", score=0.0)
