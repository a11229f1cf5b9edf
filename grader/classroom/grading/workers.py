"""Judge submissions in this process, or in one process per core."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Protocol

from grader.course.key import Key
from grader.judging.judge import Judge
from grader.judging.results import Result
from grader.sandbox.processes.base import ONE_THREAD
from grader.sandbox.processes.runner import may_fork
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

    def grade(self, task: Task) -> Result:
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
            future.set_result(self.grade(task))
        except Exception as error:
            future.set_exception(error)
        return future


class ProcessPool:
    def __init__(self, key: Key, confined: bool, jobs: int) -> None:
        os.environ.update(ONE_THREAD)  # each worker has one core
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)
        self._jobs, self._arguments = jobs, (key, confined, self._lifeline, self._our_end)
        self._pool = self._start()
        self._pending: set[Future[Result]] = set()

    def width(self) -> int:
        return 2 * self._jobs

    def submit(self, task: Task) -> Future[Result]:
        try:
            future = self._pool.submit(_grade, task)
        except BrokenExecutor:  # one killed worker takes the whole pool with it
            self._pool.shutdown()
            self._pool = self._start()
            future = self._pool.submit(_grade, task)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def close(self) -> None:
        if self._pending:
            self._our_end.close()
        self._pool.shutdown()
        self._our_end.close()
        self._lifeline.close()

    def _start(self) -> ProcessPoolExecutor:
        """Forked workers share our imports and our key, but forking is safe only while there is one thread."""
        forks = may_fork() and threading.active_count() == 1
        if forks:
            import_module("grader.stats.exact")  # which each worker would otherwise import for itself
        context = multiprocessing.get_context("fork" if forks else "spawn")
        pool = ProcessPoolExecutor(self._jobs, context, _begin, self._arguments)
        pool.submit(int)  # forks now, before a progress bar starts its thread
        return pool


def default_jobs(memory_mb: int) -> int:
    """Every core that this process may use, as far as memory allows."""
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    available = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's limit
        available = min(available, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return max(1, min(cores, (available >> 20) // (memory_mb + OVERHEAD_MB)))


_judges: Judges


def _begin(key: Key, confined: bool, lifeline: Connection, parents_end: Connection) -> None:
    global _judges
    parents_end.close()
    _judges = Judges(key, confined)
    Finalize(None, _judges.close, exitpriority=0)  # a forked worker runs no atexit hooks
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_the_run() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    threading.Thread(target=end_with_the_run, daemon=True).start()


def _grade(task: Task) -> Result:
    return _judges.grade(task)
