"""Where one student stands, as the class report and the feedback pages show it."""

from dataclasses import dataclass, field
from typing import Literal

from grader.judging.results import Result
from grader.reports.ruling import Ruling


@dataclass
class Standing:
    """Where one student stands."""

    id: str
    name: str
    status: Literal["graded", "overridden", "needs a grade", "missing", "excused"] = "graded"
    grade: float | None = None  # blank unless it can be trusted
    result: Result | None = None
    late: bool = False
    submitted: str = ""
    concerns: list[str] = field(default_factory=list)  # why a human should look
    comment: str = ""
    page: str = ""
    extra_credit: float = 0.0
    penalty: float = 0.0  # points taken off for lateness; `grade` is after it
    lateness: str = ""  # the penalty's line, such as "2 days late: 20% off"
    withheld: float = 0.0  # points of choice questions that a page may not show yet
    number: str = ""  # the roster's ID
    email: str = ""
    rulings: dict[str, Ruling] = field(default_factory=dict)  # by the name of the item or explanation
    similar_to: list[str] = field(default_factory=list)  # for the instructor alone

    def hold(self, reason: str) -> None:
        self.status, self.grade = "needs a grade", None
        self.concerns.append(reason)
