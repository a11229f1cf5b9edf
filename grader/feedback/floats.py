"""Find where a NaN, an infinity or an underflow is born, by making numpy raise an error there."""

import re
from typing import NamedTuple

import numpy as np

from grader.checks.failure import Call, WrongValues
from grader.checks.proportional import Proportional
from grader.feedback.cause import Cause
from grader.feedback.failed import FailedItem
from grader.feedback.kernels import UNDERFLOW
from grader.feedback.replay import batch_for
from grader.sandbox.processes.child import Asker
from grader.sandbox.wire import Redefine

SEEDS = 8  # on which a random function is watched

_LOGS = "Add logarithms in place of multiplying densities or factorials, and take exp only at the end, if at all."
_EVENTS = {
    r"invalid value .* (log|log1p|sqrt|power)$": "takes the log or a root of a negative number, which gives NaN.",
    r"invalid value .* divide": "works out 0/0 or inf/inf, which is NaN.",
    r"invalid value .* (multiply|matmul|dot)": "multiplies 0 by an infinity, which gives NaN. The log of 0 is -inf.",
    r"invalid value .* (subtract|add)": "takes one infinity from another, which gives NaN.",
    r"divide by zero .* log": "takes the log of 0, which is -inf.",
    r"divide by zero": "divides by 0.",
    r"overflow": f"overflows: a float stops near 1e308, and then becomes inf. {_LOGS}",
    r"underflow": f"underflows: a float below about 1e-308 becomes 0. {_LOGS}",
}


class _Event(NamedTuple):
    line: int  # of the student's file
    words: str  # numpy's


def float_trouble(failed: FailedItem, child: Asker, call: Call) -> Cause | None:
    """The cause, if floating point is why the call failed."""
    wrong = _wrong_numbers(failed, child, call)
    if np.isnan(wrong).any():
        found = _first_event(failed, child, call, "invalid")
    elif np.isinf(wrong).any():
        found = _first_event(failed, child, call, "over", "divide")
    elif wrong.size and not wrong.any():
        found = _first_event(failed, child, call, "under", "over")
    elif failed.key.is_random:
        # Every comparison with NaN is false, so a NaN may decide a test and never reach the result.
        found = _first_event(failed, child, call, "invalid")
        found = found if found and re.search(r"scalar (divide|subtract)", found.words) else None
    else:
        return None
    sentence = found and next((text for pattern, text in _EVENTS.items() if re.search(pattern, found.words)), None)
    if not (found and sentence):
        return None
    origin = None if "flow" in found.words else _first_event(failed, child, call, "under", "over")
    if origin and call.state is not None and "underflow" in origin.words:
        return Cause(UNDERFLOW, failed.code.whole_line(found.line))
    if origin:
        kind = "underflows to 0" if "underflow" in origin.words else "overflows to inf"
        sentence += f" On line {origin.line}, a value {kind}. {_LOGS}"
    return Cause(f"Line {found.line} {sentence}")


def _wrong_numbers(failed: FailedItem, child: Asker, call: Call) -> np.ndarray:
    """The numbers in the failing call's result that are known to be wrong."""
    assert failed.check is not None
    evidence, check = failed.failure.evidence, failed.key.checks[failed.check]
    if isinstance(check, Proportional):  # no constant makes these right
        result = np.frombuffer(b"".join(output.data for output in child.ask(batch_for(failed, call, 0)).outputs))
        vanished = (result == 0) if check.scale == "linear" else False
        return np.extract(~np.isfinite(result) | vanished, result)
    if isinstance(evidence, WrongValues):
        actual, expected = evidence.actual[evidence.failing[0]], evidence.expected[evidence.failing[0]]
        return actual[~np.isclose(actual, expected, rtol=1e-6, atol=0)]
    return evidence.draws[~np.isfinite(evidence.draws)] if evidence else np.empty(0)


def _first_event(failed: FailedItem, child: Asker, call: Call, *kinds: str) -> _Event | None:
    """Where numpy first meets trouble of these kinds during the call."""
    settings = {"all": "ignore"} | dict.fromkeys(kinds, "raise")
    child.ask(Redefine(failed.path, 1, f"__usual_errors = __import__('numpy').seterr(**{settings})"))
    for seed in range(SEEDS if failed.key.is_random else 1):
        if not child.alive or (raised := child.ask(batch_for(failed, call, seed)).failure):
            break
    if not child.alive:
        return None
    child.ask(Redefine(failed.path, 1, "__import__('numpy').seterr(**globals().pop('__usual_errors'))"))
    if raised and raised.error == "FloatingPointError" and raised.frames and raised.frames[-1][0] == failed.path:
        return _Event(raised.frames[-1][1], raised.text)
    return None
