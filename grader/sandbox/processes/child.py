"""The judge's end of a child: every exchange is bounded in CPU, idle time, memory and size."""

import signal
import socket
import sys
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

import msgspec

from grader.sandbox import wire
from grader.sandbox.wire import HEADER_BYTES, MAX_REPLY_BYTES, CodeFailure, Reply, Request

if TYPE_CHECKING:
    import psutil

TICK = 0.1
GRACE_SECONDS = 0.5  # lets the child's own timer report first, with a traceback
IDLE_SECONDS = 5.0


class MachineFailure(Exception):
    """The machine failed, not the student."""


class Cancelled(Exception):
    pass


class Asker(Protocol):
    alive: bool

    def ask(self, request: Request) -> Reply: ...

    def ask_all(self, requests: Sequence[Request]) -> list[Reply]:
        """The replies that asking in turn would give, up to and including the first failure."""
        replies = []
        for request in requests:
            replies.append(self.ask(request))
            if replies[-1].failure:
                break
        return replies


class _Lost(Exception):
    def __init__(self, failure: CodeFailure) -> None:
        self.failure = failure


class Child(Asker):
    def __init__(self, pid: int, connection: socket.socket, memory_mb: int, end: Callable[[bool], int | None]):
        """`end(wait)` kills the process; with `wait`, it returns the exit code of one that dies by itself."""
        self.alive = True
        self.cancelled = False
        self._pid, self._connection, self._memory_mb, self._end = pid, connection, memory_mb, end
        connection.settimeout(TICK)

    def ask(self, request: Request) -> Reply:
        return self.exchange(request, wire.seconds_for(request))

    def exchange(self, message: object, seconds: float) -> Reply:
        watch = _Watch(self, self._pid, seconds, self._memory_mb)
        try:
            self._transfer(self._connection.send, memoryview(wire.frame(message)), watch)
            size = int.from_bytes(self._receive(HEADER_BYTES, watch))
            if size > MAX_REPLY_BYTES:
                raise _Lost(CodeFailure("crash", "it sent back far more data than any answer needs"))
            return wire.decode_reply(self._receive(size, watch))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            failure = CodeFailure("crash", "it wrote over the grader's connection to it")
        except _Lost as lost:
            failure = lost.failure
        except ConnectionError:
            failure = CodeFailure("crash", _cause_of_death(self.close(wait=True)))
        self.close()
        return Reply(failure=failure)

    def close(self, wait: bool = False) -> int | None:
        if not self.alive:
            return None
        self.alive = False
        try:
            return self._end(wait)
        finally:
            self._connection.close()

    def _receive(self, size: int, watch: "_Watch") -> bytearray:
        buffer = bytearray(size)
        self._transfer(self._connection.recv_into, memoryview(buffer), watch)
        return buffer

    @staticmethod
    def _transfer(move: Callable[[memoryview], int], rest: memoryview, watch: "_Watch") -> None:
        while rest:
            watch.look()
            try:
                moved = move(rest)
            except TimeoutError:
                continue
            if not moved:
                raise ConnectionError
            rest = rest[moved:]


class _Watch:
    """Counts ticks, not clock time, so that a suspended laptop uses up no one's allowance."""

    def __init__(self, child: Child, pid: int, seconds: float, memory_mb: int) -> None:
        self._child, self._pid, self._seconds, self._memory_mb = child, pid, seconds, memory_mb
        self._next_look = time.monotonic() + TICK
        self._ticks = self._idle_ticks = 0
        self._first_cpu = self._last_cpu = 0.0
        self._process: psutil.Process | None = None

    def look(self) -> None:
        if self._child.cancelled:
            raise Cancelled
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
        if not self._ticks:
            self._first_cpu = self._last_cpu = cpu
        # A starved process is runnable, not asleep, so a busy machine adds no idle ticks. Only Linux tells.
        asleep = status in ("sleeping", "stopped") if sys.platform == "linux" else cpu == self._last_cpu
        self._idle_ticks += asleep and cpu - self._last_cpu < TICK / 3
        self._ticks, self._last_cpu = self._ticks + 1, cpu
        if cpu - self._first_cpu > self._seconds + GRACE_SECONDS:
            raise _Lost(CodeFailure("slow", ""))
        if self._idle_ticks * TICK > IDLE_SECONDS:
            raise _Lost(CodeFailure("slow", "It sat waiting, as in a call to sleep."))
        if memory > (self._memory_mb + 400) << 20:  # the libraries' own share is not the student's
            raise _Lost(CodeFailure("exception", "MemoryError"))
        if self._ticks * TICK > 120 + 100 * self._seconds:
            self._child.close()
            raise MachineFailure("the machine was too busy to run it")


def _cause_of_death(code: int | None) -> str:
    if code is None:
        return "it closed the grader's connection to it"
    if code == -9:  # SIGKILL
        raise MachineFailure("the system killed the process, most likely for lack of memory")
    if code < 0:
        return f"Python crashed ({signal.strsignal(-code)})"
    return f"it ended the Python process (exit code {code})"
