"""Linux: children forked from warm templates."""

import os
import signal
import socket
import subprocess
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from grader.sandbox import wire
from grader.sandbox.processes.base import WORKER, ProcessRunner, environment
from grader.sandbox.processes.child import ChildProcess, MachineFailure
from grader.sandbox.scratch import NO_FILES, Files
from grader.sandbox.wire import Setup

LIGHT, SCIPY, PLOTS = range(3)


class Forker(ProcessRunner):
    """A fork costs in proportion to what is imported, so light, scipy and plotting work have a template each.

    A heavier template branches from a lighter one, so that no import is paid for twice. That saves a tenth of the CPU
    of a `check` that needs all three.
    """

    start_seconds = 0.02

    def __init__(self, setup: Setup, cores: int = 1) -> None:
        super().__init__(setup, cores)
        self._first = _Template(setup, self._scratch.root)  # it serves whichever kind of work comes first
        self._templates: dict[int, _Template] = {}

    def begin(self, *warm: Iterable[str], files: Files = NO_FILES) -> None:
        super().begin(files=files)
        for modules in sorted(map(set, warm), key=_weight):
            self._template_for(modules)

    def close(self) -> None:
        self.release()
        for template in reversed(self._templates.values() or [self._first]):  # a trunk waits for its branches
            template.close()
        super().close()

    def _start(self, warm: set[str], slot: int) -> ChildProcess:
        template = self._template_for(warm)
        child = template.fork(self._scratch.folder(slot))
        child.warm = frozenset(template.warm)
        return child

    def _may_serve_again(self, child: ChildProcess, warm: set[str]) -> bool:
        return child.is_tame and warm <= child.warm  # comparing the libraries would cost more than a fork

    def _template_for(self, modules: set[str]) -> "_Template":
        weight = _weight(modules)
        if not self._templates:
            self._templates[weight] = self._first
        elif weight not in self._templates:
            lighter = [self._templates[other] for other in range(weight) if other in self._templates]
            self._templates[weight] = _Template(self._setup, self._scratch.root, *lighter[-1:])
        self._templates[weight].warm_up(modules)
        return self._templates[weight]


def _weight(modules: set[str]) -> int:
    return LIGHT if not modules else SCIPY if all(name.startswith("scipy") for name in modules) else PLOTS


class _Template:
    """The judge's end of a template. Several threads may use it at once."""

    def __init__(self, setup: Setup, scratch: Path, trunk: "_Template | None" = None) -> None:
        self._setup, self._scratch = setup, scratch
        self.warm: set[str] = set(trunk.warm) if trunk else set()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._lock = threading.Lock()
        self._start(trunk)

    def warm_up(self, modules: set[str]) -> None:
        with self._lock:
            if not modules <= self.warm:
                self.warm |= modules
                _order(self._control, "warm", sorted(modules))

    def fork(self, folder: Path) -> ChildProcess:
        with self._lock:
            for may_restart in (True, False):
                _order(self._control, "fork", str(folder))
                with suppress(ConnectionError):
                    data, descriptors, *_ = socket.recv_fds(self._control, 8, 1)
                    if descriptors:
                        pid, connection = int.from_bytes(data), socket.socket(fileno=descriptors[0])
                        end = partial(self._reap, self._control, pid)
                        return ChildProcess(pid, connection, self._setup.memory_mb, end)
                if may_restart:
                    self._control.close()
                    self._start()
        raise MachineFailure("the process that runs student code could not start")

    def close(self) -> None:
        self._control.close()
        for process in self._processes:
            process.wait()

    def _start(self, trunk: "_Template | None" = None) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            if trunk:
                _order(trunk._control, "branch")
                with suppress(ConnectionError):
                    socket.send_fds(trunk._control, [b"."], [theirs.fileno()])
            else:
                self._processes.append(_launch(theirs))
                self._control.sendall(wire.frame((self._setup, str(self._scratch))))
        _order(self._control, "warm", sorted(self.warm))

    def _reap(self, control: socket.socket, pid: int, wait: bool) -> int | None:
        with self._lock:
            if not wait:
                with suppress(OSError):  # at once, as its folder may be about to hold someone else's work
                    os.killpg(pid, signal.SIGKILL)
            _order(control, "reap", pid, wait)
            if not wait:
                return None
            with suppress(OSError):
                if report := wire.read_frame(control.recv):
                    return msgspec.msgpack.decode(report, type=int | None)
        raise MachineFailure("the process that runs student code was killed")


def _order(control: socket.socket, *order: object) -> None:
    with suppress(OSError):  # a dead template is replaced at the next fork
        control.sendall(wire.frame(order))


def _launch(control: socket.socket) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        [*WORKER, str(control.fileno())],
        pass_fds=[control.fileno()],
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        env=environment(),
        start_new_session=True,  # Ctrl-C is for the judge, whose exit ends the template
    )
