"""A child without the process, for code that we trust: our own variants, or a student's own notebook."""

import random
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.random import bit_generator

from grader.sandbox.inside.server import CallServer
from grader.sandbox.processes.child import Asker
from grader.sandbox.wire import Reply, Request, Setup


class InProcess(Asker):
    """Serves as both the runner and its child."""

    alive = True

    def __init__(self, setup: Setup) -> None:
        self.session = CallServer(setup)

    def begin(self, *warm: Iterable[str]) -> None:
        for name in frozenset().union(*warm):
            __import__(name)

    def select(self, warm: Iterable[str]) -> None:
        pass

    def child(self) -> "InProcess":
        return self

    def ask(self, request: Request) -> Reply:
        with _globals_restored(), warnings.catch_warnings(action="ignore"):
            return self.session.answer(request)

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
