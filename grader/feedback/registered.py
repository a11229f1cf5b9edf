"""Name the mistake if the function behaves like exactly one that is registered. Otherwise, don't guess."""

import math
import re
from collections.abc import Callable

from grader.checks.check import Check, Trace, broken
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.course.key import ItemKey

CLEAR_LEAD = 0.4  # in misfit, by which the best of several that fit must beat the rest

_R_NAMES = {
    **{name: f"np.{name}" for name in ("sqrt", "exp", "log", "mean", "median", "quantile", "cumsum", "prod", "sort")},
    **{"c": "np.array([...])", "length": "len", "TRUE": "True", "FALSE": "False", "NULL": "None", "pi": "np.pi"},
    **{"sd": "np.std(x, ddof=1)", "var": "np.var(x, ddof=1)", "rep": "np.full", "seq": "np.arange or np.linspace"},
    **{"rnorm": "rng.normal", "runif": "rng.uniform", "rbeta": "rng.beta", "rgamma": "rng.gamma (with a scale)"},
}


def diagnose(item: ItemKey, failed: int, function_for: Callable[[int], StudentFunction]) -> str | None:
    """Compare on every check, the failed one first, until no mistake is left."""
    misfits = dict.fromkeys(range(len(item.mistakes)), 0.0)
    for index in sorted(range(len(item.checks)), key=lambda index: index != failed):
        if not misfits:
            return None
        check, function = item.checks[index], function_for(index)
        try:
            observed = check.observe(function)
        except AnswerFailure as failure:
            if failure.status == "timeout" or not function.child.alive:
                return None
            observed = broken(failure)
        worse = {
            n: max(misfit, _misfit(check, observed, item.mistakes[n].traces[index])) for n, misfit in misfits.items()
        }
        misfits = {n: misfit for n, misfit in worse.items() if misfit <= 1}
    fitting = sorted((misfit, item.mistakes[n].diagnosis) for n, misfit in misfits.items())
    if not fitting:
        return None
    best, diagnosis = fitting[0]
    return diagnosis if all(other == diagnosis or misfit > best + CLEAR_LEAD for misfit, other in fitting) else None


def _misfit(check: Check, observed: Trace, remembered: Trace) -> float:
    if observed.code.startswith("!") or remembered.code.startswith("!"):
        return 0.0 if observed.code == remembered.code else math.inf
    return check.misfit(observed, remembered)


def habit(failure: AnswerFailure) -> str | None:
    """A habit from R that the error itself proves."""
    if re.search(r"operand type\(s\) for \^|'bitwise_xor'", failure.code):
        return "In Python ^ is not a power, as it is in R. Write ** instead."
    if (name := re.match(r"NameError: name '(\w+)' is not", failure.code)) and name[1] in _R_NAMES:
        return f"`{name[1]}` is built into R but not into Python. Use {_R_NAMES[name[1]]}."
    return None
