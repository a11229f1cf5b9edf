"""Hands out children: forked from a warm template on Linux, spawned elsewhere.

Nothing here imports numpy, so a command can start the template first and load the key while it warms.
"""

import os
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Protocol

import msgspec

from grader.folders import cache_folder
from grader.sandbox import wire
from grader.sandbox.child import Asker, Child, MachineFault
from grader.sandbox.wire import Setup

# Slow imports that are made before student code runs, and so never on the student's time.
WARM = (
    *(f"scipy.{name}" for name in ("special", "linalg", "optimize", "integrate", "interpolate", "stats", "signal")),
    *("matplotlib", "matplotlib.pyplot", "pandas"),
)
# BLAS threads make a forked child six times slower, and start-up slower too.
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_WORKER = (sys.executable, "-P", "-m", "grader.sandbox.worker")
_INHERITED = ("PATH", "PYTHONHOME", "PYTHONPATH", "LD_LIBRARY_PATH", "OPENBLAS_", "SYSTEMROOT", "WINDIR", "TMPDIR")


class Runner(Protocol):
    def begin(self, *warm: Iterable[str]) -> None:
        """Start on a new submission. Each of its exercises will import one of these sets of WARM modules."""

    def select(self, warm: Iterable[str]) -> None:
        """The next children are for the exercise that imports this set."""

    def child(self) -> Asker:
        """The current child, or a new one if there is none alive."""

    def release(self) -> None:
        """The exercise is over."""

    def close(self) -> None: ...


def start_runner(setup: Setup) -> "Forker | Spawner":
    forks = sys.platform == "linux" and os.environ.get("BAYESLINGS_START") != "spawn"
    return Forker(setup) if forks else Spawner(setup)


class _Processes:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._child: Child | None = None
        self._cancelled = False

    def child(self) -> Child:
        if not (self._child and self._child.alive):
            try:
                self._child = self._start_child()
            except OSError as error:
                raise MachineFault(f"no process could be started: {error}") from error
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


class Forker(_Processes):
    """A fork costs in proportion to what is imported, so light, scipy and plotting work have a template each."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._template = _Template(setup)  # it serves whichever kind of work comes first
        self._templates: dict[str, _Template] = {}

    def begin(self, *warm: Iterable[str]) -> None:
        self._stop_child()
        for modules in warm:
            self.select(modules)

    def select(self, warm: Iterable[str]) -> None:
        modules = set(warm)
        kind = "light" if not modules else "scipy" if all(name.startswith("scipy") for name in modules) else "plots"
        if kind not in self._templates:
            self._templates[kind] = _Template(self._setup) if self._templates else self._template
        self._template = self._templates[kind]
        self._template.warm_up(modules)

    def release(self) -> None:
        self._stop_child()

    def close(self) -> None:
        self._stop_child()
        for template in {self._template, *self._templates.values()}:
            template.close()

    def _start_child(self) -> Child:
        return self._template.fork()


class _Template:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._warm: set[str] = set()
        self._start()

    def warm_up(self, modules: set[str]) -> None:
        if not modules <= self._warm:
            self._warm |= modules
            self._order("warm", sorted(modules))

    def fork(self) -> Child:
        if self._process.poll() is not None:
            self._control.close()
            self._start()
        self._order("fork")
        pid, descriptors, *_ = socket.recv_fds(self._control, 8, 1)
        if not descriptors:
            self._process.wait()
            raise MachineFault("the process that runs student code could not start")
        return Child(int.from_bytes(pid), socket.socket(fileno=descriptors[0]), self._setup.memory_mb, self._reap)

    def close(self) -> None:
        self._control.close()
        self._process.wait()

    def _start(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            quiet = subprocess.DEVNULL
            self._process = subprocess.Popen(
                [*_WORKER, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                env=_environment(),
                start_new_session=True,  # Ctrl-C is for the judge, whose exit ends the template
            )
        self._control.sendall(wire.frame(self._setup))
        self._order("warm", sorted(self._warm))

    def _reap(self, wait: bool) -> int | None:
        self._order("reap", wait)
        if not wait:
            return None
        if not (report := wire.read_trusted(self._control)):
            raise MachineFault("the process that runs student code was killed")
        code: int | None = msgspec.msgpack.decode(report)
        return code

    def _order(self, *order: object) -> None:
        with suppress(ConnectionError):  # a dead template is replaced at the next fork
            self._control.sendall(wire.frame(order))


class Spawner(_Processes):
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
        if child.exchange(None, 120).mishap:
            raise MachineFault("the process that runs student code could not start")
        return child

    def _spawn(self) -> Child:
        scratch = tempfile.TemporaryDirectory(prefix="bayeslings-", ignore_cleanup_errors=True)
        pipe = subprocess.PIPE
        process = subprocess.Popen(_WORKER, 0, stdin=pipe, stdout=pipe, cwd=scratch.name, env=_environment())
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


def _environment() -> dict[str, str]:
    """Only what Python needs: the instructor's own variables may hold secrets."""
    import site

    return {
        **{name: value for name, value in os.environ.items() if name.upper().startswith(_INHERITED)},
        **ONE_THREAD,
        # Freed arrays stay with the process: asking the kernel for their pages again costs more than filling them.
        "GLIBC_TUNABLES": "glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=67108864",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLBACKEND": "Agg",
        "MPLCONFIGDIR": str(cache_folder() / "matplotlib"),
    }
