"""Batches that are shared out among cores get the replies that one core would give."""

from contextlib import closing

import pytest

from grader.judging.loading import load_text
from grader.sandbox.batches import Calls
from grader.sandbox.processes.runner import start_runner
from grader.sandbox.values import Slot, pack
from grader.sandbox.wire import Setup

SOURCE = """
import os, time
SEEN = []
def f(number, rng):
    end = time.process_time() + 0.015
    while time.process_time() < end: pass
    print(os.getpid())
    {}
    return number + len(SEEN) + rng.random()
"""
BATCHES = [Calls([pack([n, Slot.RNG])], "numbers", function="f", seed=n, seconds_per_call=1) for n in range(16)]


@pytest.fixture(scope="module")
def runners():
    setup = Setup("", ["numpy"], 500)
    with closing(start_runner(setup, cores=1)) as one, closing(start_runner(setup, cores=3)) as three:
        yield one, three


@pytest.mark.parametrize(
    ("line", "count", "is_shared"),
    [
        ("pass", 16, True),
        ("SEEN.append(1)", 16, False),
        ("number > 9 and SEEN.append(1)", 16, True),
        ("1 / (number - 12)", 13, True),
    ],
)
def test_replies_do_not_depend_on_the_cores(runners, line, count, is_shared):
    alone, shared = (load_text(runner, SOURCE.format(line), "f")[0].ask_all(BATCHES) for runner in runners)
    assert len(alone) == count
    assert [(reply.outputs, reply.failure) for reply in shared] == [(reply.outputs, reply.failure) for reply in alone]
    assert len({reply.printed for reply in alone}) == 1
    assert (len({reply.printed for reply in shared}) > 1) == is_shared
