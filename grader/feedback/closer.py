"""The second look at a failure, which takes seconds and so follows the verdict."""

from contextlib import suppress
from dataclasses import dataclass

from grader.checks.failure import AnswerFailure, WrongValues
from grader.feedback.cause import Place
from grader.feedback.failed import FailedItem
from grader.feedback.relations import relations
from grader.feedback.search.search import Repair, find_repair
from grader.feedback.trials import Trials

SECONDS_FOR_CORRECTIONS = 0.4  # of work, as Trials counts it
SECONDS_FOR_REGIONS = 0.7


@dataclass(frozen=True)
class Findings:
    """What the second look found."""

    diagnosis: str | None = None
    place: Place | None = None
    edit: str | None = None  # for instructors only


def look_closer(failed: FailedItem, diagnosis: str | None) -> Findings:
    """Search for the line to look at and, if there is no diagnosis yet, for relations that need many more calls."""
    if failed.check is None or failed.key.is_question or failed.failure.status == "recorded":
        return Findings(diagnosis)
    repair = find_repair(failed)
    diagnosis = diagnosis or _relation(failed, repair)
    return Findings(diagnosis, repair.place, repair.edit) if repair else Findings(diagnosis, _place_of_error(failed))


def _place_of_error(failed: FailedItem) -> Place | None:
    """The line that raised, which is the best place to start if no edit mends the function."""
    raised = failed.failure.raised
    if not (raised and raised.kind == "exception" and raised.frames):
        return None
    path, line = raised.frames[-1]
    place = failed.code.whole_line(line)
    return place if path == failed.path and place.expression else None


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
