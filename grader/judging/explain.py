"""The one call by which the judge asks why a function failed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from grader.checks.draws_from import SELF_SEEDED
from grader.checks.failure import AnswerFailure
from grader.checks.function import StudentFunction
from grader.course.key import ItemKey
from grader.feedback.registered import diagnose, habit

_SEEDS_ITSELF = re.compile(r"\b(seed|default_rng|RandomState|Random)\(\s*[^\s)]|random_state\s*=\s*\d")


@dataclass
class FailedItem:
    """A function that has just failed, and the means to look at it again."""

    key: ItemKey
    failure: AnswerFailure
    check: int | None  # the index of the check that it failed, or None if it never got as far as one
    function_for: Callable[[int], StudentFunction]  # the function again, for a check, on a stream of its own
    source: str  # of the function and of what it refers to


def explain(failed: FailedItem) -> str | None:
    """The cause of a failure, where one can be named."""
    failure = failed.failure
    diagnosis = failure.diagnosis
    in_time = failure.status != "timeout"
    if not diagnosis and in_time and failed.check is not None and failed.function_for(failed.check).child.alive:
        diagnosis = diagnose(failed.key, failed.check, failed.function_for)
    if failure.code in ("constant", "repeats") and _SEEDS_ITSELF.search(failed.source):
        diagnosis = diagnosis or f"The function seeds its own generator. {SELF_SEEDED}"
    return diagnosis or habit(failure)
