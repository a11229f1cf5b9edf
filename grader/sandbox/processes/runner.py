"""Hands out children: forked from a warm template on Linux, spawned elsewhere.

Nothing here imports numpy, so a command can start the template first and load the key while it warms.
"""

import os
import sys
from collections.abc import Iterable
from typing import Protocol

from grader.sandbox.processes.child import Asker
from grader.sandbox.processes.forking import Forker
from grader.sandbox.processes.spawning import Spawner
from grader.sandbox.wire import Setup

# Slow imports that are made before student code runs, and so never on the student's time.
WARM = (
    *(f"scipy.{name}" for name in ("special", "linalg", "optimize", "integrate", "interpolate", "stats", "signal")),
    *("matplotlib", "matplotlib.pyplot", "pandas"),
)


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


def may_fork() -> bool:
    return sys.platform == "linux" and os.environ.get("BAYESLINGS_START") != "spawn"


def start_runner(setup: Setup) -> Forker | Spawner:
    return Forker(setup) if may_fork() else Spawner(setup)
