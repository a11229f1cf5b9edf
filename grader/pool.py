"""The one pool of worker processes, which judges a class, builds keys and runs audits.

Each worker is a fresh interpreter, on every system, and imports only what its work needs. multiprocessing would run
the caller's main script again in each worker, and would lose every task in flight when one worker dies.
"""

import gc
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, Generic, Self, TypeVar

from grader.sandbox.processes.base import ONE_THREAD
from grader.sandbox.processes.runner import usable_cores

T = TypeVar("T")
R = TypeVar("R")

# Each worker has one core and no screen, and its sets are in the same order on every run.
ENVIRONMENT = {**ONE_THREAD, "MPLBACKEND": "Agg", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


class WorkerDied(Exception):
    """A worker ended in the middle of a task. Only that task is lost."""


class WorkerPool(Generic[T, R]):
    """Calls `work` on tasks in up to `jobs` processes. They start as they are needed, and never outlive this one.

    Each worker gets one copy of `work`, so it may keep state between tasks. If it has a `close` method, that is called
    at the end. Given as "module:function", it is imported by the workers alone. A quiet pool discards what they print.
    """

    def __init__(self, work: Callable[[T], R] | str, jobs: int | None = None, quiet: bool = False) -> None:
        self._work, self._quiet = work, quiet
        self._threads = ThreadPoolExecutor(jobs or usable_cores())  # each waits on one worker
        self._workers: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._lock, self._closed = threading.Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, task: T) -> Future[R]:
        return self._threads.submit(self._run, task)

    def map(self, tasks: Iterable[T]) -> Iterator[R]:
        """The results, in the order of the tasks."""
        return self._threads.map(self._run, tasks)

    def close(self) -> None:
        """Abandon any task that has not finished, and end the workers."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._closed, workers = True, list(self._workers.values())
        for worker in workers:
            _hang_up(worker)
        self._threads.shutdown()
        for worker in workers:
            _bury(worker)

    def _run(self, task: T) -> R:
        worker, is_new = self._own_worker()
        assert worker.stdin and worker.stdout
        try:
            if is_new:
                _send(self._work, worker.stdin)
            _send(task, worker.stdin)
            reply = pickle.load(worker.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise WorkerDied(f"its process ended with code {_bury(worker)}") from None
        result: R
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def _own_worker(self) -> tuple[subprocess.Popen[bytes], bool]:
        """This thread's worker, and whether it had to be started."""
        with self._lock:
            if self._closed:
                raise WorkerDied("the pool was closed")
            if worker := self._workers.get(threading.get_ident()):
                if worker.poll() is None:
                    return worker, False
                _bury(worker)
            worker = self._workers[threading.get_ident()] = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL if self._quiet else None,
                env=os.environ | ENVIRONMENT,
                start_new_session=True,  # Ctrl-C is the parent's to handle
            )
            return worker, True


def _hang_up(worker: subprocess.Popen[bytes]) -> None:
    assert worker.stdin
    with suppress(OSError):
        worker.stdin.close()


def _bury(worker: subprocess.Popen[bytes]) -> int:
    assert worker.stdout
    _hang_up(worker)
    worker.stdout.close()
    return worker.wait()


def _send(message: object, pipe: IO[bytes]) -> None:
    """Pickled twice, so that taking a message off the pipe imports nothing and cannot half fail."""
    pickle.dump(pickle.dumps(message), pipe)
    pipe.flush()


def _serve() -> None:
    """Be a worker until the parent closes the pipe, or dies."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what the work prints must not be taken for a reply
    inbox: SimpleQueue[bytes] = SimpleQueue()
    busy = threading.Event()

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                message = pickle.load(requests)
                busy.set()
                inbox.put(message)
        if busy.is_set():
            os._exit(1)
        inbox.put(b"")

    threading.Thread(target=listen, daemon=True).start()
    work: Any = pickle.loads(inbox.get())
    if isinstance(work, str):
        work = pkgutil.resolve_name(work)
    reply: tuple[object, Exception | None]
    while task := inbox.get():
        try:
            reply = work(pickle.loads(task)), None
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            reply = None, error
        busy.clear()
        _send(reply, replies)
    if hasattr(work, "close"):
        work.close()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # importing scipy.stats leaves no garbage to look for
    _serve()
    sys.stdout.flush()
    os._exit(0)  # tearing down the imports would only cost time
