"""The process that runs student code: a template that forks children, or one spawned child.

It is started afresh by exec, so its memory has never held a key, a solution or anyone's work.
"""

import gc
import os
import signal
import socket
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from typing import BinaryIO

import msgspec
import numpy as np

from grader.sandbox import wire
from grader.sandbox.confinement import Confinement
from grader.sandbox.inside.server import CallServer
from grader.sandbox.values import Slot, pack
from grader.sandbox.wire import HEADER_BYTES, Setup

RECURSION_LIMIT = 4000
_IMPORTED_ON_FIRST_USE = ("numpy.ma",)  # by np.quantile and np.unique: it would cost every child 10 ms


def warm_up(modules: Iterable[str]) -> None:
    gc.disable()  # imports leave no garbage, and looking for some is a tenth of their cost
    for name in (*_IMPORTED_ON_FIRST_USE, *modules):
        with suppress(ImportError):  # the student's own import will then say so
            import_module(name)
            if name == "matplotlib.pyplot":
                import_module("grader.sandbox.inside.axes").stock_up()
    warnings.simplefilter("ignore")
    gc.freeze()  # or a child's first collection would copy every page that it shares
    gc.enable()


def serve(session: CallServer, requests: BinaryIO, writing: int) -> None:
    with os.fdopen(writing, "wb", closefd=False) as replies:
        while body := _next_frame(requests):
            request = wire.decode_request(body)
            replies.write(wire.frame(session.answer(request) if request else wire.Reply()))
            replies.flush()


def _next_frame(stream: BinaryIO) -> bytes:
    return stream.read(int.from_bytes(stream.read(HEADER_BYTES)))


def _rehearse(session: CallServer) -> None:
    """Python and numpy set much up on first use. Done here, it is not done again in every child."""
    source = "import numpy\ndef f(y, rng):\n    return numpy.quantile(rng.choice(y, 9) + rng.uniform(0, 1), 0.5)"
    program = wire.Program({"f": "f.py"}, {"f.py": wire.Module([wire.Statement(1, source, ["f"])], {})})
    case = pack([np.ones(3), Slot.RNG])
    requests = (
        wire.Load(program, 0),
        wire.Calls([case], "numbers", function="f", seed=0, seconds_per_call=1),
        wire.Repeats(case, 2, 1, function="f", seed=0, seconds_per_call=1),
    )
    for request in requests * 10:  # until the interpreter has specialised our own code
        wire.frame(session.answer(wire.decode_request(wire.frame(request)[HEADER_BYTES:])))


class Template:
    """Forks a child for each connection that it is handed. It never reads what passes over one."""

    def __init__(self, control: socket.socket) -> None:
        self._control = control
        self._setup = msgspec.msgpack.decode(wire.read_trusted(control), type=Setup)
        self._session = CallServer(self._setup)
        self._child = 0
        self._inherited: list[object] = []
        self._new_scratch()
        _rehearse(self._session)

    def run(self) -> None:
        orders: dict[str, Callable[..., None]]
        orders = {"warm": warm_up, "fork": self._fork, "reap": self._reap, "branch": self._branch}
        try:
            while body := wire.read_trusted(self._control):
                order, *arguments = msgspec.msgpack.decode(body)
                orders[order](*arguments)
        except ConnectionError:
            pass  # the judge was killed
        finally:
            self._control.close()
            self._reap(False)
            self._remove_scratch()
            with suppress(ChildProcessError):  # until every branch has ended
                while True:
                    os.wait()

    def _branch(self) -> None:
        """Become two templates. The new one takes its orders from the connection that is sent next."""
        _, [descriptor], *_ = socket.recv_fds(self._control, 1, 1)
        control = socket.socket(fileno=descriptor)
        if os.fork():
            control.close()
            return
        self._control.close()
        self._confinement.close()
        self._control, self._child = control, 0
        self._inherited.append(self._scratch)  # which would be deleted if we let go of it
        self._new_scratch()

    def _fork(self) -> None:
        ours, theirs = socket.socketpair()
        self._child = os.fork()
        if not self._child:
            try:
                os.setpgid(0, 0)
                self._control.close()
                theirs.close()
                self._confinement.enter()
                with os.fdopen(ours.fileno(), "rb") as requests:
                    serve(self._session, requests, ours.fileno())
            finally:
                os._exit(0)
        socket.send_fds(self._control, [self._child.to_bytes(8)], [theirs.fileno()])
        ours.close()
        theirs.close()

    def _reap(self, report: bool) -> None:
        """End the child. With `report`, first let it die by itself, and send its exit code if it does."""
        if not self._child:
            return
        if report:
            self._control.sendall(wire.frame(self._exit_code()))
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError):
                kill(self._child, signal.SIGKILL)
        os.waitpid(self._child, 0)
        self._child = 0
        if os.listdir(self._scratch.name):  # noqa: PTH208
            self._remove_scratch()
            self._new_scratch()

    def _exit_code(self) -> int | None:
        for _ in range(400):
            if ended := os.waitid(os.P_PID, self._child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status
            time.sleep(0.005)
        return None

    def _new_scratch(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="bayeslings-", ignore_cleanup_errors=True)
        self._confinement = Confinement(self._setup, self._scratch.name)

    def _remove_scratch(self) -> None:
        self._confinement.close()
        with suppress(RecursionError):  # folders nested a thousand deep
            self._scratch.cleanup()


def spawned() -> None:
    """Serve over the standard streams, which student code must then not be able to reach by printing."""
    reading, writing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    with os.fdopen(reading, "rb") as requests:
        setup, warm = msgspec.msgpack.decode(_next_frame(requests), type=tuple[Setup, list[str]])
        session = CallServer(setup)
        warm_up(warm)
        Confinement(setup, os.getcwd()).enter()  # noqa: PTH109
        serve(session, requests, writing)


if __name__ == "__main__":
    sys.setrecursionlimit(RECURSION_LIMIT)
    if len(sys.argv) > 1:
        Template(socket.socket(fileno=int(sys.argv[1]))).run()
    else:
        spawned()
    os._exit(0)  # tearing down the imports would only cost time
