"""Linux: children forked from warm templates."""

import socket
import subprocess
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from grader.sandbox import wire
from grader.sandbox.child import Child, MachineFault
from grader.sandbox.processes import WORKER, Processes, environment
from grader.sandbox.wire import Setup


class Forker(Processes):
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
                [*WORKER, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=quiet,
                stdout=quiet,
                stderr=quiet,
                env=environment(),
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
