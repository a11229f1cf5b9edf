"""Judge what has changed, saving each student's marks as they arrive."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from importlib.metadata import version
from typing import Literal

from grader.classroom.folder import ClassFolder, SavedHandIn, SavedVerdicts
from grader.classroom.grading.workers import Task, Workers
from grader.course.key import Key
from grader.errors import UserError
from grader.judging.results import ExerciseResult, ItemResult, Result

SECOND_CHANCES = 2


class PendingWork:
    def __init__(self, store: ClassFolder, key: Key, confined: bool) -> None:
        self._store, self._key = store, key
        shared = (version("bayeslings"), key.seed, key.settings.packages, key.settings.memory_mb, confined)
        self._versions = {
            exercise.id: hashlib.sha256(repr((exercise.digest, shared)).encode()).hexdigest()[:16]
            for exercise in key.exercises
        }
        self.stale = {id: ids for id, record in store.records.items() if record.work and (ids := self._stale(record))}

    def judge(self, workers: Workers) -> Iterator[tuple[SavedHandIn, SavedVerdicts]]:
        """Yield each stale student once their marks are safe on disk."""
        waiting = list(self.stale)
        for chance in range(SECOND_CHANCES + 1):
            # Retries go one at a time: a submission that brings down a worker takes its neighbours with it, and
            # memory that ran short may then suffice.
            outcomes, waiting = self._outcomes(waiting, workers, (lambda: 1) if chance else workers.width), []
            for student, outcome in outcomes:
                result = outcome if isinstance(outcome, Result) else self._unjudged(student, outcome)
                saved = self._save(student, result)
                self.stale[student] = [exercise.id for exercise in result.exercises if _faulty(exercise)]
                if self.stale[student] and chance < SECOND_CHANCES:
                    waiting.append(student)
                else:
                    yield saved

    def _stale(self, record: SavedHandIn) -> list[str]:
        marks = self._store.marks(record.student.id)
        judged = marks.versions if marks.work == record.work else {}
        return [id for id, current in self._versions.items() if judged.get(id) != current]

    def _outcomes(
        self, students: list[str], workers: Workers, width: Callable[[], int]
    ) -> Iterator[tuple[str, Result | Exception]]:
        """Only the work in flight is in memory, however large the class."""
        queue = deque(students)
        flying: dict[Future[Result], str] = {}
        while queue or flying:
            for _ in range(min(len(queue), width() - len(flying))):
                student = queue.popleft()
                task = Task(self._store.files(self._store.records[student]), self.stale[student])
                flying[workers.submit(task)] = student
            for future in wait(flying, timeout=1, return_when=FIRST_COMPLETED).done:
                try:
                    outcome: Result | Exception = future.result()
                except UserError:
                    raise
                except Exception as error:
                    outcome = error
                yield flying.pop(future), outcome

    def _save(self, student: str, result: Result) -> tuple[SavedHandIn, SavedVerdicts]:
        record, marks = self._store.records[student], self._store.marks(student)
        if marks.work != record.work:
            marks = SavedVerdicts(work=record.work, attempted=marks.attempted)
        whole = len(result.exercises) == len(self._versions)
        marks.notes = list(dict.fromkeys(result.notes if whole else marks.notes + result.notes))
        for exercise in result.exercises:
            marks.exercises[exercise.id] = exercise
            marks.versions[exercise.id] = "" if _faulty(exercise) else self._versions[exercise.id]
        tried = (item.name for _, item in result.items() if item.status not in ("todo", "grader_error"))
        marks.attempted = sorted({*marks.attempted, *tried})
        self._store.save_marks(student, marks)
        return record, marks

    def _unjudged(self, student: str, cause: object) -> Result:
        summary = f"The grader failed, through no fault in this work ({type(cause).__name__}: {cause})."
        return unmarked(self._key.only(self.stale[student]), "grader_error", summary)


def unmarked(key: Key, status: Literal["todo", "grader_error"], summary: str) -> Result:
    """A result for work that no judge saw."""
    return Result.of(
        ExerciseResult.of(
            exercise.id,
            exercise.outline.unit,
            exercise.outline.title,
            [
                ItemResult(
                    name=item.name,
                    status=status,
                    score=0.0 if status == "todo" else None,
                    max_score=item.points,
                    extra=item.extra,
                    message=summary,
                    summary=summary,
                )
                for item in exercise.outline.items
            ],
        )
        for exercise in key.exercises
    )


def _faulty(exercise: ExerciseResult) -> bool:
    return any(item.status == "grader_error" for item in exercise.items)
