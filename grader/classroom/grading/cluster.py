"""Send the same tasks to a dask.distributed scheduler. The key and the work travel with them: no disk is shared."""

import logging
import sys
import uuid
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version
from typing import Any, cast

from distributed import Client, WorkerPlugin, get_worker

from grader.classroom.grading.tasks import Task, TaskOutcome
from grader.classroom.grading.workers import Judges
from grader.course.cache import engine_digest
from grader.errors import UserError


class Cluster:
    def __init__(self, judges: Judges, address: str) -> None:
        self._address, self._name = address, f"bayeslings-{uuid.uuid4().hex}"
        # dask logs pages of traceback on losing the scheduler, which we report in a sentence.
        for logger in ("distributed.client", "distributed.utils", "distributed.batched", "tornado.application"):
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        self._client: Any
        try:
            self._client = cast(Any, Client)(address, timeout=15, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UserError(f"Can't reach a dask scheduler at {address}: {error}") from error
        try:
            # A plugin reaches workers that join later too, and outlives any one of them.
            self._client.register_plugin(_Plugin(judges, _versions()), name=self._name)
        except Exception as error:
            self._client.close()
            raise UserError(
                f"The cluster's workers can't load the key. Is Bayeslings installed there? {error}"
            ) from error
        self._executor = self._client.get_executor(pure=False)

    def width(self) -> int:
        self._require_scheduler()
        with suppress(OSError):  # a lost scheduler shows in the client's status a moment later
            return 2 * max(1, int(sum(self._client.nthreads().values())))
        return 1

    def submit(self, task: Task) -> Future[TaskOutcome]:
        self._require_scheduler()
        future: Future[TaskOutcome] = self._executor.submit(_grade, self._name, task)
        return future

    def close(self) -> None:
        if self._client.status == "running":
            with suppress(OSError):
                self._executor.shutdown(wait=False)
                self._client.unregister_worker_plugin(self._name)
        self._client.close()

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise UserError(
                f"Lost the scheduler at {self._address}. Finished grades are saved; the same command resumes."
            )


class _Plugin(WorkerPlugin):
    def __init__(self, judges: Judges, versions: str) -> None:
        self.judges, self.versions = judges, versions

    def setup(self, worker: object) -> None:
        self.installed = _versions()

    def teardown(self, worker: object) -> None:
        self.judges.close()


def _grade(name: str, task: Task) -> TaskOutcome:
    worker = get_worker()
    plugin = worker.plugins[name]
    assert isinstance(plugin, _Plugin)
    if plugin.installed != plugin.versions:
        raise UserError(f"Worker {worker.address} has {plugin.installed}. To grade alike it needs {plugin.versions}.")
    try:
        return plugin.judges(task)
    except UserError as error:
        raise UserError(f"On worker {worker.address}: {error}") from error


def _versions() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("bayeslings", "numpy", "scipy"))
    return f"Python {sys.version_info.major}.{sys.version_info.minor}, {libraries} (engine {engine_digest()})"
