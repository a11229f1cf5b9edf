"""What is known of one exercise as it was last saved: a first look at each function, and then its full verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.course.outline import Outline
from grader.judging.results import ExerciseResult, ItemResult
from grader.student.workspace.progress import FAILED

if TYPE_CHECKING:
    from grader.student.checker import Snapshot

FURTHEST_MOVE = 200  # lines


@dataclass(frozen=True)
class CheckUpdate:
    """An exercise's result so far. In `result`, an item that is `unconfirmed` is still "todo", and has no points."""

    id: str
    result: ExerciseResult | None
    notes: Sequence[str] = ()  # files that could not be read or, with no result, why there is none
    unconfirmed: Sequence[str] = ()  # items that wait for the full check, as the first look found no fault
    slow: Sequence[str] = ()  # those of them whose first look ran out of time


@dataclass
class Attempt:
    """One exercise in one snapshot, with the first looks and the full verdicts that its items have had."""

    outline: Outline
    work: "Snapshot"
    sources: dict[str, str | None]
    fingerprints: dict[str, str]  # of the items that have been begun
    looks: dict[str, ItemResult] = field(default_factory=dict)
    verdicts: dict[str, ItemResult] = field(default_factory=dict)
    is_renewal: bool = False  # of a result from older checks, which stays on screen until this one is whole

    @classmethod
    def of(cls, outline: Outline, work: "Snapshot") -> "Attempt":
        return cls(outline, work, work.sources(outline), work.fingerprints(outline))

    def inherit(self, earlier: "Attempt") -> None:
        """Keep what is known of each function that the latest edit left alone."""
        same = {name for name, _ in self.fingerprints.items() & earlier.fingerprints.items()}
        self.looks = {name: item for name, item in earlier.looks.items() if name in same}
        for name, item in earlier.verdicts.items():
            if name in same and item.status != "grader_error":
                self.accept(item, earlier.work)

    def see(self, looks: Sequence[ItemResult]) -> None:
        """Take these first looks. One that has changed shows that the function's verdict no longer holds."""
        for look in looks:
            if look.name in self.looks and _needs_verdict(self.looks[look.name]) != _needs_verdict(look):
                self.verdicts.pop(look.name, None)
            self.looks[look.name] = look

    def accept(self, verdict: ItemResult, work: "Snapshot") -> None:
        """Take a verdict from another snapshot of the same function, whose line at fault may since have moved."""
        if verdict.file and verdict.line:
            text = work.submission.line_at(verdict.file, verdict.line)
            nearest = (verdict.line + sign * step for step in range(FURTHEST_MOVE) for sign in (1, -1))
            line = next((one for one in nearest if self.work.submission.line_at(verdict.file, one) == text), None)
            verdict = replace(verdict, line=line)
        self.verdicts[verdict.name] = verdict

    def restore(self, result: ExerciseResult) -> None:
        """Start from a stored result for the same files. A function that was too slow gets another try."""
        self.looks = {item.name: item for item in result.items}
        self.verdicts = {item.name: item for item in result.items if item.status != "timeout"}

    @property
    def unseen(self) -> list[str]:
        return [item.name for item in self.outline.items if item.name not in self.looks]

    @property
    def unconfirmed(self) -> list[str]:
        """The items whose first look found no fault, and that have no verdict yet."""
        looks = (self.looks[item.name] for item in self.outline.items if item.name in self.looks)
        return [look.name for look in looks if _needs_verdict(look) and look.name not in self.verdicts]

    @property
    def unexplained(self) -> list[str]:
        """The items that failed their first look, and have had no search for the line at fault."""
        return [name for name, look in self.looks.items() if _found_fault(look) and name not in self.verdicts]

    def update(self) -> CheckUpdate:
        """Once every item has had its first look."""
        outline, submission = self.outline, self.work.submission
        items = [self._item(item.name) for item in outline.items]
        result = ExerciseResult.of(outline.id, outline.unit, outline.title, items)
        if outline.written:
            written = submission.explanation(outline.written, outline.id, outline.unit)
            result.written, result.written_notes = written.text, list(written.notes)
        slow = [name for name in self.unconfirmed if self.looks[name].status == "timeout"]
        return CheckUpdate(outline.id, result, submission.notes, self.unconfirmed, slow)

    def _item(self, name: str) -> ItemResult:
        look, verdict = self.looks[name], self.verdicts.get(name)
        if _needs_verdict(look):
            return verdict or replace(look, status="todo", score=0.0)
        if verdict and not verdict.settled:  # a failure at the first look is final, and the verdict only explains it
            diagnosis = look.diagnosis or verdict.diagnosis
            return replace(look, diagnosis=diagnosis, line=verdict.line, expression=verdict.expression)
        return look


def _needs_verdict(look: ItemResult) -> bool:
    """Running out of time at a first look decides nothing, since the full check waits longer."""
    return look.settled or look.status == "timeout"


def _found_fault(look: ItemResult) -> bool:
    return look.status in FAILED and not _needs_verdict(look)
