"""The thread that waits for the student's code, so that the app never does."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from grader.course.teaching.targets import Lab
from grader.sandbox.processes.child import Cancelled
from grader.sandbox.processes.forking import Forker
from grader.sandbox.processes.spawning import Spawner
from grader.student.lab.runs import Run, Setting, run_experiment
from grader.student.lab.sandboxed import SavedWork

FRAME_SECONDS = 0.15  # between the pictures of a run that is still growing


class BackgroundRuns:
    """Runs one setting at a time. Starting another abandons the one before, even in an endless loop."""

    def __init__(
        self,
        lab: Lab,
        folder: Path,
        runner: Forker | Spawner,
        grew: Callable[[Setting, Run], object],
        broke: Callable[[Exception], object],
    ) -> None:
        """`grew` and `broke` are called on another thread. `broke` is for errors that are not in the student's code."""
        self._lab, self._folder, self._runner, self._grew, self._broke = lab, folder, runner, grew, broke
        self._thread = ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._wanted: Setting | None = None
        self._work: SavedWork | None = None

    def start(self, setting: Setting) -> None:
        self._want(setting)
        self._thread.submit(self._run, setting)

    def forget_files(self) -> None:
        """Have the next run that is started read the student's files again."""
        self._thread.submit(setattr, self, "_work", None)

    def close(self) -> None:
        self._want(None)
        self._thread.shutdown()

    def _want(self, setting: Setting | None) -> None:
        with self._lock:
            self._wanted = setting
            self._runner.cancel()

    def _run(self, setting: Setting) -> None:
        with self._lock:
            if setting is not self._wanted:
                return
            self._runner.cancel(False)
        try:
            self._work = self._work or SavedWork(self._folder, self._lab.course, self._lab.id, self._runner)
            due = time.monotonic() + FRAME_SECONDS
            with suppress(Cancelled):
                for run in run_experiment(self._lab, setting, self._work):
                    if run.is_over or time.monotonic() >= due:
                        self._grew(setting, run)
                        due = time.monotonic() + FRAME_SECONDS
        except Exception as error:
            self._broke(error)
