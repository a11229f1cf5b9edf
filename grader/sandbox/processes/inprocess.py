"""A child without the process, for code that we trust: our own variants, or a student's own notebook."""

import random
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.random import bit_generator

from grader.sandbox.inside.server import CallServer
from grader.sandbox.limits import Limit
from grader.sandbox.scratch import NO_FILES, Files
from grader.sandbox.wire import Reply, Request, Setup


class InProcess:
    """Serves as both the runner and its child. The student's modules are importable only during an exchange."""

    alive = True
    is_tame = False
    user: object = None
    short_of_memory = False
    cores = 1
    start_seconds = 0.0

    def __init__(self, setup: Setup) -> None:
        self.session = CallServer(setup)
        self.walls: list[str] = []

    def begin(self, *warm: Iterable[str], files: Files = NO_FILES) -> None:
        for name in frozenset().union(*warm):
            __import__(name)

    def child(self, warm: Iterable[str], slot: int = 0) -> "InProcess":
        self.session.importer = None
        return self

    def exchange(self, request: Request, limit: Limit) -> Reply:
        session = self.session
        with _globals_restored(), warnings.catch_warnings(action="ignore"):
            sys.stdout = sys.stderr = session.printed.stream
            if session.importer:
                session.importer.install()
            try:
                return session.answer(request, limit)
            finally:
                if session.importer:
                    session.importer.uninstall()

    def release(self) -> None:
        pass

    def close(self) -> None:
        pass


@contextmanager
def _globals_restored() -> Iterator[None]:
    streams, entropy = (sys.stdout, sys.stderr), vars(bit_generator)["randbits"]
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        sys.stdout, sys.stderr = streams
        vars(bit_generator)["randbits"] = entropy
        random.setstate(python_state)
        np.random.set_state(numpy_state)
