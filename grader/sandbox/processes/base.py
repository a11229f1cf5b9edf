"""What forking and spawning share: the worker's command and environment, the scratch folders and the children."""

import os
import sys
from collections.abc import Iterable

from grader.folders import cache_folder
from grader.sandbox.limits import PATIENCE, Limit
from grader.sandbox.processes.child import ChildProcess, MachineFailure
from grader.sandbox.scratch import NO_FILES, Files, ScratchFolders
from grader.sandbox.wire import Setup, Unload

# BLAS threads make a forked child six times slower, and start-up slower too.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
WORKER = (sys.executable, "-P", "-m", "grader.sandbox.inside.worker")
_INHERITED = ("PATH", "PYTHONHOME", "PYTHONPATH", "LD_LIBRARY_PATH", "OPENBLAS_", "SYSTEMROOT", "WINDIR", "TMPDIR")


class ProcessRunner:
    start_seconds: float  # roughly what it costs to start a child

    def __init__(self, setup: Setup, cores: int) -> None:
        self.cores = cores
        self.walls: list[str] = []
        self._setup = setup
        self._scratch = ScratchFolders()
        self._files = NO_FILES
        self._children: dict[int, ChildProcess] = {}  # by slot
        self._cancelled = False

    def begin(self, *warm: Iterable[str], files: Files = NO_FILES) -> None:
        if files is not self._files:
            self._stop_all()  # no process ever sees two submissions
        self._files = files

    def child(self, warm: Iterable[str], slot: int = 0) -> ChildProcess:
        used, modules = self._children.get(slot), set(warm)
        if not (used and used.alive and self._may_serve_again(used, modules) and _unloads_cleanly(used)):
            self._stop(slot)
        try:
            self._scratch.fill(slot, self._files)
            if slot in self._children:
                return self._children[slot]
            child = self._children[slot] = self._start(modules, slot)
        except OSError as error:
            raise MachineFailure(f"no process could be started: {error}") from error
        child.is_cancelled = lambda: self._cancelled
        try:
            walls = child.wait_until_ready().walls
            # The canary proved the walls of the first child, so every later one must have them all.
            if missing := [wall for wall in self.walls if wall not in walls]:
                raise MachineFailure(f"a process was stopped, as {' and '.join(missing)} failed to confine it")
        except BaseException:
            child.close()
            raise
        self.walls = walls
        return child

    def cancel(self, cancelled: bool = True) -> None:
        """From any thread: make exchanges raise Cancelled within a tick, until `cancel(False)`."""
        self._cancelled = cancelled

    def release(self) -> None:
        self._stop_all()

    def close(self) -> None:
        self._stop_all()
        self._scratch.close()

    def _stop_all(self) -> None:
        for slot in list(self._children):
            self._stop(slot)

    def _stop(self, slot: int) -> None:
        if child := self._children.pop(slot, None):
            child.close()

    def _start(self, warm: set[str], slot: int) -> ChildProcess:
        raise NotImplementedError

    def _may_serve_again(self, child: ChildProcess, warm: set[str]) -> bool:
        raise NotImplementedError


def _unloads_cleanly(child: ChildProcess) -> bool:
    reply = child.exchange(Unload(), Limit(PATIENCE, PATIENCE))
    return not (reply.failure or reply.altered)


def environment() -> dict[str, str]:
    """Only what Python needs: the instructor's own variables may hold secrets."""
    import site

    return {
        **{name: value for name, value in os.environ.items() if name.upper().startswith(_INHERITED)},
        **ONE_THREAD,
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONBREAKPOINT": "0",
        "MALLOC_ARENA_MAX": "1",  # or each thread would reserve 64 MB of the memory limit
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLBACKEND": "Agg",
        "MPLCONFIGDIR": str(cache_folder() / "matplotlib"),
    }
