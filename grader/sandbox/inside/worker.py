"""The process that runs student code: a template that forks children, or one spawned child.

It is started afresh by exec, so its memory has never held a key, a solution or anyone's work.
"""

import builtins
import gc
import os
import signal
import socket
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module

import msgspec

from grader.sandbox import wire
from grader.sandbox.confinement import Confinement
from grader.sandbox.inside.server import CallServer
from grader.sandbox.scratch import remove_folder
from grader.sandbox.wire import Ready, Setup

RECURSION_LIMIT = 4000
THREAD_STACK_BYTES = 2 << 20  # the usual 8 MB would let a pool of threads use up the memory limit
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


def serve(server: CallServer, confinement: Confinement, reading: int, writing: int, is_spawned: bool = False) -> None:
    """Enter the walls, say so, and answer requests until the judge has gone."""

    def send(message: object) -> None:
        rest = memoryview(wire.frame(message))
        while rest:
            rest = rest[os.write(writing, rest) :]

    try:
        ready = confinement.enter()
    except OSError as error:
        send(Ready(trouble=f"its walls could not be put up ({error})"))
        return
    server.folder, server.send = confinement.scratch, send
    sys.stdout = sys.stderr = server.printed.stream
    vars(builtins)["print"] = server.printed.print
    sys.dont_write_bytecode = True
    server.watch_libraries(every_name=is_spawned)
    send(ready)
    while body := wire.read_frame(partial(os.read, reading)):
        send(server.answer(*wire.decode_request(body)))


class Template:
    """Forks a child for each connection that it is handed. It never reads what passes over one."""

    def __init__(self, control: socket.socket) -> None:
        self._control = control
        self._setup, self._scratch = msgspec.msgpack.decode(wire.read_frame(control.recv), type=tuple[Setup, str])
        self._server = CallServer(self._setup)
        self._children: set[int] = set()
        self._confinements: dict[str, Confinement] = {}  # by folder

    def run(self) -> None:
        orders: dict[str, Callable[..., None]]
        orders = {"warm": warm_up, "fork": self._fork, "reap": self._reap, "branch": self._branch}
        try:
            while body := wire.read_frame(self._control.recv):
                order, *arguments = msgspec.msgpack.decode(body)
                orders[order](*arguments)
        except ConnectionError:
            pass  # the judge was killed
        for child in list(self._children):
            self._reap(child, False)
        with suppress(ChildProcessError):  # until every branch has ended
            while True:
                os.wait()
        remove_folder(self._scratch)

    def _branch(self) -> None:
        """Become two templates. The new one takes its orders from the connection that is sent next."""
        _, [descriptor], *_ = socket.recv_fds(self._control, 1, 1)
        control = socket.socket(fileno=descriptor)
        if os.fork():
            control.close()
            return
        self._control.close()
        self._control, self._children = control, set()

    def _fork(self, folder: str) -> None:
        from grader.sandbox.confinement.linux import die_with_parent

        if folder not in self._confinements:
            self._confinements[folder] = Confinement(self._setup, folder)
        ours, theirs = socket.socketpair()
        if not (child := os.fork()):
            try:
                os.setpgid(0, 0)
                self._control.close()
                theirs.close()
                confinement = self._confinements.pop(folder)
                for other in self._confinements.values():
                    other.close()
                die_with_parent()
                serve(self._server, confinement, ours.fileno(), ours.fileno())
            finally:
                os._exit(0)
        self._children.add(child)
        socket.send_fds(self._control, [child.to_bytes(8)], [theirs.fileno()])
        ours.close()
        theirs.close()

    def _reap(self, child: int, report: bool) -> None:
        """End a child. With `report`, first let it die by itself, and send its exit code if it does."""
        if report:
            self._control.sendall(wire.frame(_exit_code(child)))
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError):
                kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        self._children.remove(child)


def _exit_code(child: int) -> int | None:
    for _ in range(400):
        if ended := os.waitid(os.P_PID, child, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            return ended.si_status if ended.si_code == os.CLD_EXITED else -ended.si_status
        time.sleep(0.005)
    return None


def spawned() -> None:
    """Serve over the standard streams, which student code must then not be able to reach by printing."""
    reading, writing = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    first = wire.read_frame(partial(os.read, reading))
    setup, folder, warm = msgspec.msgpack.decode(first, type=tuple[Setup, str, list[str]])
    server = CallServer(setup)
    warm_up(warm)
    serve(server, Confinement(setup, folder), reading, writing, is_spawned=True)


if __name__ == "__main__":
    sys.setrecursionlimit(RECURSION_LIMIT)
    threading.stack_size(THREAD_STACK_BYTES)
    if len(sys.argv) > 1:
        Template(socket.socket(fileno=int(sys.argv[1]))).run()
    else:
        spawned()
    os._exit(0)  # tearing down the imports would only cost time
