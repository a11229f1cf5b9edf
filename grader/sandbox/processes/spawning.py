"""macOS and Windows: a newly started Python for each submission."""

import socket
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from grader.sandbox import wire
from grader.sandbox.processes.base import WORKER, ProcessRunner, environment
from grader.sandbox.processes.child import Child, MachineFailure


class Spawner(ProcessRunner):
    """Starting Python is slow, so one child serves a whole submission unless it crashes."""

    _warm: frozenset[str] | None = None
    _repeated = False
    _spare: Child | None = None

    def begin(self, *warm: Iterable[str]) -> None:
        self._stop_child()
        modules = frozenset[str]().union(*warm)
        self._repeated, self._warm = modules == self._warm, modules
        if not self._repeated:
            self._stop_spare()

    def select(self, warm: Iterable[str]) -> None:
        pass

    def release(self) -> None:
        """Like work is likely to come again, as when a student saves: start its child ahead."""
        if self._repeated and not self._spare:
            with suppress(OSError):
                self._spare = self._spawn()

    def close(self) -> None:
        self._stop_child()
        self._stop_spare()

    def _stop_spare(self) -> None:
        if self._spare:
            self._spare.close()
        self._spare = None

    def _start_child(self) -> Child:
        child, self._spare = self._spare or self._spawn(), None
        if child.exchange(None, 120).failure:
            raise MachineFailure("the process that runs student code could not start")
        return child

    def _spawn(self) -> Child:
        scratch = tempfile.TemporaryDirectory(prefix="bayeslings-", ignore_cleanup_errors=True)
        pipe = subprocess.PIPE
        process = subprocess.Popen(WORKER, 0, stdin=pipe, stdout=pipe, cwd=scratch.name, env=environment())
        requests, replies = process.stdin, process.stdout
        assert requests and replies
        # Windows can't wait on a pipe with a timeout, so two threads bridge the pipes to a socket.
        ours, bridge = socket.socketpair()
        _pump(bridge.recv, lambda data: _write_all(requests.write, data), requests.close)
        _pump(replies.read, bridge.sendall, lambda: bridge.shutdown(socket.SHUT_RDWR))
        ours.sendall(wire.frame((self._setup, sorted(self._warm or ()))))

        def end(wait: bool) -> int | None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(2 if wait else 0)
            code = process.returncode
            process.kill()
            process.wait()
            scratch.cleanup()
            return code

        return Child(process.pid, ours, self._setup.memory_mb, end)


def _pump(read: Callable[[int], bytes | None], write: Callable[[bytes], object], finish: Callable[[], None]) -> None:
    def run() -> None:
        with suppress(OSError):
            while data := read(1 << 16):
                write(data)
        with suppress(OSError):
            finish()

    threading.Thread(target=run, daemon=True).start()


def _write_all(write: Callable[[bytes], int], data: bytes) -> None:
    while data:
        data = data[write(data) :]
