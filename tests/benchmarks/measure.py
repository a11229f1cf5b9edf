"""Timing for benchmarks. CPU time includes every process that the command waited for."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
BAYESLINGS = Path(sys.executable).with_name("bayeslings")


class Timing(NamedTuple):
    cpu: float
    wall: float
    output: str


def timed(*command, cwd=None, **environment):
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": "", **environment}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timing(cpu, time.perf_counter() - began, done.stdout + done.stderr)
