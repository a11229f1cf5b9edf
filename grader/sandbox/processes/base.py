"""What forking and spawning share: the worker's command and environment, and the one child at a time."""

import os
import sys

from grader.folders import cache_folder
from grader.sandbox.processes.child import Child, MachineFailure
from grader.sandbox.wire import Setup

# BLAS threads make a forked child six times slower, and start-up slower too.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
WORKER = (sys.executable, "-P", "-m", "grader.sandbox.inside.worker")
_INHERITED = ("PATH", "PYTHONHOME", "PYTHONPATH", "LD_LIBRARY_PATH", "OPENBLAS_", "SYSTEMROOT", "WINDIR", "TMPDIR")


class ProcessRunner:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._child: Child | None = None
        self._cancelled = False

    def child(self) -> Child:
        if not (self._child and self._child.alive):
            try:
                self._child = self._start_child()
            except OSError as error:
                raise MachineFailure(f"no process could be started: {error}") from error
        self._child.cancelled = self._cancelled
        return self._child

    def cancel(self, cancelled: bool = True) -> None:
        """From any thread: make exchanges raise Cancelled within a tick, until `cancel(False)`."""
        self._cancelled = cancelled
        if child := self._child:
            child.cancelled = cancelled

    def _stop_child(self) -> None:
        if self._child:
            self._child.close()

    def _start_child(self) -> Child:
        raise NotImplementedError


def environment() -> dict[str, str]:
    """Only what Python needs: the instructor's own variables may hold secrets."""
    import site

    return {
        **{name: value for name, value in os.environ.items() if name.upper().startswith(_INHERITED)},
        **ONE_THREAD,
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLBACKEND": "Agg",
        "MPLCONFIGDIR": str(cache_folder() / "matplotlib"),
    }
