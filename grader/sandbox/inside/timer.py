"""A CPU limit from inside, so that a timeout can show where the code was. The parent enforces the real one."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

TICK = 0.1


class TooSlow(BaseException):
    pass


@contextmanager
def cpu_limit(seconds: float, per_call: float = float("inf"), progress: Callable[[], int] = int) -> Iterator[None]:
    """Raise TooSlow after `seconds` of CPU, or after `per_call` with no change in `progress()`."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return
    began = advanced = time.process_time()
    reached = progress()

    def tick(*_: object) -> None:
        nonlocal advanced, reached
        now = time.process_time()
        if progress() != reached:
            advanced, reached = now, progress()
        if now - began > seconds or now - advanced > per_call:
            raise TooSlow

    outer_handler = signal.signal(signal.SIGPROF, tick)
    outer_timer = signal.setitimer(signal.ITIMER_PROF, TICK, TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, *outer_timer)
        signal.signal(signal.SIGPROF, outer_handler)
