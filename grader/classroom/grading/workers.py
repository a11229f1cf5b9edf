"""Judge submissions in this process, or in one process per core."""

from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Protocol

from grader.classroom.grading.tasks import Task, TaskOutcome
from grader.classroom.marking.plots import draw_plots
from grader.course.key import ExerciseKey, Key
from grader.judging.judge import Judge
from grader.pool import WorkerPool
from grader.reports.script import ReportScript
from grader.sandbox.processes.runner import usable_cores
from grader.submission.submission import Submission

OVERHEAD_MB = 400  # a worker and its warm template, before any student's own memory


class Workers(Protocol):
    """Where tasks are judged: in this process, on this machine's cores, or on a cluster."""

    def width(self) -> int:
        """How many tasks to keep in flight, so that no worker waits."""

    def submit(self, task: Task) -> Future[TaskOutcome]: ...

    def close(self) -> None: ...


class Judges:
    """The judges of one process. Each proves its guards when it is made, and is then reused."""

    def __init__(self, key: Key, confined: bool, references: Mapping[str, str], plots: ReportScript) -> None:
        self._key, self._confined, self._references, self._plots = key, confined, references, plots
        self._idle: list[Judge] = []
        self._closed = False

    def __call__(self, task: Task) -> TaskOutcome:
        try:
            judge = self._idle.pop()
        except IndexError:
            judge = Judge(self._key, confined=self._confined)
            judge.finds_lines = True
        with ExitStack() as stack:
            stack.push(judge)  # one that raises is closed, not reused
            outcome = self._judge(judge, task)
            if not self._closed:  # a cluster's task can outlast its run
                stack.pop_all()
                self._idle.append(judge)
        return outcome

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().runner.close()

    def _judge(self, judge: Judge, task: Task) -> TaskOutcome:
        unknown = set()

        def borrowed_exercise(name: str) -> ExerciseKey | None:
            if not (found := next((exercise for exercise in task.borrowed if name in exercise.items), None)):
                unknown.add(name)
            return found

        judge.references, judge.exercise_with = {**task.references, **self._references}, borrowed_exercise
        submission = Submission(task.files)
        result = judge.grade(submission, task.exercises)
        return TaskOutcome(result, draw_plots(self._plots, self._key, submission, result, judge.runner), unknown)


class ThisProcess:
    """Judges each task as it is submitted, which saves starting a worker for one job."""

    def __init__(self, judges: Judges) -> None:
        self._judges = judges

    def width(self) -> int:
        return 1

    def submit(self, task: Task) -> Future[TaskOutcome]:
        future: Future[TaskOutcome] = Future()
        try:
            future.set_result(self._judges(task))
        except Exception as error:
            future.set_exception(error)
        return future

    def close(self) -> None:
        self._judges.close()


class LocalWorkers(WorkerPool[Task, TaskOutcome]):
    """One process for each job, on this machine."""

    def __init__(self, judges: Judges, jobs: int) -> None:
        super().__init__(judges, jobs)
        self._jobs = jobs

    def width(self) -> int:
        return 2 * self._jobs


def default_jobs(memory_mb: int) -> int:
    """Every core that this process may use, as far as memory allows."""
    import psutil

    available = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's limit
        available = min(available, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return max(1, min(usable_cores(), (available >> 20) // (memory_mb + OVERHEAD_MB)))
