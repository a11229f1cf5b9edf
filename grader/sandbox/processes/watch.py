"""The judge's watch on a child's time and memory. Unlike the child's own clock, it can't be evaded."""

import sys
import time
from typing import TYPE_CHECKING

from grader.sandbox.limits import START_UP_SECONDS, Limit
from grader.sandbox.wire import CodeFailure, Heartbeat

if TYPE_CHECKING:
    import psutil

TICK = 0.1
GRACE_SECONDS = 0.3  # lets the child's own clock report first, and so stay alive
LIBRARIES_MB = 400  # their share of a process's memory is not the student's


class MachineFailure(Exception):
    """The machine failed, not the student."""


class ChildLost(Exception):
    """The child must be ended, for this reason."""

    def __init__(self, failure: CodeFailure) -> None:
        self.failure = failure


class Watch:
    """Watches one request. It counts ticks, not clock time, so that a suspended laptop uses up no one's allowance."""

    def __init__(self, pid: int, limit: Limit, memory_mb: int) -> None:
        self._pid, self._limit, self._memory_mb = pid, limit, memory_mb
        self.progress = Heartbeat(0, 0, None)
        self._next_look = time.monotonic() + TICK
        self._ticks = 0
        self._cpu: float | None = None
        self._spent = self._step_cpu = self._step_sleep = 0.0
        self._process: psutil.Process | None = None

    def note(self, progress: Heartbeat) -> None:
        if progress.steps != self.progress.steps:
            self._step_cpu = self._step_sleep = 0.0
        self.progress = progress

    def look(self) -> None:
        """Raise ChildLost if the child is past a limit."""
        if time.monotonic() < self._next_look:
            return
        import psutil  # most batches end before the first look

        self._next_look = time.monotonic() + TICK
        try:
            process = self._process = self._process or psutil.Process(self._pid)
            # On Windows a virtual environment's python.exe is a launcher, and its child does the work.
            process = (process.children() or [process])[0] if sys.platform == "win32" else process
            with process.oneshot():
                cpu, status, memory = sum(process.cpu_times()[:2]), process.status(), process.memory_info().rss
        except psutil.NoSuchProcess:
            return
        used = 0 if self._cpu is None else cpu - self._cpu
        # A starved process is runnable, not asleep, so a busy machine adds no sleep. Only Linux tells.
        asleep = status in ("sleeping", "stopped") if sys.platform == "linux" else not used
        slept = TICK if asleep and used < TICK / 3 and self._cpu is not None else 0
        self._ticks, self._cpu = self._ticks + 1, cpu
        self._spent += used + slept
        self._step_cpu += used
        self._step_sleep += slept
        self._enforce(memory)

    def _enforce(self, memory: int) -> None:
        limit, frames = self._limit, self.progress.frames
        excused = self.progress.excused if 0 <= self.progress.excused < START_UP_SECONDS else 0
        if self._step_sleep > max(limit.step, GRACE_SECONDS):
            raise ChildLost(CodeFailure("slow", "It sat waiting, as in a call to sleep.", frames))
        if self._step_cpu > limit.step + GRACE_SECONDS or self._spent - excused > limit.total + GRACE_SECONDS:
            raise ChildLost(CodeFailure("slow", "", frames))
        if memory > (self._memory_mb + LIBRARIES_MB) << 20:
            raise ChildLost(CodeFailure("exception", "MemoryError", frames, error="MemoryError"))
        if self._ticks * TICK > START_UP_SECONDS + 100 * limit.total:
            raise MachineFailure("the machine was too busy to run it")
