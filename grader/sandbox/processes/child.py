"""The judge's end of a child process. Every exchange is bounded in time, memory and size."""

import signal
import socket
import time
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import msgspec

from grader.sandbox import wire
from grader.sandbox.limits import START_UP_SECONDS, Limit
from grader.sandbox.processes.watch import TICK, ChildLost, Watch
from grader.sandbox.processes.watch import MachineFailure as MachineFailure
from grader.sandbox.wire import MAX_REPLY_BYTES, CodeFailure, Heartbeat, Ready, Reply, Request, Skipped

A = TypeVar("A")
R = TypeVar("R")


class Cancelled(Exception):
    """The runner was told to stop."""


class Asker(Protocol):
    """A student's functions, loaded and ready for batches of calls."""

    @property
    def alive(self) -> bool: ...

    def ask(self, request: Request) -> Reply: ...

    def ask_all(self, requests: Sequence[Request], on_reply: Callable[[int], None] = lambda done: None) -> list[Reply]:
        """The replies that asking in turn would give, up to and including the first failure."""
        replies = []
        for request in requests:
            replies.append(self.ask(request))
            on_reply(len(replies))
            if replies[-1].failure:
                break
        return replies


class Child(Protocol):
    """Something that runs student code: a process, or for trusted code this one."""

    alive: bool
    is_tame: bool  # whether it has run only tame code, and that without a failure
    user: object  # whoever loaded the program that it holds now
    short_of_memory: bool  # whether the system allows it less memory than the course does

    def exchange(self, request: Request, limit: Limit) -> Reply: ...


class ChildProcess:
    def __init__(self, pid: int, connection: socket.socket, memory_mb: int, end: Callable[[bool], int | None]):
        """`end(wait)` kills the process; with `wait`, it returns the exit code of one that dies by itself."""
        self.alive = True
        self.is_tame = True
        self.warm: frozenset[str] = frozenset()  # the slow imports that it began with
        self.user: object = None
        self.short_of_memory = False
        self.is_cancelled: Callable[[], bool] = lambda: False
        self._pid, self._connection, self._memory_mb, self._end = pid, connection, memory_mb, end
        connection.settimeout(TICK)

    def wait_until_ready(self) -> Ready:
        """Wait out its start-up, which no student's limit applies to: a first search for fonts can take minutes."""
        deadline = time.monotonic() + START_UP_SECONDS

        def look() -> None:
            if time.monotonic() > deadline:
                raise MachineFailure("the process that runs student code took too long to start")

        try:
            ready = wire.decode_ready(self._read(look))
        except (ConnectionError, msgspec.DecodeError):
            raise MachineFailure("the process that runs student code could not start") from None
        if ready.trouble:
            raise MachineFailure(f"the process that runs student code was stopped, as {ready.trouble}")
        self.short_of_memory = ready.short_of_memory
        return ready

    def exchange(self, request: Request, limit: Limit) -> Reply:
        """If the child is lost in a top-level statement, the reply lists that statement as skipped."""
        watch = Watch(self._pid, limit, self._memory_mb)
        try:
            rest = memoryview(wire.frame((request, limit)))
            while rest:
                rest = rest[self._patiently(self._connection.send, rest, watch.look) :]
            while isinstance(message := wire.decode_reply(self._read(watch.look)), Heartbeat):
                watch.note(message)
            return message
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            failure = CodeFailure("crash", "it wrote over the grader's connection to it")
        except wire.FrameTooLong:
            failure = CodeFailure("crash", "it sent back far more data than any answer needs")
        except ChildLost as lost:
            failure = lost.failure
        except ConnectionError:
            failure = CodeFailure("crash", _cause_of_death(self.close(wait=True)))
        except BaseException:  # its reply would be taken for that of the next request
            self.close()
            raise
        self.close()
        place = watch.progress.place
        return Reply(failure=failure, skipped=[Skipped(place, failure, limit.step)] if place else [])

    def close(self, wait: bool = False) -> int | None:
        if not self.alive:
            return None
        self.alive = False
        try:
            return self._end(wait)
        finally:
            self._connection.close()

    def _read(self, look: Callable[[], None]) -> bytes:
        body = wire.read_frame(lambda size: self._patiently(self._connection.recv, size, look), MAX_REPLY_BYTES)
        if not body:
            raise ConnectionError
        return body

    def _patiently(self, transfer: Callable[[A], R], argument: A, look: Callable[[], None]) -> R:
        while True:
            if self.is_cancelled():
                raise Cancelled
            look()
            try:
                return transfer(argument)
            except TimeoutError:
                continue


def _cause_of_death(code: int | None) -> str:
    if code is None:
        return "it closed the grader's connection to it"
    if code == -9:  # SIGKILL
        raise MachineFailure("the system killed the process, for lack of memory or at a limit set by `ulimit`")
    if -code == getattr(signal, "SIGXCPU", None):
        raise MachineFailure("the system stopped the process at its limit on CPU time (`ulimit -t`)")
    if code < 0:
        return f"Python crashed ({signal.strsignal(-code)})"
    if code >= 0xC0000000:  # how Windows reports a fault
        return f"Python crashed (error {code:#x})"
    return f"it ended the Python process (exit code {code})"
