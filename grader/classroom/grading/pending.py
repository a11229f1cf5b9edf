"""Judge what has changed, saving each student's verdicts as they arrive."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from grader.classroom.folder import ClassFolder, SavedHandIn, SavedVerdicts
from grader.classroom.grading.scoring import unjudged
from grader.classroom.grading.workers import Task, Workers
from grader.course.cache import engine_digest
from grader.course.key import Key
from grader.errors import UserError
from grader.judging.results import ExerciseResult, Result

SECOND_CHANCES = 2


class PendingWork:
    def __init__(self, store: ClassFolder, key: Key, confined: bool) -> None:
        self._store, self._key = store, key
        shared = (engine_digest(), key.seed, key.settings.packages, key.settings.memory_mb, confined)
        self._versions = {
            exercise.id: hashlib.sha256(repr((exercise.digest, shared)).encode()).hexdigest()[:16]
            for exercise in key.exercises
        }
        self.stale = {id: ids for id, record in store.records.items() if record.work and (ids := self._stale(record))}

    def judge(self, workers: Workers) -> Iterator[str]:
        """Yield each stale student once their verdicts are safe on disk."""
        waiting = list(self.stale)
        for chance in range(SECOND_CHANCES + 1):
            # Retries go one at a time: a submission that brings down a worker takes its neighbours with it, and
            # memory that ran short may then suffice.
            outcomes, waiting = self._outcomes(waiting, workers, (lambda: 1) if chance else workers.width), []
            for student, outcome in outcomes:
                result = outcome if isinstance(outcome, Result) else self._failed(student, outcome)
                self.save(student, result)
                self.stale[student] = [exercise.id for exercise in result.exercises if _faulty(exercise)]
                if self.stale[student] and chance < SECOND_CHANCES:
                    waiting.append(student)
                else:
                    yield student

    def _stale(self, record: SavedHandIn) -> list[str]:
        verdicts = self._store.verdicts(record.student.id)
        judged = verdicts.versions if verdicts.work == record.work else {}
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

    def save(self, student: str, result: Result) -> None:
        record, verdicts = self._store.records[student], self._store.verdicts(student)
        if verdicts.work != record.work:
            verdicts = SavedVerdicts(work=record.work, attempted=verdicts.attempted)
        whole = len(result.exercises) == len(self._versions)
        verdicts.notes = list(dict.fromkeys(result.notes if whole else verdicts.notes + result.notes))
        for exercise in result.exercises:
            verdicts.exercises[exercise.id] = exercise
            verdicts.versions[exercise.id] = "" if _faulty(exercise) else self._versions[exercise.id]
        tried = (item.name for _, item in result.items() if item.status not in ("todo", "grader_error"))
        verdicts.attempted = sorted({*verdicts.attempted, *tried})
        self._store.save_verdicts(student, verdicts)

    def _failed(self, student: str, cause: object) -> Result:
        summary = f"The grader failed, through no fault in this work ({type(cause).__name__}: {cause})."
        return unjudged([one.outline for one in self._key.only(self.stale[student]).exercises], "grader_error", summary)


def _faulty(exercise: ExerciseResult) -> bool:
    return any(item.status == "grader_error" for item in exercise.items)
