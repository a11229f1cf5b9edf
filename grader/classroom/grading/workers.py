"""Judge submissions in this process, or in one process per core."""

from concurrent.futures import Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from grader.course.key import Key
from grader.judging.judge import Judge
from grader.judging.results import Result
from grader.pool import WorkerPool, usable_cores
from grader.submission.submission import Submission

OVERHEAD_MB = 400  # a worker and its warm template, before any student's own memory


@dataclass
class Task:
    files: dict[str, bytes]
    exercises: list[str]


class Workers(Protocol):
    def width(self) -> int:
        """How many tasks to keep in flight, so that no worker waits."""

    def submit(self, task: Task) -> Future[Result]: ...

    def close(self) -> None: ...


class Judges:
    """The judges of one process. Each proves its guards when it is made, and is then reused."""

    def __init__(self, key: Key, confined: bool) -> None:
        self._key, self._confined = key, confined
        self._idle: list[Judge] = []
        self._closed = False

    def __call__(self, task: Task) -> Result:
        try:
            judge = self._idle.pop()
        except IndexError:
            judge = Judge(self._key, confined=self._confined)
        with ExitStack() as stack:
            stack.push(judge)  # one that raises is closed, not reused
            result = judge.grade(Submission(task.files), task.exercises)
            if not self._closed:  # a cluster's task can outlast its run
                stack.pop_all()
                self._idle.append(judge)
        return result

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().runner.close()


class ThisProcess(Judges):
    def width(self) -> int:
        return 1

    def submit(self, task: Task) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(self(task))
        except Exception as error:
            future.set_exception(error)
        return future


class LocalWorkers(WorkerPool[Task, Result]):
    def __init__(self, key: Key, confined: bool, jobs: int) -> None:
        super().__init__(Judges(key, confined), jobs)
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
