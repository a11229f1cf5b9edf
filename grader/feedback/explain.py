"""The one call by which the judge asks why a function failed."""

from dataclasses import dataclass

from grader.feedback.failed import FailedItem
from grader.feedback.registered import diagnose, habit


@dataclass(frozen=True)
class Explanation:
    """The fields of the same names in an item's result."""

    summary: str
    diagnosis: str | None = None
    line: int | None = None
    expression: str | None = None
    printed: str = ""


def explain(failed: FailedItem) -> Explanation:
    """What can be said at once about a failure."""
    failure, child = failed.failure, failed.child
    diagnosis = failure.diagnosis
    if not diagnosis and failure.status != "timeout" and failed.check is not None and child and child.alive:
        diagnosis = diagnose(failed.key, failed.check, lambda index: failed.function_for(child, index, "diagnosis"))
    return Explanation(failure.summary, diagnosis or habit(failure), printed=failed.printed)
