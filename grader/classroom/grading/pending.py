"""Judge what has changed, saving each student's verdicts as they arrive."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from grader.classroom.folder import ClassFolder, SavedHandIn, SavedVerdicts
from grader.classroom.grading.scoring import unjudged
from grader.classroom.grading.tasks import Task, TaskMaker, TaskOutcome
from grader.classroom.grading.workers import Workers
from grader.classroom.marking.plots import save_plots
from grader.course.cache import engine_digest
from grader.course.key import Key
from grader.errors import UserError
from grader.judging.results import ExerciseResult

SECOND_CHANCES = 2


class PendingWork:
    """`stale` holds, for each student, the exercises with no verdict or with one that may be out of date."""

    def __init__(self, store: ClassFolder, key: Key, tasks: TaskMaker, confined: bool) -> None:
        self._store, self._key, self._tasks = store, key, tasks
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
            # Retries go one at a time, as memory that ran short may then suffice.
            outcomes, waiting = self._outcomes(waiting, workers, (lambda: 1) if chance else workers.width), []
            for student, task, outcome in outcomes:
                self.save(student, task, outcome)
                self.stale[student] = [exercise.id for exercise in outcome.result.exercises if _faulty(exercise)]
                if self.stale[student] and chance < SECOND_CHANCES:
                    waiting.append(student)
                else:
                    yield student

    def judge_afresh(self, student: str, workers: Workers) -> tuple[Task, TaskOutcome]:
        """Judge all of one student's work, stale or not, and save nothing."""
        self.stale[student] = list(self._versions)
        [(_, task, outcome)] = self._outcomes([student], workers, workers.width)
        return task, outcome

    def save(self, student: str, task: Task, outcome: TaskOutcome) -> None:
        record, verdicts, result = self._store.records[student], self._store.verdicts(student), outcome.result
        if not self._still_apply(verdicts, record):
            verdicts = SavedVerdicts(work=record.work, attempted=verdicts.attempted)
        whole = len(result.exercises) == len(self._versions)
        verdicts.notes = list(dict.fromkeys(result.notes if whole else verdicts.notes + result.notes))
        verdicts.relies_on |= self._tasks.digests([*self._versions, *(exercise.id for exercise in task.borrowed)])
        for exercise in result.exercises:
            verdicts.exercises[exercise.id] = exercise
            verdicts.versions[exercise.id] = "" if _faulty(exercise) else self._versions[exercise.id]
        tried = (item.name for _, item in result.items() if item.status not in ("todo", "grader_error"))
        verdicts.attempted = sorted({*verdicts.attempted, *tried})
        save_plots(self._store.out, student, result, outcome.plots)
        self._store.save_verdicts(student, verdicts)

    def _stale(self, record: SavedHandIn) -> list[str]:
        verdicts = self._store.verdicts(record.student.id)
        judged = verdicts.versions if self._still_apply(verdicts, record) else {}
        return [id for id, current in self._versions.items() if judged.get(id) != current]

    def _still_apply(self, verdicts: SavedVerdicts, record: SavedHandIn) -> bool:
        """With follow-through, a change to one exercise can move the verdict on another."""
        return verdicts.work == record.work and verdicts.relies_on == self._tasks.digests(verdicts.relies_on)

    def _outcomes(
        self, students: list[str], workers: Workers, width: Callable[[], int]
    ) -> Iterator[tuple[str, Task, TaskOutcome]]:
        """Only the work in flight is in memory, however large the class."""
        queue = deque(students)
        flying: dict[Future[TaskOutcome], tuple[str, Task]] = {}
        while queue or flying:
            for _ in range(min(len(queue), width() - len(flying))):
                student = queue.popleft()
                task = self._tasks.first(student, self.stale[student])
                flying[workers.submit(task)] = student, task
            for future in wait(flying, timeout=1, return_when=FIRST_COMPLETED).done:
                student, task = flying.pop(future)
                outcome = self._outcome(future, task)
                if again := self._tasks.next(task, outcome):
                    flying[workers.submit(again)] = student, again
                else:
                    yield student, task, outcome

    def _outcome(self, future: Future[TaskOutcome], task: Task) -> TaskOutcome:
        try:
            return future.result()
        except UserError:
            raise
        except Exception as error:
            summary = f"The grader failed, through no fault in this work ({type(error).__name__}: {error})."
            outlines = (exercise.outline for exercise in self._key.only(task.exercises).exercises)
            return TaskOutcome(unjudged(outlines, "grader_error", summary))


def _faulty(exercise: ExerciseResult) -> bool:
    return any(item.status == "grader_error" for item in exercise.items)
