"""Try edits until one passes."""

from dataclasses import dataclass

from grader.feedback.cause import Place
from grader.feedback.failed import FailedItem


@dataclass(frozen=True)
class Repair:
    place: Place
    edit: str  # for instructors only


def find_repair(failed: FailedItem) -> Repair | None:
    return None
