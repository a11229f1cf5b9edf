"""The second look at a failure, which takes seconds and so follows the verdict."""

from contextlib import suppress
from dataclasses import dataclass

from grader.checks.failure import AnswerFailure, WrongValues
from grader.feedback.failed import FailedItem
from grader.feedback.relations import relations
from grader.feedback.search.search import Repair, find_repair
from grader.feedback.trials import Trials

SECONDS_FOR_CORRECTIONS = 0.4  # of CPU
SECONDS_FOR_REGIONS = 1.0


@dataclass(frozen=True)
class Findings:
    diagnosis: str | None = None
    repair: Repair | None = None


def look_closer(failed: FailedItem, diagnosis: str | None) -> Findings:
    """Search for the line to look at and, if there is no diagnosis yet, for relations that need many more calls."""
    if failed.check is None or failed.key.is_question or failed.failure.status == "recorded":
        return Findings(diagnosis)
    repair = find_repair(failed)
    return Findings(diagnosis or _relation(failed, repair), repair)


def _relation(failed: FailedItem, repair: Repair | None) -> str | None:
    failure = failed.failure
    if failure.status == "timeout" or not failure.call or isinstance(failure.evidence, WrongValues):
        return None  # values are so cheap that they were tried with the verdict
    with suppress(AnswerFailure):
        process = failed.start(None)
        sentence = None
        if not (repair and repair.removes_a_guard):
            sentence = relations.by_correction(failed, Trials(failed, process, SECONDS_FOR_CORRECTIONS), failure.call)
        if not sentence and not failure.raised:
            sentence = relations.ignored_argument(failed)
        if not sentence and not repair and process.alive:
            sentence = relations.by_region(failed, Trials(failed, process, SECONDS_FOR_REGIONS))
        return sentence
    return None
