"""Hands out children: forked from a warm template on Linux, spawned elsewhere.

Nothing here imports numpy, so a command can start the template first and load the key while it warms.
"""

import os
import sys
from collections.abc import Iterable
from typing import Protocol

from grader.sandbox.processes.child import Child
from grader.sandbox.processes.forking import Forker
from grader.sandbox.processes.spawning import Spawner
from grader.sandbox.scratch import NO_FILES, Files
from grader.sandbox.wire import Setup

# Slow imports that are made before student code runs, once for all the children of a template.
WARM = (
    *(f"scipy.{name}" for name in ("special", "linalg", "optimize", "integrate", "interpolate", "stats", "signal")),
    *("matplotlib.pyplot", "pandas", "tqdm"),
)


class Runner(Protocol):
    cores: int  # how many children one function's calls may be spread over
    start_seconds: float  # roughly what it costs to start one
    walls: list[str]  # those that its children have been behind

    def begin(self, *warm: Iterable[str], files: Files = NO_FILES) -> None:
        """Start on a submission with these code files. Each of its children will want one of these sets of WARM."""

    def child(self, warm: Iterable[str], slot: int = 0) -> Child:
        """A child that bears no trace of any student's code. It replaces the last one in its slot."""

    def release(self) -> None:
        """No child is needed for now."""

    def close(self) -> None: ...


def may_fork() -> bool:
    return sys.platform == "linux" and os.environ.get("BAYESLINGS_START") != "spawn"


def start_runner(setup: Setup, cores: int | None = None) -> Forker | Spawner:
    """By default, one long check may use every core."""
    cores = cores or usable_cores()
    return Forker(setup, cores) if may_fork() else Spawner(setup, cores)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
