"""The time limit as the child applies it, so that a timeout can show its line and leave the process alive.

A thread keeps the time, because Windows has no timer signals. The judge's own watch is the limit that can't be evaded.
"""

import _thread
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

from grader.sandbox.limits import Limit
from grader.sandbox.program import Place

TICK = 0.05
UNLIMITED = Limit(math.inf, math.inf)
_SIGNAL = getattr(signal, "SIGPROF", signal.SIGTERM)  # only ever simulated, so any that nothing else sends will do

# Told the number of steps so far, the seconds excused, the statement that is running, and the innermost frame.
Reporter = Callable[[int, float, Place | None, FrameType | None], None]


class TooSlow(BaseException):
    """Raised inside the student's code when its time is up."""


class Timed:
    """A block with a limit of its own. Its time does not count against the blocks around it."""

    def __init__(self, clock: "Clock", limit: Limit, steps: Callable[[], int], place: Place | None) -> None:
        self._clock, self.limit, self.steps, self.place = clock, limit, steps, place
        self.seconds = 0.0
        self.overdue = False

    def __enter__(self) -> "Timed":
        self.entered = self.began = self.advanced = time.process_time()
        self.entered_at, self.reached = time.monotonic(), self.steps()
        self._clock.blocks.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        blocks, now = self._clock.blocks, time.process_time()
        self.seconds = now - self.began
        with self._clock.lock:
            blocks.remove(self)
            if blocks:
                blocks[-1].began += now - self.entered
                blocks[-1].advanced += now - self.entered
            if len(blocks) == 1:
                self._clock.excused += time.monotonic() - self.entered_at


class Clock:
    """Interrupts the innermost timed block once it is overdue, and reports at each tick where the code is."""

    def __init__(self, report: Reporter = lambda *_: None) -> None:
        self.report = report
        self.blocks: list[Timed] = []  # the innermost last
        self.lock = threading.Lock()
        self.excused = 0.0
        self._steps = 0
        self._tick = TICK
        self._ticking = threading.Lock()  # held for as long as the thread runs
        self._wake = threading.Event()

    @contextmanager
    def running(self, limit: Limit) -> Iterator[None]:
        """Keep time for one request. Only the main thread can be interrupted."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        outer = signal.signal(_SIGNAL, self._interrupt)
        self.excused, self._tick = 0.0, min(TICK, limit.step / 2)
        try:
            yield
        finally:
            signal.signal(_SIGNAL, outer)

    def timed(self, limit: Limit, steps: Callable[[], int] = int, place: Place | None = None) -> Timed:
        """A block that raises TooSlow past its total, or when `steps()` stands still for too long."""
        with self.lock:
            if self._ticking.acquire(blocking=False):
                # Unknown to `threading`, so that code which joins every thread does not wait for it.
                _thread.start_new_thread(self._keep_time, ())
        if self._tick < TICK and not self.blocks:
            self._wake.set()
        return Timed(self, limit, steps, place)

    def announce(self, place: Place | None) -> None:
        """Tell the judge at once that this statement is running, in case it never lets the clock tick again."""
        with self.lock:
            self._steps += 1
            self.report(self._steps, self._excused(), place, None)

    def _keep_time(self) -> None:
        while True:
            woken = self._wake.wait(self._tick)
            self._wake.clear()
            with self.lock:
                if self.blocks:
                    self._look(self.blocks[-1])
                elif not woken:
                    self._ticking.release()
                    return

    def _look(self, block: Timed) -> None:
        now, reached = time.process_time(), block.steps()
        if reached != block.reached or block.limit is UNLIMITED:
            block.advanced, block.reached = now, reached
            self._steps += 1
        place = next((outer.place for outer in reversed(self.blocks) if outer.place), None)
        self.report(self._steps, self._excused(), place, sys._current_frames().get(threading.main_thread().ident or 0))
        if now - block.began > block.limit.total or now - block.advanced > block.limit.step:
            block.overdue = True
            _thread.interrupt_main(_SIGNAL)

    def _excused(self) -> float:
        return self.excused + (time.monotonic() - self.blocks[1].entered_at if len(self.blocks) > 1 else 0)

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        """Raise TooSlow, unless the clock's own bookkeeping is under way: the next tick will try again."""
        if self.blocks and self.blocks[-1].overdue and frame and frame.f_globals is not globals():
            raise TooSlow
