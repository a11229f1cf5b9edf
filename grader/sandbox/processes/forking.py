"""Linux: children forked from warm templates."""

import socket
import subprocess
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from grader.sandbox import wire
from grader.sandbox.processes.base import WORKER, ProcessRunner, environment
from grader.sandbox.processes.child import Child, MachineFailure
from grader.sandbox.wire import Setup

LIGHT, SCIPY, PLOTS = range(3)


class Forker(ProcessRunner):
    """A fork costs in proportion to what is imported, so light, scipy and plotting work have a template each.

    A heavier template branches from a lighter one, so that no import is paid for twice.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._template = _Template(setup)  # it serves whichever kind of work comes first
        self._templates: dict[int, _Template] = {}

    def begin(self, *warm: Iterable[str]) -> None:
        self._stop_child()
        for modules in sorted(map(set, warm), key=_weight):
            self.select(modules)

    def select(self, warm: Iterable[str]) -> None:
        weight = _weight(modules := set(warm))
        if weight not in self._templates:
            lighter = [self._templates[other] for other in range(weight) if other in self._templates]
            self._templates[weight] = _Template(self._setup, *lighter[-1:]) if self._templates else self._template
        self._template = self._templates[weight]
        self._template.warm_up(modules)

    def release(self) -> None:
        self._stop_child()

    def close(self) -> None:
        self._stop_child()
        for template in reversed(self._templates.values() or [self._template]):  # a trunk waits for its branches
            template.close()

    def _start_child(self) -> Child:
        return self._template.fork()


def _weight(modules: set[str]) -> int:
    return LIGHT if not modules else SCIPY if all(name.startswith("scipy") for name in modules) else PLOTS


class _Template:
    def __init__(self, setup: Setup, trunk: "_Template | None" = None) -> None:
        self._setup = setup
        self._warm: set[str] = set()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._start(trunk)

    def warm_up(self, modules: set[str]) -> None:
        if not modules <= self._warm:
            self._warm |= modules
            self._order("warm", sorted(modules))

    def fork(self) -> Child:
        for may_restart in (True, False):
            self._order("fork")
            with suppress(ConnectionError):
                pid, descriptors, *_ = socket.recv_fds(self._control, 8, 1)
                if descriptors:
                    connection = socket.socket(fileno=descriptors[0])
                    return Child(int.from_bytes(pid), connection, self._setup.memory_mb, self._reap)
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
                trunk._order("branch")
                with suppress(ConnectionError):
                    socket.send_fds(trunk._control, [b"."], [theirs.fileno()])
            else:
                self._processes.append(_launch(theirs))
                self._control.sendall(wire.frame(self._setup))
        self._order("warm", sorted(self._warm))

    def _reap(self, wait: bool) -> int | None:
        self._order("reap", wait)
        if not wait:
            return None
        if not (report := wire.read_trusted(self._control)):
            raise MachineFailure("the process that runs student code was killed")
        code: int | None = msgspec.msgpack.decode(report)
        return code

    def _order(self, *order: object) -> None:
        with suppress(ConnectionError):  # a dead template is replaced at the next fork
            self._control.sendall(wire.frame(order))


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
