"""Name the mistake if the function behaves like exactly one that is registered. Otherwise, don't guess."""

import math
from collections.abc import Callable

from grader.checks.check import Check, Trace, broken
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.course.key import ItemKey

CLEAR_LEAD = 0.4  # in misfit, by which the best of several that fit must beat the rest


def diagnose(item: ItemKey, failed: int, function_for: Callable[[int], StudentFunction]) -> str | None:
    """Compare on every check, the failed one first, until no mistake is left.

    The reference competes too. A function that is wrong only at a corner is as like it as like any faint mistake.
    """
    candidates = [(mistake.diagnosis, mistake.traces) for mistake in item.mistakes]
    fitting = [(0.0, diagnosis, traces) for diagnosis, traces in [*candidates, ("", item.right)] if traces]
    for index in sorted(range(len(item.checks)), key=lambda index: index != failed):
        if not any(diagnosis for _, diagnosis, _ in fitting):
            return None
        check, function = item.checks[index], function_for(index)
        try:
            observed = check.observe(function)
        except AnswerFailure as failure:
            if failure.status == "timeout" or not function.child.alive:
                return None
            observed = broken(failure)
        worse = [
            (max(so_far, _misfit(check, observed, traces[index])), name, traces) for so_far, name, traces in fitting
        ]
        fitting = [one for one in worse if one[0] < math.inf]
    best, diagnosis, _ = min(fitting, key=lambda one: one[0], default=(0.0, "", []))
    is_clear = all(other == diagnosis or misfit > best + CLEAR_LEAD for misfit, other, _ in fitting)
    return diagnosis if diagnosis and is_clear else None


def _misfit(check: Check, observed: Trace, remembered: Trace) -> float:
    if observed.code.startswith("!") or remembered.code.startswith("!"):
        return 0.0 if observed.code == remembered.code else math.inf
    return check.misfit(observed, remembered)
