"""macOS and Windows: children that are newly started Pythons."""

import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from grader.sandbox import wire
from grader.sandbox.processes.base import WORKER, ProcessRunner, environment
from grader.sandbox.processes.child import ChildProcess
from grader.sandbox.scratch import NO_FILES, Files
from grader.sandbox.wire import Setup


class Spawner(ProcessRunner):
    """Starting Python is slow, so a child serves a whole submission for as long as it leaves the libraries alone."""

    start_seconds = 1.0

    def __init__(self, setup: Setup, cores: int = 1) -> None:
        super().__init__(setup, cores)
        self._warm: set[str] | None = None
        self._repeated = False
        self._spare: ChildProcess | None = None
        self._spare_warm: set[str] = set()
        janitor = [sys.executable, "-I", "-S", str(Path(__file__).with_name("janitor.py")), str(self._scratch.root)]
        self._janitor = subprocess.Popen(janitor, 0, stdin=subprocess.PIPE, start_new_session=True)

    def begin(self, *warm: Iterable[str], files: Files = NO_FILES) -> None:
        modules = set[str]().union(*warm)
        if files is self._files and self._warm is not None and modules <= self._warm:
            return
        self._stop_all()  # no process ever sees two submissions
        self._files, self._repeated, self._warm = files, self._warm is not None, modules
        if not modules <= self._spare_warm:
            self._stop_spare()

    def release(self) -> None:
        """Once work has come twice it is likely to come again, as when a student saves: start its child ahead."""
        if self._repeated and not self._spare:
            with suppress(OSError):
                self._spare, self._spare_warm = self._spawn(0), self._warm or set()

    def close(self) -> None:
        self._stop_all()
        self._stop_spare()
        self._janitor.communicate()

    def _may_serve_again(self, child: ChildProcess, warm: set[str]) -> bool:
        return True  # it compares the libraries with what they were, name by name

    def _stop_spare(self) -> None:
        if self._spare:
            self._spare.close()
        self._spare = None

    def _start(self, warm: set[str], slot: int) -> ChildProcess:
        if slot == 0 and self._spare:
            child, self._spare = self._spare, None
            return child
        return self._spawn(slot)

    def _tell_janitor(self, pid: int) -> None:
        with suppress(OSError, ValueError):
            assert self._janitor.stdin
            self._janitor.stdin.write(b"%d\n" % pid)

    def _spawn(self, slot: int) -> ChildProcess:
        folder, pipe, quiet = self._scratch.folder(slot), subprocess.PIPE, subprocess.DEVNULL
        process = subprocess.Popen(WORKER, 0, stdin=pipe, stdout=pipe, stderr=quiet, cwd=folder, env=environment())
        self._tell_janitor(process.pid)
        requests, replies = process.stdin, process.stdout
        assert requests and replies
        # Windows can't wait on a pipe with a timeout, so two threads bridge the pipes to a socket.
        ours, bridge = socket.socketpair()
        _pump(bridge.recv, lambda data: _write_all(requests.write, data), requests.close)
        _pump(replies.read, bridge.sendall, lambda: bridge.shutdown(socket.SHUT_RDWR))
        ours.sendall(wire.frame((self._setup, str(folder), sorted(self._warm or ()))))

        def end(wait: bool) -> int | None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(2 if wait else 0)
            code = process.returncode
            process.kill()
            process.wait()
            self._tell_janitor(-process.pid)
            return code

        return ChildProcess(process.pid, ours, self._setup.memory_mb, end)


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
